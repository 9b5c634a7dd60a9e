import { storageOrder } from "../../../ir/array.ts";
import type { Span } from "../../../ir/diagnostic.ts";
import { constant, operation, read } from "../../../ir/expression.ts";
import type { Program } from "../../../ir/program.ts";
import { isTerm } from "../../../ir/unit-builders.ts";
import type { Access, Handle, Parameter, Reshape, Term, View } from "../../../ir/unit.ts";
import { ONE, ZERO } from "../fold.ts";
import { temporary } from "../statements.ts";
import type { Step } from "../structure.ts";
import type { Effects } from "./effects.ts";
import { remembered, type Frame } from "./frame.ts";
import { NULL_POINTER, PointerCell, pointerTo } from "./pointer.ts";

/** Gives a parameter of the callee its argument, which is evaluated in the caller. */
export function bind(effects: Effects, callee: Frame, parameter: Parameter, argument: Term | View, span: Span): void {
  const { evaluator, residue } = effects;
  const { variable, byReference } = parameter;
  const own = callee.own(variable);
  callee.references.delete(variable);
  if (own.kind === "cell" && byReference && argument.kind === "handle") {
    callee.references.set(variable, evaluator.cellOf(argument));
    return;
  }
  const isPlace = argument.kind === "scalar" || argument.kind === "access";
  if (own.kind === "scalar" && isTerm(argument) && !(byReference && isPlace)) {
    // A copy, even of a parameter that has a name, is the compiler's own.
    Object.assign(own, { temporary: true });
    return residue.assign(own, evaluator.term(argument, span), span);
  }
  let pointer = NULL_POINTER;
  if (isPlace) pointer = evaluator.address(argument);
  else if (!isTerm(argument)) pointer = evaluator.view(argument, span);
  else {
    const copy = remembered(callee.copies, variable, () => temporary(variable.name, argument.type));
    residue.assign(copy, evaluator.term(argument, span), span);
    pointer = pointerTo(copy);
  }
  if (own.kind === "cell") return residue.point(own, pointer, span);
  const [target] = pointer.targets;
  if (pointer.targets.length === 1 && "type" in target && target.kind === "scalar" && target.type === own.type) {
    callee.references.set(variable, target);
    return;
  }
  const alias = remembered(callee.aliases, variable, () => new PointerCell(variable.name));
  residue.point(alias, pointer, span);
  callee.references.set(variable, alias);
}

/** Passes a section with gaps as Fortran does where a contiguous array is wanted: as a copy, which is copied back. */
export function viaCopy(
  target: Handle,
  reshape: Reshape,
  rank: number,
  language: Program["language"],
): { before: Step[]; after: Step[] } {
  const { span, type } = reshape;
  const handle = (name: string): Handle => ({ kind: "handle", name, temporary: true });
  const [section, copy] = [handle(target.name), handle(`${target.name}_copy`)];
  const dimensions = Array.from({ length: rank }, () => ({ lower: 0, upper: 0 }));
  const order = storageOrder({ dimensions }, language);
  const indices = dimensions.map((_, d) => temporary(`i${d + 1}`));
  const extent = (dimension: number): Term => ({
    kind: "bound",
    type: "int32",
    which: "extent",
    of: section,
    dimension,
    span,
  });
  const arithmetic = (operator: "add" | "subtract" | "multiply", a: Term, b: Term): Term =>
    operation(operator, "int32", a, b);
  const offset = order.reduceRight<Term>(
    (slower, d) => arithmetic("add", read(indices[d]), arithmetic("multiply", extent(d), slower)),
    ZERO,
  );
  const size = order.reduce<Term>((total, d) => arithmetic("multiply", total, extent(d)), ONE);
  const access = (of: View, subscripts: Term[]): Access => ({
    kind: "access",
    type: type as Access["type"],
    of,
    subscripts,
    span,
  });
  const [outside, inside] = [access(section, indices.map(read)), access(copy, [offset])];
  const each = (to: Access, from: Access): Step =>
    order.reduce<Step>(
      (inner, d) => ({
        kind: "loop",
        index: indices[d],
        first: ZERO,
        last: arithmetic("subtract", extent(d), ONE),
        step: ONE,
        body: [inner],
        span,
      }),
      { kind: "assign", target: to, value: from, span },
    );
  return {
    before: [
      {
        kind: "point",
        target: section,
        value: { kind: "rebase", of: reshape.of, lowers: indices.map(() => constant(0)), span },
        span,
      },
      {
        kind: "allocate",
        target: copy,
        type,
        dimensions: [{ lower: ZERO, upper: arithmetic("subtract", size, ONE) }],
        span,
      },
      each(inside, outside),
      { kind: "point", target, value: { ...reshape, of: copy }, span },
    ],
    after: [each(outside, inside)],
  };
}
