import { refuse, type Span } from "../../../ir/diagnostic.ts";
import { constant, sameExpression } from "../../../ir/expression.ts";
import type { Assign, Element, Expression, ScalarVariable } from "../../../ir/program.ts";
import type { ElementType } from "../../../ir/unit.ts";
import { isInteger, type ValueType } from "../../../ir/value.ts";
import { fold, numberOf, sum, TRUE, ZERO } from "../fold.ts";
import { temporary } from "../statements.ts";
import { NULL_ADDRESS, Storage } from "../storage.ts";
import { remembered } from "./frame.ts";
import type { Cell } from "./knowledge.ts";
import { hasOnePlace, OUTDATED, tailAt, PointerCell, type Pointer, type Target } from "./pointer.ts";
import type { Residue } from "./residue.ts";

/** Integer arrays up to this size may hold the sizes of others, so their elements are followed. */
const FOLLOWED_ELEMENTS = 16;
/** Up to this size an array is not distributed, so that putting a constant for a read hides no message. */
const FOLDED_ELEMENTS = 3;

const isScalar = (target: Target): target is ScalarVariable => "kind" in target && target.kind === "scalar";

/** Reads and writes through pointers. A small array has shadows: a cell for each element, which can be known. */
export class Memory {
  private readonly shadows = new Map<Storage, Map<number, Cell>>();
  private readonly shadowed = new Map<Cell, Storage>();
  /** The statements that put into a table a pointer that is not null. */
  private readonly settings = new Set<Assign>();
  /** True once a table may hold null. */
  private readonly nullInTables = temporary("null", "bool");

  constructor(private readonly residue: Residue) {}

  load(pointer: Pointer, type: ValueType, span: Span): Expression {
    const [target] = this.targetsOf(pointer, span);
    if (isScalar(target)) return this.residue.read(this.checked(target, type, span));
    const element = this.element(pointer, type, span);
    const shadows = pointer.targets.map((each) => this.shadowOf({ ...pointer, targets: [each] }));
    const { known, twins } = this.residue;
    if (!shadows.every((shadow) => shadow?.kind === "scalar" && known.shadows.get(shadow))) return element;
    const [shadow, ...others] = shadows as ScalarVariable[];
    const value = known.valueOf(shadow);
    if (others.length === 0 && isRecord(target as Storage)) return this.residue.read(shadow);
    if (value === undefined || others.some((other) => known.valueOf(other) !== value)) return element;
    if ((target as Storage).length <= FOLDED_ELEMENTS) return constant(value, type);
    twins.set(element, shadow);
    return element;
  }

  store(pointer: Pointer, value: Expression, span: Span, place = span): void {
    const [target] = this.targetsOf(pointer, place);
    if (isScalar(target)) return this.residue.assign(this.checked(target, value.type, place), value, span);
    const element = this.element(pointer, value.type, place);
    const shadow = this.shadowOf(pointer) as ScalarVariable | undefined;
    const viaShadow = shadow && isRecord(target as Storage);
    if (viaShadow) this.residue.assign(shadow, value, span);
    else if (shadow) this.residue.known.learn(shadow, this.residue.valueOf(value));
    this.residue.emit({ kind: "assign", target: element, value: viaShadow ? this.residue.read(shadow) : value, span });
    this.wrote(pointer, shadow);
  }

  loadPointer(pointer: Pointer, span: Span): Pointer {
    const { known, statements } = this.residue;
    const [target] = this.targetsOf(pointer, span);
    if (target instanceof PointerCell) return known.pointerIn(target);
    const base = this.element(pointer, "pointer", span);
    const shadow = this.shadowOf(pointer);
    if (shadow instanceof PointerCell && known.shadows.get(shadow)) return known.pointerIn(shadow);
    if (pointer.targets.some((table) => (table as Storage).zeroed)) this.allowNull();
    const last = statements.at(-1);
    const justSet = last?.kind === "assign" && this.settings.has(last) && sameExpression(last.target, base);
    const set = justSet || known.valueOf(this.nullInTables) === 0 ? TRUE : fold("notEqual", "bool", base, NULL_ADDRESS);
    return { targets: [(target as Storage).pointee], set, base, offset: ZERO, axes: [], indirect: true };
  }

  storePointer(pointer: Pointer, given: Pointer, span: Span): void {
    const [table] = this.targetsOf(pointer, span);
    if (table instanceof PointerCell) return this.pointCell(table, given, span);
    const value = given.targets[0] === table ? tailAt(given) : given;
    const target = this.element(pointer, "pointer", span);
    const shadow = this.shadowOf(pointer);
    for (const held of value.targets) {
      if (!(held instanceof Storage)) {
        refuse("unsupported", "only a pointer into an array can be kept in an array or an allocated structure", span);
      }
      this.escape(held, table as Storage, span);
      if (numberOf(value.offset) !== 0) held.group.aligned = false;
    }
    for (const storage of value.earlier ?? []) storage.alternates = true;
    if (numberOf(value.set) !== 1) this.allowNull();
    if (shadow instanceof PointerCell) this.residue.point(shadow, value, span);
    const { set, base, offset } = shadow instanceof PointerCell ? this.residue.known.pointerIn(shadow) : value;
    const store: Assign = {
      kind: "assign",
      target,
      value: fold("select", "int32", set, sum(base, offset), NULL_ADDRESS),
      span,
    };
    this.residue.emit(store);
    if (numberOf(set) === 1) this.settings.add(store);
    this.wrote(pointer, shadow);
  }

  pointCell(cell: PointerCell, value: Pointer, span: Span): void {
    for (const target of value.targets) {
      if (!(target instanceof Storage) || target.rank !== undefined || target.namedAt <= cell.depth) continue;
      // Of the handles that a helper's result passes through, the outermost is the one that people know it by.
      [target.name, target.namedAt] = [cell.name, cell.depth];
    }
    this.residue.point(cell, value, span);
  }

  private allowNull(): void {
    this.residue.known.learn(this.nullInTables, 1);
  }

  /** Forgets the contents of storage that is allocated again, and ages the pointers to it. */
  renew(storage: Storage): void {
    const { pointers } = this.residue.known;
    this.forget((owner) => owner === storage);
    for (const tail of storage.tails.values()) this.renew(tail.storage);
    for (const cell of pointers.differences()) {
      const pointer = pointers.get(cell)!;
      const { targets, earlier = [] } = pointer;
      if (!targets.includes(storage)) continue;
      const aged = earlier.includes(storage) ? { targets: [OUTDATED] } : { earlier: [...earlier, storage] };
      pointers.set(cell, { ...pointer, ...aged, origin: undefined });
    }
  }

  same(a: Pointer, b: Pointer, span: Span): Expression {
    const bothNull = fold("not", "bool", fold("or", "bool", a.set, b.set));
    const related = a.indirect || b.indirect || a.targets.some((target) => b.targets.includes(target));
    if (!related || a.targets.length === 0 || b.targets.length === 0) return bothNull;
    const [left, right] = this.positions(a, b, span);
    const [target] = a.targets;
    const addsOffsets = left !== a.offset && (numberOf(a.offset) !== 0 || numberOf(b.offset) !== 0);
    if (addsOffsets && target instanceof Storage) target.group.aligned = false;
    return fold("select", "bool", fold("and", "bool", a.set, b.set), fold("equal", "bool", left, right), bothNull);
  }

  /** Where two pointers lead, as numbers that can be compared. */
  positions(a: Pointer, b: Pointer, span: Span): [Expression, Expression] {
    const targets = [...new Set([...a.targets, ...b.targets])];
    const earlier = [a.earlier ?? [], b.earlier ?? []].flat();
    const both = { ...a, targets, earlier, indirect: a.indirect || b.indirect };
    if (targets.length === 0 || hasOnePlace(both)) return [a.offset, b.offset];
    this.targetsOf(both, span);
    return [sum(a.base, a.offset), sum(b.base, b.offset)];
  }

  /** One target, or storages that are now one group. */
  targetsOf({ targets, earlier = [] }: Pointer, span: Span): readonly Target[] {
    if (targets.length === 0) {
      refuse("runtime", "this uses a null pointer, an array that is not allocated, or an absent argument", span);
    }
    if (targets.includes(OUTDATED)) {
      const message = "the loop that allocated this array may have allocated it twice more since";
      refuse("unsupported", `${message}; allocate the arrays before the loop and swap the pointers`, span);
    }
    for (const storage of earlier) storage.alternates = true;
    if (targets.length === 1) return targets;
    if (!targets.every((target) => target instanceof Storage)) {
      refuse(
        "unsupported",
        "only a run can tell which variable or procedure this refers to; choose with an if instead",
        span,
      );
    }
    for (const target of targets) targets[0].join(target, span);
    return targets;
  }

  private checked(variable: ScalarVariable, type: ValueType, span: Span): ScalarVariable {
    if (variable.type === type) return variable;
    return refuse(
      "type",
      `${variable.name} is ${variable.type}, but is used here as ${type}; give both one type`,
      span,
    );
  }

  private element(pointer: Pointer, type: ElementType, span: Span): Element {
    const [storage] = pointer.targets;
    if (!(storage instanceof Storage))
      return refuse("type", `this pointer does not lead to a value of type ${type}`, span);
    storage.useAs(type, span);
    return storage.element(pointer.origin ?? [pointer.base, pointer.offset], !pointer.origin, span);
  }

  private shadowOf(pointer: Pointer): Cell | undefined {
    const { targets, offset } = pointer;
    const [storage, at] = [targets[0] as Storage, numberOf(offset)];
    if (!hasOnePlace(pointer) || at === undefined || at < 0 || at >= storage.length) return undefined;
    const { type, name } = storage;
    const followed = type === "pointer" || isInteger(storage.valueType) ? FOLLOWED_ELEMENTS : 0;
    if (!isRecord(storage) && storage.length > followed) return undefined;
    const cells = remembered(this.shadows, storage, () => new Map<number, Cell>());
    return remembered(cells, at, () => {
      const cell: Cell =
        type === "pointer"
          ? new PointerCell(name)
          : { kind: "scalar", name, type: storage.valueType, temporary: storage.namedAt === Infinity };
      this.shadowed.set(cell, storage);
      return cell;
    });
  }

  private wrote({ targets, indirect }: Pointer, shadow: Cell | undefined): void {
    if (shadow) this.residue.known.shadows.set(shadow, true);
    else if (indirect || targets.some((target) => this.shadows.has(target as Storage)))
      this.forget(
        (owner) =>
          targets.includes(owner) ||
          (indirect === true && owner.group.holders.size > 0 && owner.type === (targets[0] as Storage).type),
      );
  }

  private forget(concerns: (owner: Storage) => boolean): void {
    const { shadows } = this.residue.known;
    for (const cell of shadows.differences()) if (concerns(this.shadowed.get(cell)!)) shadows.set(cell, undefined);
  }

  private escape(held: Storage, table: Storage, span: Span): void {
    if (held.group.holders.size === 0 && this.shadows.has(held)) this.residue.revision++;
    if (held.zeroed && (held.type ?? "pointer") === "pointer") this.allowNull();
    held.group.holders.add(table);
    table.pointee.join(held, span);
  }
}

/** Whether the storage is a single value on the heap, as each field of an allocated structure is. */
const isRecord = (storage: Storage): boolean => !storage.rank && storage.length === 1;
