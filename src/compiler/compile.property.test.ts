import fc from "fast-check";
import { expect, test } from "vitest";
import { scenarioOf } from "../scenario/program-scenario.ts";
import { PASS_NAMES } from "../scenario/passes.ts";
import { verifyScenario } from "../scenario/run-scenario.ts";
import { complete } from "../scenario/work.ts";
import { randomProgram } from "./random-program.fixture.ts";

// For a long run: PROGRAMS=20000 SEED=1 npx vitest run compile.property
const numRuns = Number(process.env.PROGRAMS ?? 200);
const seed = Number(process.env.SEED ?? 1994);

const passes = fc.oneof(fc.subarray([...PASS_NAMES]), fc.constant([...PASS_NAMES]), fc.constant("all" as const));
const procs = fc.constantFrom(2, 3, 4, 4, 5, 6, 8, 9, 17, 1);

test("any program, layout, number of ranks and set of passes gives the serial result", { timeout: 0 }, () => {
  const property = fc.property(randomProgram, fc.noBias(procs), fc.noBias(passes), (text, procs, passes) => {
    const { shared } = scenarioOf({ files: [{ name: "random.f90", text }], procs, passes });
    const { verified, failure } = complete(verifyScenario(shared));
    expect({ verified, failure }, text).toEqual({ verified: true });
  });
  fc.assert(property, { numRuns, seed, endOnFailure: true });
});
