import { expect, test } from "vitest";
import { everyAlgorithm, planFor } from "../scenario/collective.fixture.ts";
import { holdingsAfter, type Holdings } from "./holdings.ts";
import { countRounds } from "./pattern.ts";

/** A line for each rank: whose values are in each block. */
function picture({ ranks, blocks, sum, sums }: Holdings) {
  const cell = (index: number) =>
    sums[index]?.stretches.map(({ first, last }) => (first === last ? first : `${first}-${last}`)).join("+") ?? ".";
  return Array.from({ length: ranks }, (_, rank) =>
    Array.from(sum.subarray(rank * blocks, (rank + 1) * blocks), cell).join(" "),
  );
}

test("halving leaves each rank half as many blocks, with twice as many terms", () => {
  const plan = planFor({ operation: "reduce-scatter", algorithm: "exchange", procs: 4, bytes: 48 });
  expect(picture(holdingsAfter(plan, 0))).toEqual(["0 0 0 0", "1 1 1 1", "2 2 2 2", "3 3 3 3"]);
  const halfway = holdingsAfter(plan, 1);
  expect(picture(halfway)).toEqual(["0+2 0+2 . .", "1+3 1+3 . .", ". . 0+2 0+2", ". . 1+3 1+3"]);
  expect(halfway.messages[0]).toEqual({ source: 2, target: 0, blocks: [0, 1], bytes: 32 });
  expect([...halfway.received.subarray(0, 4), halfway.combines]).toEqual([1, 1, 0, 0, true]);
  expect([...halfway.result.subarray(0, 4)]).toEqual([1, 0, 0, 0]);
  expect(picture(holdingsAfter(plan, 2))).toEqual(["0-3 . . .", ". 0-3 . .", ". . 0-3 .", ". . . 0-3"]);
});

test("a scatter's root gives its blocks away", () => {
  const plan = planFor({ operation: "scatter", algorithm: "mst", procs: 3, root: 2 });
  expect(picture(holdingsAfter(plan, 1))).toEqual(["2 . .", ". . .", ". 2 2"]);
});

test("after the last round every algorithm's result is complete", () => {
  for (const { operation, name, topology } of everyAlgorithm) {
    const plan = planFor({ operation, algorithm: name, topology, procs: 8 });
    expect(holdingsAfter(plan, 0).result).toContain(1);
    expect(holdingsAfter(plan, countRounds(plan.pattern)).result).not.toContain(1);
  }
});
