import { refuse, type Span } from "../../../ir/diagnostic.ts";
import { constant } from "../../../ir/expression.ts";
import type { Expression, ScalarVariable } from "../../../ir/program.ts";
import type { Access, Address, Bound, Handle, Reshape, Term, View } from "../../../ir/unit.ts";
import { isFloat, isInteger } from "../../../ir/value.ts";
import { inElements } from "../casts.ts";
import { asIndex, difference, fold, numberOf, product, sum, TRUE } from "../fold.ts";
import { bytesOf, Storage } from "../storage.ts";
import { Frame } from "./frame.ts";
import { shapeOf, type Geometry, type Shape } from "./geometry.ts";
import type { Memory } from "./memory.ts";
import { NULL_POINTER, OPEN, PointerCell, pointerTo, tailAt, type Pointer } from "./pointer.ts";
import type { Residue } from "./residue.ts";

/** Turns terms into expressions, and views into pointers, in the light of what is known. It emits nothing. */
export class Evaluator {
  frame = new Frame(new Set());

  constructor(
    private readonly residue: Residue,
    private readonly memory: Memory,
    private readonly geometry: Geometry,
  ) {}

  term(term: Term, span: Span): Expression {
    switch (term.kind) {
      case "constant":
        return term;
      case "scalar": {
        const cell = this.frame.cellOf(term.variable);
        if (cell.kind === "scalar") return this.residue.read(cell);
        return this.memory.load(this.residue.known.pointerIn(cell), term.type, span);
      }
      case "operation": {
        const { operator, type, operands } = term;
        const first = this.term(operands[0], span);
        // What a lazy operator passes over need not make sense: `p && p[0]`.
        if (first.kind === "constant") {
          if (operator === "select") return this.term(operands[first.value ? 1 : 2], span);
          if (operator === (first.value ? "or" : "and")) return first;
        }
        const result = fold(operator, type, first, ...operands.slice(1).map((operand) => this.term(operand, span)));
        return isInteger(type) || type === "bool" ? this.withKnownReals(result) : result;
      }
      case "access":
        return this.memory.load(this.element(term), term.type, term.span);
      case "bound":
        return this.bound(term);
      case "same":
        return this.memory.same(this.view(term.left, span), this.view(term.right, span), term.span);
      case "distance": {
        const [left, right] = [this.view(term.left, span), this.view(term.right, span)];
        const apart = fold("convert", "int64", difference(...this.memory.positions(left, right, term.span)));
        const [storage] = left.targets;
        const own = storage instanceof Storage && storage.type;
        if (!own || !term.unit || own === term.unit) return apart;
        const [bytes, unit] = [own, term.unit].map((type) => constant(bytesOf(type), "int64"));
        return fold("divide", "int64", fold("multiply", "int64", apart, bytes), unit);
      }
    }
  }

  /** A size or a bound, in which even an array's element gives way to its known value. */
  size(term: Term, span: Span): Expression {
    return asIndex(this.residue.decided(this.term(term, span)));
  }

  view(view: View, span: Span): Pointer {
    switch (view.kind) {
      case "null":
        return NULL_POINTER;
      case "handle":
        return this.residue.known.pointerIn(this.cellOf(view));
      case "procedure":
        return pointerTo(view.procedure);
      case "address":
        return (view.of.kind === "access" && this.movedByBytes(view.of)) || this.address(view.of);
      case "load":
        return this.memory.loadPointer(this.element(view), view.span);
      case "section": {
        const index = (term: Term): Expression => asIndex(this.term(term, span));
        const subscripts = view.subscripts.map((part) =>
          part.kind === "triplet"
            ? { first: index(part.first), last: index(part.last), step: index(part.step) }
            : index(part),
        );
        return this.geometry.section(this.view(view.of, span), subscripts, view.span);
      }
      case "rebase": {
        const pointer = this.view(view.of, span);
        if (pointer.targets.length > 0 && pointer.axes.length !== view.lowers.length) {
          refuse(
            "type",
            `an array of ${pointer.axes.length} dimensions is passed for one of ${view.lowers.length}`,
            view.span,
          );
        }
        return {
          ...pointer,
          axes: pointer.axes.map((axis, d) => ({ ...axis, lower: this.size(view.lowers[d], span) })),
        };
      }
      case "reshape":
        return (
          this.reshaped(view) ??
          refuse(
            "unsupported",
            "this needs contiguous elements, but is given part of a section; copy that to an array first",
            view.span,
          )
        );
    }
  }

  /** Nothing if the elements would have to be copied. */
  reshaped(view: Reshape): Pointer | undefined {
    const pointer = this.sourceOf(view);
    const [target] = pointer.targets;
    if (!target) return pointer;
    if (target instanceof Storage && !target.type) target.useAs(view.type, view.span);
    return this.geometry.reshape(pointer, this.shapeIn(view));
  }

  private sourceOf({ of, type, span }: Reshape): Pointer {
    const pointer = this.view(of, span);
    return type === "pointer" ? pointer : tailAt(pointer);
  }

  private shapeIn({ dimensions, span }: Reshape): Shape[] {
    return dimensions.map(({ lower, upper }) => shapeOf(this.size(lower, span), upper && this.size(upper, span)));
  }

  /** For arithmetic on a pointer that was cast to another type, as to `char *`. Nothing for any other address. */
  private movedByBytes({ of, subscripts, span }: Access): Pointer | undefined {
    if (of.kind !== "reshape") return undefined;
    const pointer = this.sourceOf(of);
    const [storage] = pointer.targets;
    const size = bytesOf(of.type);
    if (!(storage instanceof Storage) || (storage.type ? bytesOf(storage.type) === size : size > 1)) return undefined;
    const indices = subscripts.map((subscript) => asIndex(this.term(subscript, span)));
    const { offset } = this.geometry.at(
      { ...pointerTo(storage), axes: this.geometry.packed(this.shapeIn(of)) },
      indices,
      span,
    );
    const elements = inElements(product(offset, constant(size)), storage, span);
    return { ...pointer, offset: sum(pointer.offset, elements), axes: [], origin: undefined };
  }

  address(of: Address["of"]): Pointer {
    if (of.kind === "handle") return pointerTo(this.cellOf(of));
    return of.kind === "scalar" ? this.scalar(of.variable) : this.element(of);
  }

  scalar(variable: ScalarVariable): Pointer {
    const cell = this.frame.cellOf(variable);
    return cell.kind === "scalar" ? pointerTo(cell) : this.residue.known.pointerIn(cell);
  }

  cellOf(handle: Handle): PointerCell {
    return this.frame.cellOf(handle) as PointerCell;
  }

  element({ of, subscripts, span }: { of: View; subscripts: readonly Term[]; span: Span }): Pointer {
    const indices = subscripts.map((subscript) => asIndex(this.term(subscript, span)));
    const pointer = this.geometry.at(this.view(of, span), indices, span);
    const [target] = pointer.targets;
    const offset = numberOf(pointer.offset);
    if (offset === 0 || !target) return pointer;
    if (offset !== undefined && !(target instanceof Storage) && "name" in target) {
      refuse("out-of-bounds", `${target.name} is a single variable, but is used as an array here`, span);
    }
    return { ...pointer, set: TRUE };
  }

  /** An integer or a condition that is made of reals is folded if they are known. */
  private withKnownReals(expression: Expression): Expression {
    const ofReals = expression.kind === "operation" && isFloat(expression.operands[0].type);
    return ofReals ? this.residue.decided(expression) : expression;
  }

  private bound({ of, which, dimension, span }: Bound): Expression {
    const pointer = this.view(of, span);
    if (pointer.targets.length === 0) this.memory.targetsOf(pointer, span);
    const axis = pointer.axes[dimension];
    if (!axis) refuse("type", `this array has no dimension ${dimension + 1} here`, span);
    if (which === "lower" || numberOf(axis.extent) !== OPEN.value) return axis[which];
    const [target] = pointer.targets;
    const [offset, stride] = [numberOf(pointer.offset), numberOf(axis.stride)];
    if (!(target instanceof Storage) || !Number.isFinite(target.length) || offset === undefined || !stride) {
      return refuse("unsupported", "the extent of this array is not known here; declare it with its size", span);
    }
    return constant(Math.floor((target.length - offset) / stride));
  }
}
