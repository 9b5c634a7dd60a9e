import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { EXAMPLES } from "./examples.ts";
import { runScenario, verifyScenario } from "./run-scenario.ts";
import { configurationOf, SIDES } from "./sides.ts";
import { complete } from "./work.ts";

const FOLDER = new URL("examples/", import.meta.url);
const nameOf = ({ scenario }) => scenario.shared.files[0].name;

/** Sums on several ranks are in another order than gfortran's, so the last digits of a number may differ. */
function rounded(output: string) {
  return output.replace(/\d\.\d+e[+-]\d+/gi, (number) => Number(number).toPrecision(10));
}

test("every program in the folder is an example", () => {
  const programs = readdirSync(FOLDER).filter((name) => !name.endsWith(".out"));
  expect(new Set(EXAMPLES.map(nameOf))).toEqual(new Set(programs));
});

// Each .out file is what gfortran 12 or gcc 12 prints.
describe.each(EXAMPLES)("$title", (example) => {
  const expected = readFileSync(new URL(nameOf(example).replace(/\.\w+$/, ".out"), FOLDER), "utf8");

  test.each(SIDES)("%s, it is verified and prints what the native compiler's program does", (side) => {
    const { verified, failure, output } = complete(verifyScenario(configurationOf(example.scenario, side)));
    expect({ verified, failure, output: rounded(output) }).toEqual({ verified: true, output: rounded(expected) });
  });

  test("it has messages to show, and a result that can leave a worker", () => {
    const run = complete(runScenario(configurationOf(example.scenario, "after")));
    expect(structuredClone(run).trace.messages.count).toBeGreaterThan(0);
  });
});
