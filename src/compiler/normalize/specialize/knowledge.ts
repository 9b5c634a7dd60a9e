import type { ScalarVariable } from "../../../ir/program.ts";
import { zeroOf, type Value } from "../../../ir/value.ts";
import { isField } from "../statements.ts";
import { ForkedMap } from "./forked-map.ts";
import { joinPointers, NULL_POINTER, type Pointer, type PointerCell } from "./pointer.ts";

export type Cell = ScalarVariable | PointerCell;

/** What is certain at one point of the residual program. */
export class Knowledge {
  constructor(
    /** Null for a scalar that only a run can tell, and nothing for one that has never been assigned. */
    private readonly values = new ForkedMap<ScalarVariable, Value | null>(),
    readonly pointers = new ForkedMap<PointerCell, Pointer>(),
    /** The cells that hold what the element that they shadow does. */
    readonly shadows = new ForkedMap<Cell, true>(),
  ) {}

  valueOf(variable: ScalarVariable): Value | undefined {
    const value = isField(variable) ? null : this.values.get(variable);
    return value === null ? undefined : (value ?? zeroOf(variable.type));
  }

  learn(variable: ScalarVariable, value: Value | undefined): void {
    this.values.set(variable, value ?? null);
  }

  /** For a cell whose call has ended. */
  drop(cell: Cell): void {
    if (cell.kind === "scalar") this.values.set(cell, undefined);
    else this.pointers.set(cell, undefined);
  }

  pointerIn(cell: PointerCell): Pointer {
    return this.pointers.get(cell) ?? NULL_POINTER;
  }

  copy(): Knowledge {
    return new Knowledge(this.values.copy(), this.pointers.copy(), this.shadows.copy());
  }

  /** Keeps what also holds on another path, and says whether anything was lost. */
  join(other: Knowledge): boolean {
    const values = this.values.differences(other.values).filter((variable) => {
      const value = this.valueOf(variable);
      return value !== undefined && !Object.is(value, other.valueOf(variable));
    });
    for (const variable of values) this.learn(variable, undefined);
    const shadows = this.shadows.differences(other.shadows).filter((cell) => this.shadows.get(cell));
    for (const cell of shadows) this.shadows.set(cell, undefined);
    let lost = values.length + shadows.length > 0;
    for (const cell of this.pointers.differences(other.pointers)) {
      const mine = this.pointerIn(cell);
      const joined = joinPointers(mine, other.pointerIn(cell), cell);
      if (joined === mine) continue;
      this.pointers.set(cell, joined);
      lost = true;
    }
    return lost;
  }
}

/** Where paths meet. An unreachable path has no knowledge. The first argument may be changed. */
export function merged(a: Knowledge | undefined, b: Knowledge | undefined): Knowledge | undefined {
  if (a && b) a.join(b);
  return a ?? b;
}
