import { extentOf } from "../../ir/array.ts";
import { refuse, type Span } from "../../ir/diagnostic.ts";
import { constant } from "../../ir/expression.ts";
import type {
  ArrayVariable,
  Dimension,
  Element,
  Expression,
  Format,
  Mapping,
  Routine,
  ScalarVariable,
  Statement,
} from "../../ir/program.ts";
import type { ElementType } from "../../ir/unit.ts";
import { BYTES, type ValueType } from "../../ir/value.ts";

/** What a table of pointers holds for null. */
export const NULL_ADDRESS = constant(-(2 ** 31));

export const bytesOf = (type: ElementType): number => (type === "pointer" ? 8 : BYTES[type]);

interface Stored extends ArrayVariable {
  readonly storage: Storage;
  readonly flat: boolean;
}

export interface Distribution extends Omit<Mapping, "template"> {
  readonly formats: readonly Format[];
}

/** Called where an array is given another mapping. */
export interface Move extends Routine {
  readonly moved: Storage;
  /** Absent for the move back when a call ends. */
  readonly mapping?: Mapping;
  /** The call for whose duration a dummy argument moves. */
  readonly during?: object;
}

interface Allocation extends Routine {
  readonly storage: Storage;
}

/**
 * What one allocation in one call makes. Until the arrays are settled, its elements are written in two ways: with the
 * subscripts that it was declared with, or flat, as a base and an offset. The base tells apart the allocations that one
 * pointer may lead to. Those form a group, and become one array.
 */
export class Storage {
  readonly kind = "storage";
  /** Absent for untyped storage. Otherwise the allocation's operands are the two bounds of each dimension. */
  rank?: number;
  /** Known from the start if the bounds are constant. */
  dimensions?: readonly Dimension[];
  /** Of untyped storage, if constant. */
  bytes?: number;
  zeroed = false;
  /** Whether one allocation is still used after the next, so that two blocks have to take turns. */
  alternates = false;
  mapping?: Mapping;
  /** Whether it is ever given another mapping. */
  moves = false;
  /** Of a group: what a directive says of dimensions that are yet to be found. */
  distribution?: Distribution;
  like?: Storage;
  /**
   * Of a group: whether a base is the number of an allocation, as long as no offset is ever added to it. Otherwise it
   * counts elements.
   */
  aligned = true;
  /** Of a group: the tables that hold pointers to it. */
  readonly holders = new Set<Storage>();
  /** Of a group: what its elements are, and for a table, a member of the group that they lead to. */
  readonly contents: { type?: ElementType; pointee?: Storage } = {};
  /** Where one allocation holds row pointers and then the rows: the storage from each such offset on. */
  readonly tails = new Map<number, { readonly storage: Storage; readonly base: ScalarVariable }>();
  /** Called where the storage is allocated. Its result is the base. */
  readonly allocation: Allocation = { name: "allocate", reads: [], writes: [], storage: this };
  private leader: Storage = this;
  private readonly arrays = new Map<boolean, Stored>();

  constructor(
    public name: string,
    /** The depth of the handle that gave the name. */
    public namedAt: number,
    readonly span: Span,
  ) {}

  get group(): Storage {
    return this.leader === this ? this : (this.leader = this.leader.group);
  }

  get type(): ElementType | undefined {
    return this.group.contents.type;
  }

  /** A table holds each pointer as the sum of its base and offset. */
  get valueType(): ValueType {
    return this.type === "pointer" ? "int32" : (this.type ?? "uint8");
  }

  /** In elements. Infinite until it is known. */
  get length(): number {
    if (this.dimensions) return this.dimensions.reduce((size, dimension) => size * extentOf(dimension), 1);
    return this.bytes !== undefined && this.type ? Math.floor(this.bytes / bytesOf(this.type)) : Infinity;
  }

  /** For a table: a member of the group that its pointers lead to. */
  get pointee(): Storage {
    return (this.group.contents.pointee ??= new Storage(this.name, Infinity, this.span));
  }

  useAs(type: ElementType, span: Span): void {
    const first = (this.group.contents.type ??= type);
    if (first === type) return;
    const advice = [first, type].includes("pointer")
      ? "allocate the pointers and the data with two calls of malloc"
      : "keep each type in an array of its own";
    refuse("unsupported", `${this.name} is used both as ${first} and as ${type}; ${advice}`, span);
  }

  join(other: Storage, span: Span): void {
    const [leader, follower] = [this.group, other.group];
    if (leader === follower) return;
    if (follower.contents.type) leader.useAs(follower.contents.type, span);
    follower.leader = leader;
    leader.distribution ??= follower.distribution;
    leader.aligned &&= follower.aligned;
    for (const table of follower.holders) leader.holders.add(table);
    const { pointee } = follower.contents;
    if (pointee) (leader.contents.pointee ??= pointee).join(pointee, span);
  }

  element(subscripts: readonly Expression[], flat: boolean, span: Span): Element {
    const { name, valueType: type } = this;
    if (!this.arrays.has(flat)) {
      this.arrays.set(flat, { kind: "array", name, type, dimensions: [], span: this.span, storage: this, flat });
    }
    return { kind: "element", type, array: this.arrays.get(flat)!, subscripts, span };
  }
}

export function storageOf(expression: Expression): Storage | undefined {
  return expression.kind === "element" ? (expression.array as Partial<Stored>).storage : undefined;
}

export const isFlat = (element: Element): boolean => (element.array as Partial<Stored>).flat === true;

export function allocatedBy(statement: Statement): Storage | undefined {
  return statement.kind === "call" ? (statement.routine as Partial<Allocation>).storage : undefined;
}

export function moveIn(statement: Statement): Move | undefined {
  return statement.kind === "call" && "moved" in statement.routine ? (statement.routine as Move) : undefined;
}

export const sameMapping = (a: Mapping | undefined, b: Mapping): boolean =>
  JSON.stringify([a?.template, a?.onto]) === JSON.stringify([b.template, b.onto]);
