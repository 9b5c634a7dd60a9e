import { expect, test } from "vitest";
import { planFor, timeFor } from "../scenario/collective.fixture.ts";
import { lineThrough, within } from "./compose.ts";
import { roundsOf } from "./pattern.ts";
import { ring } from "./patterns/ring.ts";
import { scheduleOf } from "./stage.ts";

test.each([
  ["alltoall", "pairwise"],
  ["allgather", "bucket"],
] as const)("%s by %s on 4,096 ranks computes only the few steps that are pulled", (operation, algorithm) => {
  const plan = planFor({ operation, algorithm, procs: 4096 });
  const [phase] = plan.pattern.phases;
  let steps = 0;
  const phases = [{ ...phase, step: (rank: number, round: number) => (steps++, phase.step(rank, round)) }];
  const chunk = scheduleOf(4096, [{ ...plan, pattern: { ...plan.pattern, phases } }]).pull(77);
  expect(new Set(chunk?.rank.subarray(0, chunk.length))).toEqual(new Set([77]));
  expect(steps).toBeLessThan(20);
});

test("blocks that aren't contiguous are packed and unpacked", () => {
  const extra = (algorithm: string) => {
    const call = { operation: "alltoall" as const, algorithm, procs: 8, bytes: 100 };
    return timeFor({ ...call, parameters: { copy: 1e-6 } }) - timeFor(call);
  };
  // Of Bruck's three messages of four slots, the last is the upper half of the vector.
  expect([extra("bruck"), extra("pairwise")]).toEqual([expect.closeTo(2 * 2 * 400e-6, 12), 0]);
});

test("a pattern runs along each column of a grid by itself", () => {
  const [first] = roundsOf(within(ring(3), 3, (rank) => lineThrough(rank, [2, 3], 1)));
  expect([0, 1, 2, 3, 4, 5].map((rank) => first.step(rank).sends[0].peer)).toEqual([2, 3, 4, 5, 0, 1]);
});
