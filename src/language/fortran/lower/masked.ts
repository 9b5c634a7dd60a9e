import { refuse } from "../../../ir/diagnostic.ts";
import { read } from "../../../ir/expression.ts";
import type { Term } from "../../../ir/unit.ts";
import { apply, cast, countOf, minus, ONE } from "../../terms.ts";
import type { Assignment, Construct, Expression, Space, Statement } from "../syntax/tree.ts";
import { namesIn, nodesIn, rootName } from "../syntax/walk.ts";
import { assign, assignAtOnce, requireFit, storeAll, variableOf } from "./assignment.ts";
import { elementwise, materialize, requireConformance, temporaryFor, type Operand } from "./operand.ts";
import { Effects, mayShare } from "./overlap.ts";
import type { Scope } from "./scope.ts";
import { nameOfType } from "./types.ts";

const assignmentsIn = (part: unknown): Assignment[] =>
  nodesIn(part).filter((node): node is Assignment => node.kind === "assign");

/** Whether something that is worked out anew for each assignment could change before the last of them. */
function mayChange(scope: Scope, lower: () => Term, assignments: readonly Assignment[]): boolean {
  const { build } = scope;
  const { actions } = build.probe(() => build.copy(lower()));
  const { reads, invokes } = new Effects(actions);
  return assignments.slice(0, -1).some(({ target, span }) => {
    const meaning = scope.find({ kind: "name", text: rootName(target) ?? "", span });
    return invokes || (meaning?.kind === "array" && reads.some(({ of }) => mayShare(build, of, meaning.handle)));
  });
}

function maskOf(scope: Scope, test: Expression): Operand {
  const mask = scope.operand(test);
  if (mask.type === "bool" && mask.shape.length > 0) return mask;
  const found = mask.type === "bool" ? "a scalar" : nameOfType(mask.type);
  return refuse("type", `the mask of WHERE must be a LOGICAL array, but this is ${found}`, test.span);
}

/** Goes through the assignments of a WHERE construct, each with the mask that holds for it. */
function walkWhere(
  scope: Scope,
  { branches }: Construct,
  outer: Operand | undefined,
  keep: (mask: Operand, from: number) => Operand,
  visit: (statement: Statement, mask: Operand) => void,
): void {
  const { build } = scope;
  const both = (a: Operand | undefined, b: Operand): Operand =>
    a ? elementwise(build, [a, b], "bool", (x, y) => apply("and", "bool", x, y), build.span) : b;
  let pending = outer;
  branches.forEach(({ tests: [test], body }, i) => {
    const own = test && keep(maskOf(scope, test), i);
    const mask = own ? both(pending, own) : pending;
    if (mask) for (const statement of body) visit(statement, mask);
    if (own) pending = both(pending, { ...own, at: (positions) => apply("not", "bool", own.at(positions)) });
  });
}

export function lowerWhere(scope: Scope, where: Construct, outer?: Operand): void {
  const { build } = scope;
  const keep = (mask: Operand, from: number): Operand => {
    const sample = (): Term => mask.at(mask.shape.map(() => build.temporary("int32")));
    return mayChange(scope, sample, assignmentsIn(where.branches.slice(from))) ? materialize(build, mask) : mask;
  };
  walkWhere(scope, where, outer, keep, (statement, mask) =>
    build.attempt(statement.span, () => {
      if (statement.kind === "where") return lowerWhere(scope, statement, mask);
      if (statement.kind !== "assign")
        refuse("syntax", "only assignments and WHERE can stand inside WHERE", statement.span);
      const target = variableOf(scope, statement.target);
      requireConformance(build, target.shape, mask.shape, statement.span);
      assign(build, target, scope.operand(statement.value), statement.value.span, mask);
    }),
  );
}

/** Emits loops round its argument, which sees their indices. */
type Nest = (body: (scope: Scope) => void) => void;

/** The loops of FORALL or DO CONCURRENT, with the first index innermost. */
export function loopOver(scope: Scope, { controls, mask }: Space, body: (inner: Scope) => void): void {
  const { build } = scope;
  const limits = controls.map((control) => scope.limits(control));
  const nest = (inner: Scope, d: number): void => {
    if (d < 0) return mask ? build.when(inner.condition(mask), () => body(inner)) : body(inner);
    const { index } = controls[d];
    const variable = build.local({ kind: "scalar", name: index.text, type: scope.indexType(index) });
    build.loop(variable, limits[d], () => nest(inner.binding(index, { kind: "value", term: read(variable) }), d - 1));
  };
  nest(scope, controls.length - 1);
}

/** Each assignment of a FORALL is done for all indices before the next begins. */
export function lowerForall(scope: Scope, forall: Construct & { kind: "forall" }, outer?: Nest): void {
  const { space, branches, span } = forall;
  const assignments = assignmentsIn(branches);
  const assigned = new Set(assignments.slice(0, -1).map(({ target }) => rootName(target)));
  const changes = (part: unknown): boolean => namesIn(part).some((name) => assigned.has(name));
  if (changes(space.controls) || (outer && changes(space.mask))) {
    refuse("unsupported", "this FORALL changes what its own header reads; copy that into another array first", span);
  }
  const plain: Nest = (body) => (outer ?? ((inner) => inner(scope)))((inner) => loopOver(inner, space, body));
  const nest = space.mask && changes(space.mask) ? withStoredMask(scope, space, space.mask) : plain;
  for (const statement of branches[0].body) {
    scope.build.attempt(statement.span, () => {
      if (statement.kind === "forall") return lowerForall(scope, statement, nest);
      const [only, ...others] =
        statement.kind === "assign" || statement.kind === "where" ? assignmentsIn(statement) : [];
      if (!only) refuse("syntax", "only assignments, WHERE and FORALL can stand inside FORALL", statement.span);
      if (others.length > 0)
        refuse("unsupported", "a WHERE block inside FORALL is not supported; use DO loops", statement.span);
      assignThroughout(scope, nest, only, statement.kind === "where" ? statement : undefined);
    });
  }
}

function assignThroughout(
  scope: Scope,
  nest: Nest,
  { target: left, value: right }: Assignment,
  where?: Construct,
): void {
  const { build } = scope;
  const array = scope.find({ kind: "name", text: rootName(left) ?? "", span: left.span });
  if (array?.kind !== "array") refuse("type", "FORALL must assign to an array", left.span);
  assignAtOnce(build, array, (store) =>
    nest((inner) => {
      const target = variableOf(inner, left);
      const lower = (): Operand => requireFit(build, target, inner.operand(right), right.span);
      // An element's value is left out where only the element is wanted. A section's is needed before its loops.
      const section = target.shape.length > 0 ? lower() : undefined;
      const emit = (mask?: Operand): void => storeAll(build, target, () => section ?? lower(), right.span, store, mask);
      if (where)
        walkWhere(
          inner,
          where,
          undefined,
          (mask) => mask,
          (_, mask) => emit(mask),
        );
      else emit();
    }),
  );
}

function withStoredMask(scope: Scope, { controls }: Space, mask: Expression): Nest {
  const { build } = scope;
  const limits = controls.map((control) => scope.limits(control).map((limit) => cast(limit, "int32")));
  const stored = temporaryFor(build, {
    type: "bool",
    shape: limits.map(([first, last, step]) => countOf(first, last, step)),
  });
  const positions = (inner: Scope): Term[] =>
    controls.map(({ index }, d) => minus(countOf(limits[d][0], inner.index(index), limits[d][2]), ONE));
  loopOver(scope, { controls }, (inner) => build.assign(stored.at(positions(inner)), inner.condition(mask)));
  return (body) => loopOver(scope, { controls }, (inner) => build.when(stored.at(positions(inner)), () => body(inner)));
}
