import type { ScalarVariable, Statement } from "../../../ir/program.ts";
import type { Parameter, Procedure, Slot } from "../../../ir/unit.ts";
import type { Storage } from "../storage.ts";
import type { Step } from "../structure.ts";
import type { Cell, Knowledge } from "./knowledge.ts";
import { PointerCell } from "./pointer.ts";

export function remembered<K, V>(map: Map<K, V>, key: K, make: () => V): V {
  if (!map.has(key)) map.set(key, make());
  return map.get(key)!;
}

/** What the steps of a call have made, or those of one trip of a loop whose trips are compiled separately. */
export class Trip {
  readonly storages = new Map<Step, Storage>();
  readonly callees = new Map<Step, Map<Procedure, Frame>>();
  /** What held at the head of each loop when it was last specialized. */
  readonly heads = new Map<Step, Knowledge>();
  readonly separate = new Map<Step, Trip[]>();
}

/**
 * One inlined call. A loop's body is specialized again until nothing new is learnt, so a frame lasts, and gives the
 * same variables and storage each time.
 */
export class Frame {
  readonly depth: number;
  trip = new Trip();
  readonly cells = new Map<Slot, Cell>();
  /** Parameters that stand for something of the caller's. A scalar bound to a pointer cell is what that points at. */
  readonly references = new Map<Slot, Cell>();
  readonly aliases = new Map<Slot, PointerCell>();
  /** Of values that are passed where an address is wanted. */
  readonly copies = new Map<Slot, ScalarVariable>();
  /** The steps that stand in for one that needs a contiguous copy. */
  readonly detours = new Map<Step, { before: Step[]; after: Step[] }>();
  /** What has to happen when the call returns. */
  epilogue: Step[] = [];
  readonly movesBack = new Map<Storage, Statement>();
  parameters: readonly Parameter[] = [];

  /** The frame without a caller owns all that no other does: the static variables. */
  constructor(
    readonly locals: ReadonlySet<Slot>,
    readonly caller?: Frame,
  ) {
    this.depth = caller ? caller.depth + 1 : 0;
  }

  callee(site: Step, procedure: Procedure, locals: ReadonlySet<Slot>): Frame {
    const frames = remembered(this.trip.callees, site, () => new Map<Procedure, Frame>());
    return remembered(frames, procedure, () => new Frame(locals, this));
  }

  cellOf(slot: Slot): Cell {
    if (this.caller && !this.locals.has(slot) && !this.cells.has(slot)) return this.caller.cellOf(slot);
    return this.references.get(slot) ?? this.own(slot);
  }

  own(slot: Slot): Cell {
    return remembered(this.cells, slot, () =>
      slot.kind === "scalar"
        ? { ...slot }
        : new PointerCell(slot.name, slot.temporary ? Infinity : Math.max(1, this.depth)),
    );
  }
}
