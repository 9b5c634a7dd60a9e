import { needsOf, type Fetch } from "../../ir/spmd.ts";
import { hoist, type Obstacle } from "../analysis/motion.ts";
import type { Context, Pass } from "./pass.ts";
import { inWords } from "./wording.ts";

/** Hoists each fetch out of as many loops as it can leave without passing a write to the data that it reads. */
export const vectorize: Pass = (spmd, context) => ({
  ...spmd,
  fetches: spmd.fetches.map((original) => {
    const { fetch, obstacle } = hoist(original, context);
    if (context.remark && fetch.measured) explain(fetch, obstacle, context);
    return fetch;
  }),
});

function explain(fetch: Fetch, obstacle: Obstacle | undefined, { outline, printer, remark }: Context): void {
  const [{ element, loops }] = needsOf(fetch);
  const around = outline.ancestorsOf(fetch.receive.before).find(({ kind }) => kind === "loop" || kind === "repeat");
  const name = printer.expression(element);
  const inside = around?.kind === "loop" ? `the ${around.index.name} loop` : `the loop on line ${around?.span.line}`;
  const stays = around && obstacle ? `stays inside ${inside}: ${obstacle.reason}.` : undefined;
  const related = stays ? obstacle?.related : undefined;
  if (loops.length > 0) {
    const left = `${inWords(loops.map(({ index }) => index.name))} loop${loops.length > 1 ? "s" : ""}`;
    const message = `${name} is sent as whole sections, before the ${left}.${stays ? ` It ${stays}` : ""}`;
    remark?.({ applied: true, span: element.span, message, related });
  } else if (stays) {
    remark?.({ applied: false, span: element.span, message: `${name} ${stays}`, related });
  }
}

/** A redistribution moves whole sections even at the baseline: it is one statement to whoever asked for it. */
export const vectorizeRemaps: Pass = (spmd, context) => {
  const isRemap = (fetch: Fetch): boolean =>
    needsOf(fetch).some(
      ({ statement }) => statement.kind === "assign" && statement.moves && statement.target.kind === "element",
    );
  return spmd.fetches.some(isRemap)
    ? { ...spmd, fetches: spmd.fetches.map((fetch) => (isRemap(fetch) ? hoist(fetch, context).fetch : fetch)) }
    : spmd;
};
