import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { PRESET_NAMES } from "../machine/presets.ts";
import { benchOf, everyAlgorithm, planFor, timeFor } from "../scenario/collective.fixture.ts";
import { complete } from "../scenario/work.ts";
import { evaluate } from "./formula/formula.ts";
import { candidatesOf, lowerBoundOf, planOf } from "./plan.ts";

type Entry = (typeof everyAlgorithm)[number];

/** Simulated time over the formula's, on the textbook machine, for sizes that every cut divides. */
function ratios(
  { operation, algorithm, topology }: Entry,
  counts: number[],
  parameters: Record<string, string | number>,
) {
  return counts.flatMap((procs) =>
    // Below and above the sizes at which start-ups and bytes cost the same, and at which MPICH changes its rule.
    [192 * procs, 192 * 512 * procs].flatMap((bytes) => {
      const grid = operation === "shift" && procs === 16 ? [4, 4] : null;
      const bench = benchOf({ operation, topology, procs, grid, bytes, root: procs >> 1, parameters });
      const choices =
        algorithm.tuning?.kind === "packets"
          ? [[1], [2], [6]]
          : candidatesOf(algorithm, bench.problem).map(({ numbers }) => numbers);
      return choices.map((numbers) => {
        const plan = planOf(operation, algorithm, bench.problem, numbers);
        return complete(bench.time(plan)) / plan.modelTime;
      });
    }),
  );
}

function expectWithin(values: number[], least: number, most: number) {
  expect(Math.min(...values)).toBeGreaterThan(least - 1e-9);
  expect(Math.max(...values)).toBeLessThan(most + 1e-9);
}

const MANY_TREES = ["rotated", "nesbt", "pipelined-binomial", "double-tree"];
const FOR_ALL_PORTS = ["rotated", "nesbt", "pipelined-binomial", "pipelined", "swing", "swing-whole", "concurrent"];

/** A formula takes its rounds in lockstep, but in a tree's packets a rank sums one while the next is on its way. */
const overlapsSums = ({ operation, name }: Entry) => operation.includes("reduce") && MANY_TREES.includes(name);

describe("on the textbook machine", () => {
  test.each(everyAlgorithm)("the formula of $operation by $name is exact for a power of two", (entry) => {
    const machines = [{ ports: "one" }, ...(FOR_ALL_PORTS.includes(entry.name) ? [{ ports: "all" }] : [])];
    for (const ports of machines) {
      const measured = ratios(entry, [2, 4, 16], ports);
      if (!overlapsSums(entry)) expectWithin(measured, 1, 1);
      else expectWithin(measured, 0.75, 1.25);
    }
  });

  test.each(everyAlgorithm.filter(({ algorithm }) => !algorithm.lacks))(
    "the formula of $operation by $name is near for any p",
    (entry) => {
      expectWithin(ratios(entry, [3, 7, 12, 17, 31], {}), 2 / 3, 3 / 2);
    },
  );

  const [alpha, beta, gamma] = [1e-4, 1e-8, 1e-9];

  test.each([5, 13, 48])(
    "circulant reduce-scatter and the spanning tree's scatter are optimal on %i ranks",
    (procs) => {
      const [levels, moved] = [Math.ceil(Math.log2(procs)), 800 * (procs - 1)];
      const call = { procs, bytes: 800 * procs, root: procs - 1 };
      expect(timeFor({ ...call, operation: "reduce-scatter", algorithm: "circulant" })).toBeCloseTo(
        levels * alpha + moved * (beta + gamma),
        12,
      );
      expect(timeFor({ ...call, operation: "scatter", algorithm: "mst" })).toBeCloseTo(
        levels * alpha + moved * beta,
        12,
      );
    },
  );

  test("buckets over every dimension start as often as the dimensions are long", () => {
    const time = timeFor({ operation: "allgather", algorithm: "hybrid:5x3x4", procs: 60, bytes: 4800 });
    expect(time).toBeCloseTo((4 + 2 + 3) * alpha + 59 * 80 * beta, 12);
  });

  const [d, bytes] = [5, 2 ** 21];
  test.each([
    ["nesbt", "one", Math.sqrt(bytes * beta) + Math.sqrt(d * alpha)],
    ["nesbt", "all", Math.sqrt((bytes * beta) / d) + Math.sqrt(d * alpha)],
    ["pipelined-binomial", "all", Math.sqrt(bytes * beta) + Math.sqrt((d - 1) * alpha)],
  ])("%s with ports %s and its best packet size takes Johnsson's time, on real links", (algorithm, ports, root) => {
    const switching = "store-and-forward";
    const time = timeFor({
      operation: "broadcast",
      algorithm,
      procs: 2 ** d,
      root: 11,
      bytes,
      network: "links",
      parameters: { ports, switching },
    });
    expect(time / root ** 2).toBeCloseTo(1, 2);
  });

  test.each([
    ["shift", "gray", 1, 1],
    ["shift", "gray", 4, 2],
    ["shift", "binary", 1, 4],
    ["butterfly", "binary", 1, 4],
    ["butterfly", "gray", 1, 7],
  ] as const)(
    "stored and forwarded, a %s in %s code by %i is sent %i times over",
    (operation, placement, distance, transfers) => {
      const algorithm = operation === "shift" ? "sequential" : "exchange";
      const call = {
        operation,
        algorithm,
        placement,
        distance,
        bytes: 1000,
        parameters: { switching: "store-and-forward" },
      };
      expect(planFor(call).modelTime).toBeCloseTo(transfers * (alpha + 1000 * beta), 12);
      expect(timeFor(call)).toBeCloseTo(transfers * (alpha + 1000 * beta), 12);
    },
  );
});

test("no algorithm beats the lower bound, on any machine", () => {
  const call = fc.record({
    machine: fc.constantFrom(...PRESET_NAMES),
    topology: fc.constantFrom("hypercube", "torus", "mesh", "fat-tree"),
    network: fc.constantFrom("ideal" as const, "links" as const),
    placement: fc.constantFrom("binary" as const, "gray" as const, "random" as const),
    parameters: fc.record({ ports: fc.constantFrom("one", "all") }),
    procs: fc.constantFrom(1, 2, 3, 8, 11, 16),
    bytes: fc.constantFrom(0, 8, 100, 1000, 100_000),
  });
  fc.assert(
    fc.property(fc.constantFrom(...everyAlgorithm), call, ({ operation, algorithm }, given) => {
      const bench = benchOf({ operation, ...given });
      fc.pre(!algorithm.lacks?.(bench.problem));
      const plan = planOf(operation, algorithm, bench.problem, candidatesOf(algorithm, bench.problem)[0].numbers);
      expect(complete(bench.time(plan))).toBeGreaterThanOrEqual(
        evaluate(lowerBoundOf(operation, bench.problem)) * (1 - 1e-9),
      );
    }),
    { seed: 4, numRuns: 1500 },
  );
});

test("a formula takes α and β from the protocol that its messages use", () => {
  const startUp = (bytes: number) =>
    planFor({ operation: "allgather", algorithm: "bucket", machine: "ipsc2", bytes }).formula.symbols.α.value;
  expect([startUp(16 * 96), startUp(16 * 104)]).toEqual([expect.closeTo(360e-6, 9), expect.closeTo(710e-6, 9)]);
});

test.each([
  [
    { algorithm: "nesbt", topology: "torus" },
    /nesbt doesn't apply here: it needs a hypercube, not a torus\. These apply: auto, .*mst/,
  ],
  [
    { algorithm: "nesbt", procs: 12 },
    /needs a number of ranks that is a power of two, not 12\. These apply: (?!.*rotated)/,
  ],
  [{ algorithm: "constructor" }, /There is no broadcast algorithm "constructor"\. These apply: auto, /],
  [{ algorithm: "hybrid:4x5" }, /factors of 16/],
  [{ algorithm: "chain:0" }, /a number of packets from 1/],
  [{ algorithm: "chain:1e9" }, /a number of packets from 1/],
  [{ algorithm: "mst:2" }, /mst takes nothing after a colon/],
  [{ operation: "butterfly" as const, procs: 12 }, /No butterfly algorithm applies here: .* power of two/],
  [{ root: 16 }, /The root must be a rank from 0 to 15/],
  [{ grid: [3, 3], procs: 8 }, /A 3×3 grid has 9 ranks, not 8/],
  [{ algorithm: "scatter-allgather", procs: 100_000 }, /passes the limit/],
])("%o is refused with its cause", (given, message) => {
  expect(() => planFor({ operation: "broadcast", ...given })).toThrow(message);
});

test.each([
  ["broadcast", 7, 2 ** 20, "binomial"],
  ["broadcast", 8, 12_288, "binomial"],
  ["broadcast", 8, 12_289, "binomial scatter, doubling"],
  ["broadcast", 8, 524_288, "binomial scatter, doubling"],
  ["broadcast", 8, 524_289, "binomial scatter, ring"],
  ["broadcast", 9, 12_289, "binomial scatter, ring"],
  ["reduce", 16, 2048, "binomial"],
  ["reduce", 16, 2056, "exchange"],
  ["reduce", 512, 2056, "binomial"],
  ["allreduce", 2, 8, "exchange"],
  ["allreduce", 20, 120, "exchange"],
  ["allreduce", 20, 128, "halving-doubling"],
  ["reduce-scatter", 16, 524_280, "exchange"],
  ["reduce-scatter", 16, 524_288, "pairwise"],
  ["allgather", 16, 524_280, "exchange"],
  ["allgather", 16, 524_288, "bucket"],
  ["allgather", 12, 81_912, "bruck"],
  ["allgather", 12, 81_920, "bucket"],
  ["alltoall", 8, 256, "bruck"],
  ["alltoall", 7, 256, "scattered"],
  ["alltoall", 8, 32_768, "scattered"],
  ["alltoall", 8, 32_769, "pairwise"],
] as const)("MPICH 5 runs a %s on %i ranks and %i B by %s", (operation, procs, bytes, expected) => {
  const { algorithm, problem } = planFor({ operation, algorithm: "mpich", procs, bytes });
  expect(algorithm.uses?.(problem)).toBe(expected);
});
