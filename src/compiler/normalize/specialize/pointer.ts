import { constant, read } from "../../../ir/expression.ts";
import type { Expression, ScalarVariable } from "../../../ir/program.ts";
import type { Procedure } from "../../../ir/unit.ts";
import type { ValueType } from "../../../ir/value.ts";
import { FALSE, numberOf, TRUE, ZERO } from "../fold.ts";
import { pointerField } from "../statements.ts";
import { bytesOf, Storage } from "../storage.ts";

/** Stands for storage whose allocation has run twice more since the pointer was made. */
export const OUTDATED = { kind: "outdated" } as const;

export type Target = Storage | ScalarVariable | PointerCell | Procedure | typeof OUTDATED;

/** The extent of a dimension without an upper bound. */
export const OPEN = constant(-1);

/** What is known of a view, with expressions for what only a run can tell. */
export interface Pointer {
  /** Everything that it may lead to. */
  readonly targets: readonly Target[];
  /** False for null. */
  readonly set: Expression;
  readonly base: Expression;
  /** Of the first element, in elements from the base. */
  readonly offset: Expression;
  readonly axes: readonly PointerAxis[];
  /** The first element's subscripts in its only target, as long as each axis runs along a dimension of that. */
  readonly origin?: readonly Expression[];
  /** The elements may have gaps between them. */
  readonly scattered?: boolean;
  /** Came out of a table, so that it may lead to any member of its targets' group. */
  readonly indirect?: boolean;
  /** The targets that may have been allocated once more since it was made. */
  readonly earlier?: readonly Storage[];
}

export interface PointerAxis {
  readonly lower: Expression;
  readonly extent: Expression;
  /** In elements. */
  readonly stride: Expression;
  /** With an origin: the target's dimension, and the stride in subscripts along it. */
  readonly dimension: number;
  readonly step: Expression;
}

export const NULL_POINTER: Pointer = { targets: [], set: FALSE, base: ZERO, offset: ZERO, axes: [] };

export const pointerTo = (target: Target): Pointer => ({ ...NULL_POINTER, targets: [target], set: TRUE });

export const hasOnePlace = ({ targets, indirect, earlier }: Pointer): boolean =>
  targets.length === 1 && !indirect && !earlier?.length;

/** A pointer to what follows a table of pointers in its allocation, as one to storage of its own. Others stay as they are. */
export function tailAt(pointer: Pointer): Pointer {
  const [head] = pointer.targets;
  const offset = numberOf(pointer.offset) ?? 0;
  if (!(head instanceof Storage) || !hasOnePlace(pointer) || head.type !== "pointer" || !head.bytes || offset <= 0)
    return pointer;
  const { name, namedAt, span, zeroed, bytes, tails } = head;
  if (!tails.has(offset))
    tails.set(offset, { storage: new Storage(name, namedAt, span), base: pointerField(`${name}_plane`, "int32") });
  const { storage, base } = tails.get(offset)!;
  Object.assign(storage, { zeroed, bytes: bytes - offset * bytesOf("pointer") });
  return { ...pointerTo(storage), base: read(base) };
}

/** A handle in one call. The residual program keeps each field of its pointer in a scalar. */
export class PointerCell {
  readonly kind = "cell";
  private readonly fields = new Map<string, ScalarVariable>();

  constructor(
    readonly name: string,
    /** Of the call that it belongs to; infinite if the source has no name for it. */
    readonly depth = Infinity,
  ) {}

  field(key: string, type: ValueType): ScalarVariable {
    if (!this.fields.has(key)) this.fields.set(key, pointerField(`${this.name}_${key}`, type));
    return this.fields.get(key)!;
  }
}

export function mapFields(pointer: Pointer, replace: (value: Expression, key: string) => Expression): Pointer {
  return {
    ...pointer,
    set: replace(pointer.set, "set"),
    base: replace(pointer.base, "plane"),
    offset: replace(pointer.offset, "offset"),
    origin: pointer.origin?.map((subscript, d) => replace(subscript, `origin${d + 1}`)),
    axes: pointer.axes.map(({ lower, extent, stride, dimension, step }, d) => ({
      lower: replace(lower, `lower${d + 1}`),
      extent: replace(extent, `extent${d + 1}`),
      stride: replace(stride, `stride${d + 1}`),
      dimension,
      step: replace(step, `step${d + 1}`),
    })),
  };
}

export function fieldsOf(pointer: Pointer): Map<string, Expression> {
  const fields = new Map<string, Expression>();
  mapFields(pointer, (value, key) => (fields.set(key, value), value));
  return fields;
}

/** What holds of a cell that holds either pointer. It is `a` itself if that covers `b`. */
export function joinPointers(a: Pointer, b: Pointer, cell: PointerCell): Pointer {
  if (b.targets.length === 0 || a.targets.length === 0) {
    const other = b.targets.length === 0 ? a : b;
    if (other === a && (a.targets.length === 0 || a.set.kind !== "constant")) return a;
    return { ...other, set: read(cell.field("set", "bool")) };
  }
  const targets = [...new Set([...a.targets, ...b.targets])];
  const earlier = [...new Set([a.earlier ?? [], b.earlier ?? []].flat())];
  const sameRank = a.axes.length === b.axes.length;
  const aligned =
    targets.length === 1 && sameRank && b.origin && a.axes.every((axis, d) => axis.dimension === b.axes[d].dimension);
  const shape: Pointer = {
    ...a,
    targets,
    earlier,
    axes: sameRank ? a.axes : [],
    origin: aligned ? a.origin : undefined,
    scattered: a.scattered || b.scattered,
    indirect: a.indirect || b.indirect,
  };
  let changed =
    targets.length > a.targets.length ||
    earlier.length > (a.earlier?.length ?? 0) ||
    shape.axes.length < a.axes.length ||
    shape.origin !== a.origin ||
    !shape.scattered !== !a.scattered ||
    !shape.indirect !== !a.indirect;
  const others = fieldsOf(b);
  const joined = mapFields(shape, (value, key) => {
    const other = others.get(key);
    if (value.kind !== "constant" || (other?.kind === "constant" && other.value === value.value)) return value;
    changed = true;
    return read(cell.field(key, value.type));
  });
  return changed ? joined : a;
}
