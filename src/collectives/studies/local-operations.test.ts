import { expect, test } from "vitest";
import { localOperations } from "./local-operations.ts";

const resultsFor = (shape: number[], registers: number, wordCycles = 1, loopCycles = 0) =>
  Object.fromEntries(
    localOperations(shape, { registers, wordCycles, loopCycles }).map((result) => [result.kernel, result]),
  );

test("long kernels reach 1/3, 1/2, r/(r + 1) and ab/(a + b) of peak", () => {
  const results = resultsFor([60_000, 60_000, 60_000], 7);
  const peaks = ["axpy", "dot product", "matrix-vector", "matrix product"].map(
    (kernel) => results[kernel].peakFraction,
  );
  // Seven registers hold five results of a matrix-vector product, or a 1 × 3 block of a matrix product.
  expect(peaks).toEqual([1 / 3, 1 / 2, 5 / 6, 3 / 4].map((peak) => expect.closeTo(peak, 4)));
  expect(resultsFor([600, 600, 600], 11)["matrix product"].peakFraction).toBe(1);
});

test("a slower memory path needs a larger block to reach peak", () => {
  expect(
    [32, 128].map((registers) => resultsFor([2520, 2520, 2520], registers, 4)["matrix product"].peakFraction),
  ).toEqual([expect.closeTo(20 / 9 / 4, 2), 1]);
});

test("the counts are those of running the blocked loops, ragged edges included", () => {
  const [P, Q, R] = [13, 7, 11];
  const {
    block: [a, b],
    ...counted
  } = resultsFor([P, Q, R], 20, 3, 5)["matrix product"];
  expect(a * b + a + b).toBeLessThanOrEqual(20);
  const run = { multiplyAdds: 0, loads: 0, stores: 0, loops: 0 };
  for (let row = 0; row < P; row += a) {
    for (let column = 0; column < R; column += b, run.loops++) {
      const [rows, columns] = [Math.min(a, P - row), Math.min(b, R - column)];
      for (let inner = 0; inner < Q; inner++) {
        run.loads += rows + columns;
        run.multiplyAdds += rows * columns;
      }
      run.stores += rows * columns;
    }
  }
  expect(counted).toMatchObject({
    ...run,
    cycles: Math.max(run.multiplyAdds, 3 * (run.loads + run.stores)) + 5 * run.loops,
  });
});
