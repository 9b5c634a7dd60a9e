import fc from "fast-check";
import { expect, test } from "vitest";
import { benchOf, everyAlgorithm, faultOf, planFor, withoutMessage } from "../scenario/collective.fixture.ts";
import { elementsIn, single } from "./blocks.ts";
import { BlockMemory, deliver } from "./deliver.ts";
import { roundsOf } from "./pattern.ts";
import { candidatesOf, planOf } from "./plan.ts";
import { divisorsOf } from "./tuning.ts";

const call = fc.record({
  ranks: fc.integer({ min: 1, max: 40 }),
  dimensions: fc.nat(5),
  root: fc.nat(),
  // Small sizes leave blocks empty, and odd ones have 1-byte elements.
  size: fc.nat(700),
  sizeForOtherRules: fc.constantFrom(0, 0, 2056, 12_296, 40_008, 524_296),
  ports: fc.constantFrom("one", "all"),
  choice: fc.nat(),
  distance: fc.integer({ min: -9, max: 9 }),
});

test.each(everyAlgorithm)(
  "$operation by $name delivers the right data for any p, root and size",
  ({ operation, algorithm, topology }) => {
    fc.assert(
      fc.property(call, ({ ranks, dimensions, root, size, sizeForOtherRules, ports, choice, distance }) => {
        const bytes = algorithm.name === "mpich" || algorithm.name === "mpich-1.2.5" ? sizeForOtherRules || size : size;
        const procs = algorithm.lacks ? 2 ** dimensions : ranks;
        const side = divisorsOf(procs)[choice % divisorsOf(procs).length];
        const grid = [side, procs / side];
        const { problem } = benchOf({
          operation,
          topology,
          grid,
          root: root % procs,
          bytes,
          distance,
          parameters: { ports },
        });
        const candidates = candidatesOf(algorithm, problem);
        const numbers =
          algorithm.tuning?.kind === "packets" ? [1 + (choice % 19)] : candidates[choice % candidates.length].numbers;
        expect(faultOf(planOf(operation, algorithm, problem, numbers))).toBeUndefined();
      }),
      { seed: 4, numRuns: 25 },
    );
  },
);

test.each(everyAlgorithm)(
  "$operation by $name fails when any one message is lost",
  ({ operation, name, algorithm, topology }) => {
    const procs = algorithm.lacks ? 4 : 6;
    const numbers = { packets: ":3", factors: `:2x${procs / 2}`, none: "" }[algorithm.tuning?.kind ?? "none"];
    const plan = planFor({ operation, algorithm: name + numbers, procs, topology, root: 1, bytes: 40 });
    let lost = 0;
    roundsOf(plan.pattern).forEach(({ step }, round) => {
      for (let source = 0; source < procs; source++) {
        for (const { peer } of step(source).sends) {
          // MPICH's scan also sends totals downward, and the last of those are never read.
          if (plan.pattern.buffers && peer < source) continue;
          const pattern = withoutMessage(plan.pattern, round, source, peer);
          expect(faultOf({ ...plan, pattern })).toMatch(/^Rank \d ends (without|with wrong values in) block/);
          lost++;
        }
      }
    });
    expect(lost).toBeGreaterThanOrEqual(procs - 1);
  },
);

test("a receive with no send, a send with no receive and a message of other blocks are each named", () => {
  const plan = planFor({ operation: "allgather", algorithm: "bucket", procs: 3 });
  const [phase] = plan.pattern.phases;
  const faultWith = (change: object) => {
    const step = (rank: number, round: number) => ({ ...phase.step(rank, round), ...(rank === 1 && change) });
    return faultOf({ ...plan, pattern: { ...plan.pattern, phases: [{ ...phase, step }] } });
  };
  expect(faultWith({ sends: [] })).toBe("In round 1, rank 2 waits for a message that rank 1 doesn't send.");
  expect(faultWith({ receives: [] })).toBe("In round 1, rank 1 doesn't receive the message from rank 0.");
  expect(faultWith({ sends: [{ peer: 2, blocks: single(0) }] })).toMatch(/rank 2 expects other blocks/);
});

test("a value that is added twice fails", () => {
  const plan = planFor({ operation: "allreduce", algorithm: "exchange", procs: 4 });
  const phases = [...plan.pattern.phases, ...plan.pattern.phases];
  expect(faultOf({ ...plan, pattern: { blocks: 1, phases } })).toBe("Rank 0 ends with wrong values in block 0.");
});

test.each([
  ["bruck", 7],
  ["scattered", 35],
  ["pairwise", 6],
  ["pairwise", 8],
  ["exchange", 8],
])("after an all-to-all by %s on %i ranks, each has one message from every rank", (algorithm, procs) => {
  const { pattern } = planFor({ operation: "alltoall", algorithm, procs });
  const ranks = [...Array(procs).keys()];
  const memory = new BlockMemory<number>(procs, () => NaN);
  memory.held.forEach((held, rank) => ranks.forEach((slot) => held.set(slot, rank)));
  for (const round of roundsOf(pattern)) deliver(procs, round, memory);
  for (const held of memory.held) expect([...held.values()].sort((a, b) => a - b)).toEqual(ranks);
});

test("a rank's share is the same size however many parts an algorithm cuts it into", () => {
  const { pattern, elements } = planFor({ operation: "allgather", algorithm: "rotated", procs: 8, bytes: 8 * 29 });
  const share = (rank: number) =>
    [0, 8, 16].reduce((sum, part) => sum + elementsIn(single(part + rank), elements, pattern.blocks), 0);
  expect([0, 4, 5, 7].map(share)).toEqual([4, 4, 3, 3]);
});

test("a check that would not fit in memory is refused at once", () => {
  expect(() => faultOf(planFor({ operation: "allgather", algorithm: "bruck", procs: 16_384 }))).toThrow(
    /past the limit/,
  );
});
