import { expect, test } from "vitest";
import { EXAMPLES } from "./examples.ts";
import { runScenario, verifyScenario } from "./run-scenario.ts";
import { configurationOf } from "./sides.ts";
import { complete } from "./work.ts";

const flip = EXAMPLES.find(({ scenario }) => scenario.shared.files[0].name === "flip.f90").scenario;

const transposeBy = (alltoall: string, n: number) => ({
  ...configurationOf(flip, "after"),
  machine: "bgl",
  network: "packets" as const,
  topology: "torus:16x2x2",
  procs: 64,
  passes: "all" as const,
  defines: [{ name: "n", value: `${n}` }],
  algorithms: { alltoall },
});

test.each(["direct-adaptive", "direct-deterministic", "throttled", "two-phase", "virtual-mesh"])(
  "a transpose compiled with %s is verified",
  (name) => {
    expect(complete(verifyScenario(transposeBy(name, 64)))).toMatchObject({ verified: true });
  },
);

test("on a long torus a compiled transpose gains from two-phase, and takes it unasked", () => {
  const [direct, twoPhase, auto] = ["direct-adaptive", "two-phase", "auto"].map(
    (name) => complete(runScenario(transposeBy(name, 1024))).trace.time,
  );
  expect(twoPhase).toBeLessThan(0.95 * direct);
  expect(auto).toBe(twoPhase);
});
