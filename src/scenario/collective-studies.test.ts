import { expect, test } from "vitest";
import { studyScenarioOf } from "./collective-scenario.ts";
import { runLocalStudy, runStudy, traceStudy, verifyStudy } from "./collective-studies.ts";
import { complete } from "./work.ts";

const configured = (given: object) => studyScenarioOf({ machine: "textbook", ...given }).shared;

test.each([
  [[1024, 16, 256], "C", "8x2"],
  [[1024, 1024, 16], "A", "4x4"],
  [[16, 1024, 4096], "B", "2x8"],
])("for %j the best choice keeps the largest matrix, %s, in place on a grid shaped like it", (shape, inPlace, grid) => {
  const [best] = complete(runStudy(configured({ shape, parameters: { alpha: 1e-6 } })));
  expect(best.choices).toMatchObject({ "in place": inPlace, grid });
});

test("stored and forwarded, rings want Gray code and butterflies binary", () => {
  const timeOf = (study: string, name: string) =>
    complete(runStudy(configured({ study, machine: "cm2" }))).find((row) => row.name === name)?.simulated?.time ?? NaN;
  expect(timeOf("matrix", "4x4, C, consecutive, bucket, gray")).toBeLessThan(
    timeOf("matrix", "4x4, C, consecutive, bucket, binary"),
  );
  expect(timeOf("fft", "butterfly, cyclic, binary")).toBeLessThan(timeOf("fft", "butterfly, cyclic, gray"));
});

test("the best row is the one traced, and every row of a small study is verified", () => {
  const configuration = configured({ study: "fft", points: 256, procs: 8 });
  const rows = complete(runStudy(configuration));
  expect(complete(traceStudy(configuration)).trace.time).toBe(rows[0].simulated?.time);
  const { verified, checked } = complete(verifyStudy(configuration));
  expect([verified, checked.length]).toEqual([true, rows.length]);
});

test("an unknown design, and a product too large to compute, are refused", () => {
  expect(() => complete(traceStudy(configured({ design: "fastest" })))).toThrow(/no design "fastest"/);
  expect(() => complete(verifyStudy(configured({ shape: [8192, 8192, 8192] })))).toThrow(/too large/);
});

test("more registers never lower a kernel's share of peak", () => {
  const { byRegisters } = complete(runLocalStudy(configured({ study: "local" })));
  byRegisters.slice(1).forEach(({ peakFractions }, step) => {
    peakFractions.forEach((fraction, kernel) =>
      expect(fraction).toBeGreaterThanOrEqual(byRegisters[step].peakFractions[kernel]),
    );
  });
});
