import { expect, test } from "vitest";
import { checked, example, fortran, FREE_NETWORK, said, sized, timed } from "../compile.fixture.ts";

// n is 16 and each of 4 ranks has 4 columns, so there are 3 cuts.
const pipelined = (body: string, directives?: string, options = {}) =>
  checked(fortran(body, directives), { passes: ["vectorize", "pipeline"], strip: 4, ...options });
const TILES = "DISTRIBUTE (BLOCK, BLOCK) :: a, b, c";

test.each([
  ["a forward sweep", "do j = 2, n; do i = 1, n; a(i, j) = a(i, j) + a(i, j - 1); end do; end do", 1],
  ["a backward sweep", "do j = n - 1, 1, -1; do i = n, 1, -1; a(i, j) = a(i, j) + a(i, j + 1); end do; end do", 1],
  ["a sweep along the inner loop", "do i = 1, n; do j = 2, n; a(i, j) = a(i, j) + a(i, j - 1); end do; end do", 1],
  [
    "a sweep in each of 3 steps",
    "do t = 1, 3; do j = 2, n; do i = 1, n; a(i, j) = a(i, j - 1) / 2; end do; end do; end do",
    3,
  ],
  [
    "sweeps there and back in one loop",
    "do i = 1, n; do j = 2, n; a(i, j) = a(i, j - 1) + 1; end do; do j = n - 1, 1, -1; a(i, j) = a(i, j + 1) * a(i, j); end do; end do",
    2,
  ],
  [
    "a sweep with a coefficient for each column",
    "do j = 2, n; u = 1 / x(j); do i = 1, n; a(i, j) = a(i, j - 1) * u; end do; end do",
    1,
  ],
  ["a recurrence in a scalar", "do i = 1, n; u = 0; do j = 1, n; u = u / 2 + a(i, j); b(i, j) = u; end do; end do", 1],
])("%s sends 4 strips of 4 across each cut", (_, body, sweeps) => {
  expect(pipelined(body).traffic).toEqual([sweeps * 3 * 4, sweeps * 3 * 16]);
});

test("with free messages, a pipeline of s strips on p ranks takes s + p - 1 stages", () => {
  const sweep =
    "!$pragma scop\ndo j = 2, n; do i = 1, n; a(i, j) = a(i, j) + a(i, j - 1); end do; end do\n!$pragma endscop";
  const run = pipelined(sweep, undefined, { ...FREE_NETWORK, parameters: { ...FREE_NETWORK.parameters, flop: 1 } });
  // A stage is 4 × 4 additions, but the first rank's has one column less.
  expect(run.trace.time).toBe(3 * 4 + (4 + 2) * 16);
});

test("it works without vectorization", () => {
  expect(
    pipelined("do j = 2, n; do i = 1, n; a(i, j) = a(i, j - 1); end do; end do", undefined, { passes: ["pipeline"] })
      .traffic,
  ).toEqual([12, 48]);
});

test("nine-point Gauss-Seidel is skewed, and gains from it", () => {
  const options = { ...FREE_NETWORK, layouts: ["a(*,BLOCK)"], strip: 2 };
  const [serial, skewed] = [["vectorize"], ["vectorize", "pipeline"]].map((passes) =>
    checked(example("seidel.f90"), { ...options, passes }),
  );
  expect(said(skewed, "pipeline", true)).toContain("skewed by 1 for each j");
  // Unskewed, a rank and its neighbour take turns, so at most half of the 4 ranks work at once.
  expect(serial.speedup).toBeLessThan(2);
  expect(skewed.speedup).toBeGreaterThan(2);
});

test("a wavefront on a grid is piped along both axes", () => {
  const run = pipelined("do j = 2, n; do i = 2, n; a(i, j) = a(i - 1, j) + a(i, j - 1); end do; end do", TILES);
  expect(said(run, "pipeline", true)).toContain("The recurrence along j and i runs as a pipeline");
  expect(run.traffic[1]).toBe(2 * 15);
});

test("a residual summed in the sweep is still verified", () => {
  const run = pipelined(
    "s = 0; do j = 2, n; do i = 2, n; a(i, j) = (a(i - 1, j) + a(i, j - 1)) / 3; s = s + a(i, j); end do; end do; c = s",
  );
  expect(said(run, "pipeline", true)).toContain("strips of 4");
});

test.each([
  [
    "a dependence against the strips",
    "do j = 2, n; do i = 1, n; a(i, j) = a(i, j - 1) + a(n + 1 - i, j - 1); end do; end do",
    undefined,
    "a(17 - i, j - 1) on line 7 reads what a(i, j) on line 7 writes",
  ],
  ["a single loop", "do j = 2, n; x(j) = x(j - 1) / 2 + 1; end do", undefined, "no other loop"],
  [
    "cyclic columns",
    "do j = 2, n; do i = 1, n; a(i, j) = a(i, j - 1); end do; end do",
    "DISTRIBUTE (*, CYCLIC) :: a, b, c",
    "as it does under BLOCK",
  ],
  [
    "output in the nest",
    "do j = 2, n; do i = 1, n; a(i, j) = a(i, j - 1); print *, i; end do; end do",
    undefined,
    "cannot be pipelined",
  ],
  [
    "a scalar that is read afterwards",
    "do j = 2, n; do i = 1, n; u = a(i, j - 1); a(i, j) = u; end do; end do; a(1, n) = u",
    undefined,
    "cannot be pipelined",
  ],
])("%s is not pipelined, with the reason", (_, body, directives, reason) => {
  const run = pipelined(body, directives);
  expect(said(run, "pipeline", true)).not.toContain("runs as a pipeline");
  expect(said(run, "pipeline", false)).toContain(reason);
});

test.each(["ipsc2", "ipsc860", "cm5", "cm2", "paragon", "bgl", "cluster", "textbook"])(
  "on %s the strip is within a twentieth of the best simulated one",
  (machine) => {
    const time = (strip: number | null) =>
      timed(example("wavefront.f90"), { ...sized({ n: 128, steps: 2 }), procs: 8, machine, strip }).trace.time;
    expect(time(null) / Math.min(...[1, 2, 3, 5, 8, 12, 16, 20, 26, 32, 43, 64, 127].map(time))).toBeLessThan(1.05);
  },
);
