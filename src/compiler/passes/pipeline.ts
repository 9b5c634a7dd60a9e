import type { Loop, Statement } from "../../ir/program.ts";
import { Purpose, type Fetch, type Spmd } from "../../ir/spmd.ts";
import { tripsOf } from "../analysis/guards.ts";
import { hoist, type Obstacle } from "../analysis/motion.ts";
import { reductionIn } from "../analysis/reordering.ts";
import { findRecurrences, type Recurrence } from "../analysis/recurrences.ts";
import { everyone } from "../partition/executor.ts";
import { perfectNest } from "../restructure/blocks.ts";
import { expandCoefficients } from "../restructure/expand-coefficients.ts";
import { expandScalars } from "../restructure/expand-scalars.ts";
import { replaced, withNests } from "../restructure/replace.ts";
import { obstacleToCut, splitLoops } from "../restructure/split-loops.ts";
import { isInside, planTiling, tile, type Tiling } from "../restructure/tile.ts";
import type { Context, Pass } from "./pass.ts";
import { inWords } from "./wording.ts";

/** The recurrences that may become pipelines. */
function wanted(spmd: Spmd, context: Context): Recurrence[] {
  return findRecurrences(spmd, context).filter(({ root }) =>
    context.takes({ span: root.span, change: "Pipelining this loop nest" }),
  );
}

function restructured(spmd: Spmd, replacements: ReadonlyMap<Statement, readonly Statement[]>, context: Context): Spmd {
  return replacements.size > 0
    ? { ...context.repartition(replaced(spmd.program, replacements)), unrestructured: spmd.unrestructured ?? spmd }
    : spmd;
}

/** Prepares for pipelining: scalars that carry a recurrence, or stand between its loops, become arrays. */
export const expandRecurrences: Pass = (spmd, context) => {
  const { outline, remark } = context;
  const replacements = new Map<Statement, readonly Statement[]>();
  for (const recurrence of wanted(spmd, context)) {
    const { loop, root, scalars } = recurrence;
    if (reductionIn(root, spmd)) continue;
    const expansion = [...(scalars.length > 0 ? expandScalars : expandCoefficients)(recurrence, outline)];
    const isTaken = (statement: Statement): boolean =>
      [...outline.inside(statement), ...outline.ancestorsOf(statement)].some((other) => replacements.has(other));
    if (expansion.length === 0 || expansion.some(([statement]) => isTaken(statement))) continue;
    for (const [statement, replacement] of expansion) replacements.set(statement, replacement);
    const message = `The recurrence in ${inWords(scalars.map(({ name }) => name))} is kept for each element, so that it can pass from rank to rank.`;
    if (scalars.length > 0) remark?.({ applied: true, span: loop.span, message });
  }
  return restructured(spmd, replacements, context);
};

/** Prepares for pipelining: each sweep gets a loop nest of its own. */
export const separateSweeps: Pass = (spmd, context) => {
  const replacements = new Map<Statement, readonly Statement[]>();
  for (const root of new Set(
    wanted(spmd, context)
      .filter((recurrence) => !reductionIn(recurrence.root, spmd))
      .map((recurrence) => recurrence.root),
  )) {
    if (context.outline.ancestorsOf(root).some((ancestor) => replacements.has(ancestor))) continue;
    const pieces = splitLoops(root, context);
    if (pieces[0] === root) continue;
    replacements.set(root, pieces);
    context.remark?.({
      applied: true,
      span: root.span,
      message: `The ${root.index.name} loop is distributed over its statements, so that each sweep is a nest of its own.`,
    });
  }
  return restructured(spmd, replacements, context);
};

/** Coarse-grain pipelining: a rank works through a strip of its block and hands the strip's edge on to the next. */
export const pipeline: Pass = (spmd, context) => {
  const { outline } = context;
  const nests = new Map<Loop, Recurrence[]>();
  for (const recurrence of wanted(spmd, context)) {
    const around = outline.loopsAround(recurrence.loop);
    const top =
      around
        .slice(0, around.indexOf(recurrence.root) + 1)
        .findLast((loop) => perfectNest(loop).includes(recurrence.loop)) ?? recurrence.loop;
    nests.set(top, [...(nests.get(top) ?? []), recurrence]);
  }
  const replacements = new Map<Statement, Statement[]>();
  const [blockLoops, executors, fetches] = [new Map(spmd.blockLoops), new Map(spmd.executors), new Map<Fetch, Fetch>()];
  for (const [top, recurrences] of nests) {
    if (outline.ancestorsOf(top).some((ancestor) => replacements.has(ancestor))) continue;
    const hoisted = new Map(
      spmd.fetches.filter((fetch) => isInside(fetch, top)).map((fetch) => [fetch, hoist(fetch, context).fetch]),
    );
    const staying = [...hoisted.values()].filter((fetch) => isInside(fetch, top));
    const tiling = planTiling(perfectNest(top), recurrences, staying, spmd, context);
    if ("reason" in tiling) {
      if (context.remark) refuse(recurrences[0], top, tiling, context);
      continue;
    }
    const size = context.strip(tripsOf(tiling.stripped));
    const tiled = tile(tiling, size, spmd);
    replacements.set(top, [tiled.loops[0]]);
    for (const loop of tiled.loops) executors.set(loop, everyone(Purpose.compute));
    for (const [loop, axis] of tiled.blockLoops) blockLoops.set(loop, axis);
    for (const [old, fetch] of hoisted) fetches.set(old, tiled.fetches.get(fetch) ?? fetch);
    executors.set(top, everyone(Purpose.compute));
    context.remark?.({ applied: true, span: top.span, message: describe(tiling, size) });
  }
  if (replacements.size === 0) return spmd;
  const changed = { ...spmd, blockLoops, executors, fetches: spmd.fetches.map((fetch) => fetches.get(fetch) ?? fetch) };
  return withNests({ ...changed, unrestructured: spmd.unrestructured ?? spmd }, replacements);
};

function describe({ pipes, stripped, skew }: Tiling, size: number): string {
  const along = inWords([...pipes.keys()].map(({ index }) => index.name));
  const leaning = skew ? `, skewed by ${skew.factor} for each ${skew.along.index.name}` : "";
  return `The recurrence along ${along} runs as a pipeline: the ${stripped.index.name} loop is cut into strips of ${size}${leaning}, and each rank passes on a strip's edge as soon as it has it.`;
}

/** Where the nest around the recurrence is too small to tile, the cause is what kept it from being split off. */
function refuse({ loop, root }: Recurrence, top: Loop, found: Obstacle, context: Context): void {
  const holder = top === root ? perfectNest(top).at(-1)! : context.outline.loopsAround(top)[0];
  const cuts =
    perfectNest(top).length > 1 ? [] : holder.body.slice(1).map((_, at) => obstacleToCut(holder, at + 1, context));
  const cut = holder.body.some(({ kind }) => kind === "loop") && cuts.find(Boolean);
  const { reason, related } = cut
    ? { ...cut, reason: `the statements of the ${holder.index.name} loop cannot be separated, as ${cut.reason}` }
    : found;
  context.remark?.({
    applied: false,
    span: loop.span,
    related,
    message: `The recurrence along ${loop.index.name} cannot be pipelined: ${reason}.`,
  });
}
