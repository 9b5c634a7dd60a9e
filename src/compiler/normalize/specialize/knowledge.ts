import type { ScalarVariable } from "../../../ir/program.ts";
import { zeroOf, type Value } from "../../../ir/value.ts";
import { isField } from "../statements.ts";
import { joinPointers, NULL_POINTER, type Pointer, type PointerCell } from "./pointer.ts";

export type Cell = ScalarVariable | PointerCell;

/** What is certain at one point of the residual program. */
export class Knowledge {
  constructor(
    /** Undefined for a scalar that only a run can tell. One that is missing has never been assigned. */
    readonly values = new Map<ScalarVariable, Value | undefined>(),
    readonly pointers = new Map<PointerCell, Pointer>(),
    /** The cells that hold what the element that they shadow does. */
    readonly shadows = new Set<Cell>(),
  ) {}

  valueOf(variable: ScalarVariable): Value | undefined {
    return this.values.has(variable) || isField(variable) ? this.values.get(variable) : zeroOf(variable.type);
  }

  pointerIn(cell: PointerCell): Pointer {
    return this.pointers.get(cell) ?? NULL_POINTER;
  }

  copy(): Knowledge {
    return new Knowledge(new Map(this.values), new Map(this.pointers), new Set(this.shadows));
  }

  /** Keeps what also holds on another path, and says whether anything was lost. */
  join(other: Knowledge): boolean {
    let lost = false;
    for (const variable of [...this.values.keys(), ...other.values.keys()]) {
      const value = this.valueOf(variable);
      if (value === undefined || Object.is(value, other.valueOf(variable))) continue;
      this.values.set(variable, undefined);
      lost = true;
    }
    for (const cell of [...this.pointers.keys(), ...other.pointers.keys()]) {
      const [mine, theirs] = [this.pointerIn(cell), other.pointerIn(cell)];
      const joined = mine === theirs ? mine : joinPointers(mine, theirs, cell);
      if (joined === mine) continue;
      this.pointers.set(cell, joined);
      lost = true;
    }
    for (const cell of this.shadows) if (!other.shadows.has(cell)) lost = this.shadows.delete(cell);
    return lost;
  }
}

/** Where paths meet. An unreachable path has no knowledge. The first argument may be changed. */
export function merged(a: Knowledge | undefined, b: Knowledge | undefined): Knowledge | undefined {
  if (a && b) a.join(b);
  return a ?? b;
}
