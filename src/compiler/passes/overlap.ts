import { gapTo, ownersOf, type Pin } from "../../ir/layout.ts";
import { scaleLinear } from "../../ir/linear.ts";
import type { Loop, Statement } from "../../ir/program.ts";
import { isElementwise, isShift, needsOf, Purpose, type Fetch, type Spmd } from "../../ir/spmd.ts";
import { allStatements, escapes } from "../../ir/statement.ts";
import { obstacleIn, type Obstacle } from "../analysis/motion.ts";
import { isWrite } from "../analysis/outline.ts";
import { dependenceAgainst, tiesOfNest } from "../analysis/reordering.ts";
import { everyone } from "../partition/executor.ts";
import { allHave, blockLoop, blockPin, perfectNest } from "../restructure/blocks.ts";
import { copyOf } from "../restructure/copy.ts";
import { clamped, nested, withNests } from "../restructure/replace.ts";
import { CLEAR_GAIN, type Context, type Pass } from "./pass.ts";
import { referencesInWords } from "./wording.ts";

const isPlain = (fetch: Fetch): boolean => fetch.measured && !fetch.collective && !isElementwise(fetch);

/** The statements before which, or inside which, messages are sent or received. */
function communicating({ fetches, combines }: Spmd, { outline }: Context): Set<Statement> {
  const inside = [
    ...fetches.filter(({ measured }) => measured).flatMap(({ receive }) => outline.ancestorsOf(receive.before)),
    ...combines.flatMap(({ loop }) => [loop, ...outline.ancestorsOf(loop)]),
  ];
  return new Set(inside);
}

function byPoint(fetches: readonly Fetch[]): Map<Statement, Fetch[]> {
  const points = new Map<Statement, Fetch[]>();
  for (const fetch of fetches) points.set(fetch.receive.before, [...(points.get(fetch.receive.before) ?? []), fetch]);
  return points;
}

/**
 * Sends each message as soon as its data is final, and receives it where it was. Sends that stand together move
 * together, and never past other messages, so that two ranks still receive in the order in which they sent.
 */
export const sendEarly: Pass = (spmd, context) => {
  const [busy, points] = [communicating(spmd, context), byPoint(spmd.fetches.filter(({ measured }) => measured))];
  const moved = new Map<Fetch, Fetch>();
  for (const [holder, fetches] of points) {
    const earlier = context.outline.before(holder);
    let at = earlier.length;
    const mayPass = (statement: Statement): boolean =>
      !busy.has(statement) &&
      !escapes(statement) &&
      !fetches.flatMap(needsOf).some((need) => obstacleIn(need, earlier.slice(at - 1), holder, context));
    while (
      fetches.every(isPlain) &&
      at > 0 &&
      !(at < earlier.length && points.has(earlier[at])) &&
      mayPass(earlier[at - 1])
    )
      at--;
    const { span } = needsOf(fetches[0])[0].element;
    if (
      !earlier.slice(at).some(({ kind }) => kind === "loop") ||
      !context.takes({ span, change: "Sending this early", leastGain: CLEAR_GAIN })
    )
      continue;
    const stage = Math.max(0, ...(points.get(earlier[at]) ?? []).map(({ receive }) => receive.stage));
    for (const fetch of fetches) moved.set(fetch, { ...fetch, send: { before: earlier[at], stage } });
    context.remark?.({
      applied: true,
      span,
      related: [earlier[at].span],
      message: `${referencesInWords(fetches, context.printer)}: sent before line ${earlier[at].span.line}, to travel while that is computed.`,
    });
  }
  return moved.size > 0
    ? { ...spmd, fetches: [...spmd.fetches.filter((fetch) => !moved.has(fetch)), ...moved.values()] }
    : spmd;
};

/** How many trips at each end of a block read from another rank. */
interface Rim {
  readonly loop: Loop;
  readonly pin: Pin;
  readonly below: number;
  readonly above: number;
}

/** Computes the trips that need no message first, and receives only before those that do. */
export const interiorFirst: Pass = (spmd, context) => {
  const busy = communicating(spmd, context);
  const replacements = new Map<Statement, Statement[]>();
  const [blockLoops, executors] = [new Map(spmd.blockLoops), new Map(spmd.executors)];
  for (const [root, fetches] of byPoint(spmd.fetches.filter(({ measured }) => measured))) {
    if (root.kind !== "loop" || !fetches.every((fetch) => isPlain(fetch) && isShift(fetch, spmd))) continue;
    if (context.outline.ancestorsOf(root).some((ancestor) => blockLoops.has(ancestor as Loop))) continue;
    const rims = busy.has(root) ? undefined : rimsOf(root, fetches, spmd, context);
    if (!rims) continue;
    if ("reason" in rims) {
      context.remark?.({
        applied: false,
        span: root.span,
        related: rims.related,
        message: `The interior of this nest cannot go first: ${rims.reason}.`,
      });
    } else if (
      context.takes({ span: root.span, change: "Computing the interior of this nest first", leastGain: CLEAR_GAIN })
    ) {
      const pieces = piecesOf(rims).map((ranges) => {
        const nest = perfectNest(
          copyOf(root, undefined, (old, copy) => executors.has(old) && executors.set(copy, executors.get(old)!)),
        );
        const blocks = rims.map(({ loop, pin }) => blockLoop(loop, pin));
        const own = nest.map((loop) => {
          const at = rims.findIndex((rim) => rim.loop.index === loop.index);
          return at < 0
            ? loop
            : clamped(
                loop,
                scaleLinear(blocks[at].low, 1, ranges[at][0]),
                scaleLinear(blocks[at].low, 1, ranges[at][1]),
              );
        });
        const loops = nested([...blocks.map(({ header }) => header), ...own], nest[nest.length - 1].body);
        for (const loop of loops) executors.set(loop, everyone(Purpose.compute));
        rims.forEach(({ pin }, at) => blockLoops.set(loops[at], pin.axis));
        return loops[0];
      });
      replacements.set(root, pieces);
      executors.set(root, everyone(Purpose.compute));
      context.remark?.({
        applied: true,
        span: root.span,
        message:
          "Each rank computes the interior of its block while its messages travel, and the edges after they have come.",
      });
    }
  }
  if (replacements.size === 0) return spmd;
  const fetches = spmd.fetches.map((fetch) => {
    const edges = fetch.measured && replacements.get(fetch.receive.before)?.[1];
    return edges ? { ...fetch, receive: { before: edges, stage: 0 } } : fetch;
  });
  return withNests(
    { ...spmd, blockLoops, executors, fetches, unrestructured: spmd.unrestructured ?? spmd },
    replacements,
  );
};

function rimsOf(root: Loop, fetches: readonly Fetch[], spmd: Spmd, context: Context): Rim[] | Obstacle | undefined {
  const [nest, inside] = [perfectNest(root), allStatements([root])];
  const needs = fetches.flatMap(needsOf);
  const write = inside.find(isWrite);
  const home = write && spmd.executors.get(write)!.homes[0];
  const isOwn =
    needs.every(({ statement }) => inside.includes(statement)) &&
    !spmd.fetches.some(({ receive }) => inside.includes(receive.before, 1));
  if (
    !home ||
    !isOwn ||
    !home.every((pin) => allHave(pin, root.body, spmd)) ||
    spmd.combines.some(({ updates }) => updates.some((update) => inside.includes(update)))
  )
    return undefined;
  const rims: Rim[] = [];
  for (const pin of home) {
    const gaps = needs.map(({ element }) => gapTo(pin, ownersOf(element, spmd.layouts.get(element.array)!)) ?? NaN);
    const [below, above] = [Math.max(0, -Math.min(...gaps)), Math.max(0, ...gaps)];
    if (below + above === 0) continue;
    const loop = nest.find((candidate) => blockPin([pin], candidate, spmd));
    if (!loop || !(below + above < pin.axis.block)) return undefined;
    rims.push({ loop, pin, below, above });
  }
  const band = nest.slice(0, 1 + Math.max(...rims.map(({ loop }) => nest.indexOf(loop))));
  return rims.length > 0
    ? (tiesOfNest(band, spmd, context) ??
        dependenceAgainst(undefined, band, context) ??
        rims.sort((a, b) => nest.indexOf(a.loop) - nest.indexOf(b.loop)))
    : undefined;
}

/** The interior, then the edges: for each, the first and last offset within the block along each rim. */
function piecesOf(rims: readonly Rim[]): [number, number][][] {
  const whole = rims.map(({ pin }): [number, number] => [0, pin.axis.block - 1]);
  const inner = rims.map(({ below, above }, at): [number, number] => [below, whole[at][1] - above]);
  const edges = rims.flatMap((_, at) => {
    const ends: [number, number][] = [
      [0, inner[at][0] - 1],
      [inner[at][1] + 1, whole[at][1]],
    ];
    return ends
      .filter(([first, last]) => first <= last)
      .map((end) => [...inner.slice(0, at), end, ...whole.slice(at + 1)]);
  });
  return [inner, ...edges];
}
