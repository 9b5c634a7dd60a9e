import { expect, test } from "vitest";
import { collectiveHoldings, listAlgorithms, runCollective, verifyCollective } from "./collective-run.ts";
import { collectiveScenarioOf, studyScenarioOf } from "./collective-scenario.ts";
import { linkTo, openLink } from "./link.ts";
import { complete } from "./work.ts";

const configured = (given: object) => collectiveScenarioOf({ machine: "textbook", ...given }).shared;

test("a run is plain data, with the time of each round", () => {
  const configuration = configured({ operation: "broadcast", algorithm: "mst", procs: 8, root: 5, bytes: 10_000 });
  const run = structuredClone(complete(runCollective(configuration)));
  expect([...run.rounds.start, ...run.rounds.end]).toEqual(
    [0, 1, 2, 1, 2, 3].map((rounds) => expect.closeTo(rounds * 200e-6, 12)),
  );
  expect(run.trace.messages.source[0]).toBe(5);
  expect([run.model.value, run.lowerBound.value]).toEqual([expect.closeTo(600e-6, 12), expect.closeTo(300e-6, 12)]);
  expect(complete(verifyCollective(configuration))).toEqual({ verified: true, failure: null });
  expect(structuredClone(complete(collectiveHoldings({ configuration, round: 2 }))).messages).toHaveLength(2);
});

test("Gray placement makes a shift along both axes of a grid one hop", () => {
  const hops = (placement: string) => [
    ...complete(runCollective(configured({ operation: "shift", grid: [4, 4], placement }))).trace.totals.messagesByHops,
  ];
  expect(hops("gray")).toEqual([0, 32, 0, 0, 0]);
  expect(hops("binary")).toEqual([0, 16, 16, 0, 0]);
});

test("an all-to-all that fills a torus has a share of peak, and others have none", () => {
  const run = (topology: string, procs?: number) =>
    complete(runCollective(configured({ operation: "alltoall", algorithm: "pairwise", bytes: 1000, topology, procs })));
  const { peakFraction, trace } = run("torus:8x2");
  expect(peakFraction).toBeCloseTo((16 * (8 / 8) * 10e-6) / trace.time, 12);
  expect([run("torus:8x2", 15).peakFraction, run("hypercube").peakFraction]).toEqual([null, null]);
});

test("the list says what an algorithm lacks", () => {
  const { algorithms } = complete(listAlgorithms(configured({ operation: "allreduce" })));
  expect(algorithms.filter(({ lacks }) => lacks).map(({ name, lacks }) => `${name}: ${lacks}`)).toEqual([
    "swing: a torus, not a hypercube",
    "swing-whole: a torus, not a hypercube",
  ]);
});

test("links restore two algorithms side by side, and a study", async () => {
  for (const scenario of [
    collectiveScenarioOf({ root: 3, grid: [2, 4] }, { algorithm: "mpich" }),
    studyScenarioOf({ study: "fft", points: 512 }),
  ]) {
    expect(await openLink(linkTo(scenario, "https://example.org/"))).toEqual(scenario);
  }
});
