import { expect, test } from "vitest";
import { COLLECTIVE_EXAMPLES } from "./collective-examples.ts";
import { runCollective } from "./collective-run.ts";
import { configurationOf, SIDES } from "./sides.ts";
import { complete } from "./work.ts";

const duels = COLLECTIVE_EXAMPLES.flatMap(({ title, scenario }) =>
  scenario.kind === "collective" ? { title, scenario } : [],
);

test.each(duels)("the right side wins in $title, and both sides' blocks or buffers can be drawn", ({ scenario }) => {
  const [left, right] = SIDES.map((side) => complete(runCollective(configurationOf(scenario, side))));
  expect(right.trace.time).toBeLessThan(left.trace.time);
  expect([left, right].map(({ hasHoldings, trace }) => hasHoldings || trace.load !== undefined)).toEqual([true, true]);
});
