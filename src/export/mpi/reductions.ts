import { constant } from "../../ir/expression.ts";
import { gapTo, ownersOf, withOneOwner } from "../../ir/layout.ts";
import type { Operator } from "../../ir/operators.ts";
import type { Statement } from "../../ir/program.ts";
import { countsEachTerm, type ArrayCombine, type Combine, type ScalarCombine } from "../../ir/spmd.ts";
import { identityOf } from "../../runtime/partials/identity.ts";
import type { Context } from "./context.ts";
import type { Exchanges } from "./exchanges.ts";
import { cType, mpiType } from "./syntax.ts";

const OPERATIONS: Partial<Record<Operator, string>> = {
  add: "MPI_SUM",
  multiply: "MPI_PROD",
  min: "MPI_MIN",
  max: "MPI_MAX",
  and: "MPI_LAND",
  or: "MPI_LOR",
  bitAnd: "MPI_BAND",
  bitOr: "MPI_BOR",
  bitXor: "MPI_BXOR",
};

/** What every rank does before and after a loop. */
export type Around = readonly [before: readonly string[], after: readonly string[]];

/** The starts and ends of the reductions over a statement. */
export function reductionsAround(statement: Statement, cx: Context, exchanges: Exchanges): Around {
  const found = cx.spmd.combines.flatMap((combine): Around[] => {
    if (combine.kind === "array") return combine.loop === statement ? [aroundArray(combine, cx, exchanges)] : [];
    if (combine.loop === statement) return [aroundScalar(combine, cx)];
    // After the second pass of a scan, the last rank has the total.
    const { scan, variable } = combine;
    return scan === statement ? [[[], [`BROADCAST(${cType(variable.type)}, ${cx.scalar(variable)}, RANKS - 1);`]]] : [];
  });
  return [found.flatMap(([before]) => before), found.flatMap(([, after]) => after)];
}

function identity({ operator, variable: { type } }: Combine, cx: Context): string {
  if (type === "int64" && operator === "min") return "LONG_MAX";
  if (type === "int64" && operator === "max") return "LONG_MIN";
  return cx.expressions.of(constant(identityOf(operator, type), type));
}

const reducing = ({ variable, operator }: Combine): string => `${mpiType(variable.type)}, ${OPERATIONS[operator]}`;

function aroundScalar(combine: ScalarCombine, cx: Context): Around {
  const { variable, companions, operator, loop, scan } = combine;
  const [name, type] = [cx.scalar(variable), cType(variable.type)];
  const before = countsEachTerm(operator) ? [`if (rank != 0) ${name} = ${identity(combine, cx)};`] : [];
  if (scan) {
    const initial = cx.scalar({ ...variable, name: `${name}_initial` });
    const prefix = `REDUCE(MPI_Exscan, ${type}, ${name}, ${reducing(combine)});`;
    return [
      [`${initial} = ${name};`, ...before],
      [prefix, `if (rank == 0) ${name} = ${initial};`],
    ];
  }
  if (companions.length === 0) return [before, [`REDUCE(MPI_Allreduce, ${type}, ${name}, ${reducing(combine)});`]];
  const winner = cx.scalar({ kind: "scalar", name: "winner", type: "int32" });
  const signed = (text: string, rises: boolean): string => (rises ? text : `-(long double)${text}`);
  const ascends = loop.step.kind === "constant" && Number(loop.step.value) > 0;
  const choice = `rank_with_best(${signed(name, operator === "max")}, ${signed(cx.scalar(companions[0]), ascends)})`;
  const shared = [variable, ...companions].map(
    (each) => `BROADCAST(${cType(each.type)}, ${cx.scalar(each)}, ${winner});`,
  );
  return [before, [`${winner} = ${choice};`, ...shared]];
}

/** Partial results meet at each element's first owner, which hands the total on to any replicas. */
function aroundArray(combine: ArrayCombine, cx: Context, exchanges: Exchanges): Around {
  const { variable, needs } = combine;
  const own = cx.spmd.layouts.get(variable)!;
  const [layout, type] = [withOneOwner(own, cx.spmd.ranks), cType(variable.type)];
  const isShift = needs.every(({ element, readers }) =>
    ownersOf(element, layout).every((owner) => readers.every((home) => gapTo(owner, home) !== undefined)),
  );
  const isCollective = cx.spmd.router && !isShift;
  const inward = exchanges.define({
    purpose: "reduce",
    parts: [needs],
    layout,
    transport: isCollective ? "send_to_all" : "send_messages",
    prepare: (name) => `begin_partials(&${name}, &(${type}){${identity(combine, cx)}}, sizeof(${type}));`,
  });
  const after = [`${isCollective ? "reduce_partials" : "send_partials"}(&${inward.name}, ${reducing(combine)});`];
  if (layout === own) return [[inward.start], after];
  const outward = exchanges.define({
    purpose: "replicate",
    parts: [needs.map((need) => ({ ...need, readers: [ownersOf(need.element, own)] }))],
    layout,
    transport: cx.spmd.router ? "send_to_all" : "send_messages",
  });
  return [[inward.start], [...after, outward.start, `receive(&${outward.name});`]];
}
