import { refuse, type Span } from "../../ir/diagnostic.ts";
import type { Constant } from "../../ir/program.ts";
import type { Handle, Procedure, Term, View } from "../../ir/unit.ts";
import type { ValueType } from "../../ir/value.ts";
import { freeScalar, supplyArrays, type FreeArray } from "../fragment.ts";
import { ONE } from "../terms.ts";
import { isIntrinsicFunction } from "./intrinsics/intrinsics.ts";
import { describe } from "./lower/entities.ts";
import { scalar } from "./lower/operand.ts";
import type { Scope } from "./lower/scope.ts";
import { has, isDynamic } from "./lower/symbols.ts";
import { isNumeric, text, truth } from "./lower/types.ts";
import type { World } from "./lower/world.ts";
import type { Applied, Expression, Name, TypeSyntax } from "./syntax/tree.ts";
import { namesIn, nodesIn, rootName } from "./syntax/walk.ts";
import { assignedIn, controlsOf, integersIn, logicalsIn } from "./usage.ts";

function freeValue(world: World, { text: name, span }: Name, type: ValueType): Constant {
  if (!isNumeric(type)) return type === "bool" ? truth(true) : text(" ");
  const { value, size } = freeScalar(name, type, span, world.override(name));
  world.sizes.push(size);
  return value;
}

/** Declares what a bare loop nest leaves undeclared. A scalar that it never sets becomes a size control. */
export function declareFreeNames(scope: Scope): void {
  const { unit, descriptions, world } = scope;
  const bounds = scope.all("entity").map(({ entity }) => entity.dimensions);
  const nodes = nodesIn([bounds, unit.body]);
  const assigned = assignedIn([unit.body]);
  const isOwn = (name: Name): boolean => descriptions.has(name.text) || !scope.findHere(name);
  const isFunction = (name: string): boolean =>
    !assigned.has(name) && (isIntrinsicFunction(name) || world.externals.has(name));
  const applied = nodes.filter(
    (node): node is Applied & { base: Name } => node.kind === "applied" && node.base.kind === "name",
  );
  const elements = applied.filter(
    ({ base }) =>
      isOwn(base) &&
      (descriptions.get(base.text)?.dimensions ||
        !(isFunction(base.text) || descriptions.get(base.text)?.type?.base === "character")),
  );
  const integers = integersIn([nodes.flatMap(controlsOf), elements.map((element) => element.arguments), bounds]);
  const logicals = logicalsIn(nodes);
  const ranks = new Map(elements.toReversed().map((element) => [element.base.text, element.arguments.length]));
  const inAllocate = new Set(
    nodes.flatMap((node) => (node.kind === "allocate" ? node.arguments.map(({ value }) => rootName(value)) : [])),
  );
  const procedures = new Set([
    ...applied.map(({ base }) => base.text).filter((name) => !ranks.has(name)),
    ...nodes.flatMap((node) => (node.kind === "call" ? [node.name.text] : [])),
  ]);
  const statesTypes = scope.all("implicit").some(({ type }) => type);

  for (const name of nodes.filter((node) => node.kind === "name")) {
    if (procedures.has(name.text) || name.text.includes("%") || !isOwn(name)) continue;
    const { span } = name;
    const known = descriptions.get(name.text);
    const rank = ranks.get(name.text);
    const base =
      integers.has(name.text) || (!rank && /^[i-n]/.test(name.text))
        ? "integer"
        : logicals.has(name.text)
          ? "logical"
          : "real";
    const type: TypeSyntax = { base, kind: base === "real" ? { kind: "number", text: "8", span } : undefined, span };
    const dimensions =
      rank && !known?.dimensions
        ? Array.from({ length: rank }, (): Expression => ({ kind: "range", span }))
        : undefined;
    const given = known?.initial || known?.common !== undefined || scope.inData.has(name.text);
    const allocated = inAllocate.has(name.text);
    const free = !given && !allocated && (rank || known?.dimensions || !assigned.has(name.text));
    const attributes = allocated && dimensions ? ["allocatable"] : free ? ["free"] : [];
    describe(descriptions, { name, attributes, dimensions, type: known?.type || statesTypes ? undefined : type });
  }
  const inBounds = namesIn(bounds);
  for (const description of descriptions.values()) {
    const { name, attributes, dimensions, type } = description;
    if (!attributes.has("free") || dimensions || type?.base === "derived") continue;
    const term = freeValue(world, name, scope.typeOf(name).type);
    // Bounds need a constant. Anything else stays a variable, which a procedure may change.
    if (inBounds.includes(name.text)) scope.meanings.set(name.text, { kind: "value", term });
    else description.defaultValue = () => scalar(term);
  }
}

/** Puts the allocation and the seeded data of a lowered loop nest's arrays before it. */
export function supplyFreeArrays({ meanings, descriptions, procedure }: Scope): void {
  const arrays = [...meanings].flatMap(([name, meaning]): FreeArray[] => {
    if (meaning.kind !== "array" || !has(meaning, "free")) return [];
    const declared = Array.from({ length: meaning.rank }, (_, d) => {
      const { lower, upper } = meaning.bounds[d] ?? {};
      return lower && upper && { lower, upper };
    });
    return [
      {
        handle: meaning.handle,
        type: meaning.type,
        span: descriptions.get(name)?.name.span ?? procedure.span,
        declared,
      },
    ];
  });
  procedure.body = [...supplyArrays(arrays, procedure.body, "fortran"), ...procedure.body];
}

/** The procedure to run where there is no main program: the longest of those that no other calls. */
export function kernelAmong(world: World): Scope {
  const procedures = world.scopes.filter(
    ({ unit, parent }) => /^(subroutine|function)$/.test(unit.kind) && (!parent || parent.unit.kind === "module"),
  );
  const mentioned = new Set(
    procedures.flatMap(({ unit }) => namesIn([unit.body, unit.contains]).filter((name) => name !== unit.name.text)),
  );
  const roots = procedures.filter(({ unit }) => !mentioned.has(unit.name.text));
  const [kernel] = roots
    .map((scope) => ({ scope, size: nodesIn(scope.unit.body).length }))
    .toSorted((a, b) => b.size - a.size);
  return kernel?.scope ?? refuse("no-program", "there is no main program, loop nest or procedure to run");
}

/** A main program that calls a lone kernel with size controls and seeded arrays. Call `finish` once that is lowered. */
export function driverOf(kernel: Scope): { main: Procedure; finish(): void } {
  const { world, build, unit, procedure } = kernel;
  const span: Span = unit.span;
  const main: Procedure = { name: "", span, parameters: [], locals: [], body: [] };
  const [arrays, assigned] = [[] as FreeArray[], assignedIn([unit.body, unit.contains])];
  kernel.prepare();
  build.note("no-program", `there is no main program, so ${unit.name.text} is called with seeded data`, span);
  build.within({ actions: main.body, locals: main.locals }, span, () => {
    const passed = unit.dummies.map((dummy): Term | View => {
      const meaning = kernel.meaning(dummy);
      if (meaning.kind === "array" && !(isDynamic(meaning) && has(meaning, "intent(out)"))) {
        const handle = build.local<Handle>({ kind: "handle", name: dummy.text });
        // An array that takes its shape from the caller has the same extent, a control, in each dimension.
        const takesShape = has(meaning, "assumed shape") || isDynamic(meaning);
        const bounds = takesShape
          ? { lower: ONE, upper: freeValue(world, { ...dummy, text: "n" }, "int32") }
          : undefined;
        arrays.push({
          handle,
          type: meaning.type,
          span: dummy.span,
          declared: Array.from({ length: meaning.rank }, () => bounds),
        });
        return handle;
      }
      if (meaning.kind !== "scalar")
        refuse(
          "no-program",
          `add a main program that calls ${unit.name.text}: its argument ${dummy.text} cannot be made up`,
          dummy.span,
        );
      const isOutput = assigned.has(dummy.text) && !has(meaning, "intent(inout)");
      return isOutput ? build.temporary(meaning.type, dummy.text) : freeValue(world, dummy, meaning.type);
    });
    const result = procedure.result && build.local({ ...procedure.result });
    build.emit({ kind: "invoke", callee: { kind: "procedure", procedure }, arguments: passed, result });
  });
  return { main, finish: () => void main.body.unshift(...supplyArrays(arrays, main.body, "fortran")) };
}
