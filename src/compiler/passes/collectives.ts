import type { ScalarVariable, Statement } from "../../ir/program.ts";
import { isPlannable, isShift, needsOf, type ArrayCombine, type Fetch, type Spmd } from "../../ir/spmd.ts";
import { expressionsOf } from "../../ir/statement.ts";
import { parametersOf } from "../../plan/levels.ts";
import { findCollectives, type Group } from "../../plan/route.ts";
import { SectionMessages } from "../../plan/sections.ts";
import { Teams } from "../../plan/teams.ts";
import { valueAt } from "../analysis/bounds.ts";
import type { Context, Pass } from "./pass.ts";
import { referencesInWords } from "./wording.ts";

/** Sends broadcasts, allgathers and all-to-alls, and the partial results of reductions, by collective algorithms. */
export const collectives: Pass = (spmd, context) => {
  const { printer, remark, router } = context;
  const teams = new Teams(spmd.ranks);
  const describe = (group: Group): string => {
    const among = group.members.length === spmd.ranks ? "all ranks" : `groups of ${group.members.length} ranks`;
    return `${group.operation.startsWith("a") ? "an" : "a"} ${group.operation} among ${among}, by the ${router(group).algorithm} algorithm`;
  };
  const fetches = spmd.fetches.map((fetch): Fetch => {
    const group =
      fetch.measured &&
      !isShift(fetch, spmd) &&
      typicalGroup(fetch.parts, fetch.receive.before, false, spmd, teams, context);
    const [{ element }] = needsOf(fetch);
    if (
      !group ||
      !(
        router(group).firm ||
        context.takes({
          span: element.span,
          change: `Sending ${element.array.name} by a collective algorithm`,
        })
      )
    )
      return fetch;
    remark?.({
      applied: true,
      span: element.span,
      message: `${referencesInWords([fetch], printer)}: ${describe(group)}.`,
    });
    return { ...fetch, collective: group.operation };
  });
  for (const combine of remark ? spmd.combines.filter((other): other is ArrayCombine => other.kind === "array") : []) {
    const group = typicalGroup([combine.needs], combine.loop, true, spmd, teams, context);
    if (group)
      remark?.({
        applied: true,
        span: combine.updates[0].span,
        message: `The partial results for ${combine.variable.name} meet in ${describe(group)}.`,
      });
  }
  return spmd.combines.length > 0 || fetches.some(({ collective }) => collective) ? { ...spmd, fetches, router } : spmd;
};

/** The collective that the messages form in the middle trip of the loops around them. */
function typicalGroup(
  parts: Fetch["parts"],
  point: Statement,
  backwards: boolean,
  spmd: Spmd,
  teams: Teams,
  { outline }: Context,
): Group | undefined {
  if (!parts.flat().every(isPlannable)) return undefined;
  const indices = new Map<ScalarVariable, number>();
  for (const loop of outline.loopsAround(point).reverse()) {
    const [first = 1, last = first, step = 1] = expressionsOf(loop).map((bound) => valueAt(bound, indices));
    indices.set(loop.index, first + (step && step * Math.floor((last - first) / step / 2)));
  }
  const sections = new SectionMessages(parts, spmd, teams);
  const guess = [...indices.values()].at(-1) ?? 1;
  const scalars = new Map(
    sections.shapes.flatMap(parametersOf).map((variable) => [variable, indices.get(variable) ?? guess]),
  );
  return findCollectives(sections.messagesFor(scalars), backwards).groups[0];
}
