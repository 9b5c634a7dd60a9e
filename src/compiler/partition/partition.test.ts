import { expect, test } from "vitest";
import { checked, fortran, FREE_NETWORK, said, timed } from "../compile.fixture.ts";

// Unless a test says otherwise, n is 16 and each of 4 ranks has 4 columns, so there are 3 cuts.
const baseline = { passes: [] };

test("a reference that lies with its target costs nothing", () => {
  expect(
    checked(fortran("do j = 1, n; do i = 2, n; b(i, j) = a(i - 1, j) + x(j); end do; end do"), baseline).traffic,
  ).toEqual([0, 0]);
});

test("at the baseline each remote element of each reference is a message", () => {
  const text = fortran("do j = 2, n; do i = 1, n; b(i, j) = a(i, j - 1) * a(i, j - 1); end do; end do");
  expect(checked(text, baseline).traffic).toEqual([2 * 3 * 16, 2 * 3 * 16]);
});

test.each([
  // Blocks of 3 leave the last rank one column: 4 cuts are crossed by 2 columns, and the last by one.
  [6, 9],
  // Blocks of 1 are narrower than the halo, so all 14 columns are remote. Ranks beyond the 16th have nothing.
  [16, 14],
  [23, 14],
  [1, 0],
])("on %i ranks a shift by two fetches %i columns", (procs, columns) => {
  const text = fortran("do j = 3, n; do i = 1, n; b(i, j) = a(i, j - 2); end do; end do");
  expect(checked(text, { procs, passes: ["vectorize"] }).traffic[1]).toBe(16 * columns);
});

test("a scalar is computed only by the rank that uses it", () => {
  const run = checked(
    fortran("do j = 1, n; u = x(j) * 2; do i = 1, n; b(i, j) = u * a(i, j); end do; end do"),
    baseline,
  );
  expect([run.traffic, run.speedup]).toEqual([[0, 0], 4]);
});

test("a work array that each trip fills first is private", () => {
  const run = checked(
    fortran(
      "do j = 1, n; w(1) = a(1, j); do i = 2, n; w(i) = w(i - 1) + a(i, j); end do; do i = 1, n; b(i, j) = w(n + 1 - i); end do; end do",
    ),
    baseline,
  );
  expect([run.traffic, run.speedup]).toEqual([[0, 0], 4]);
  expect(said(run, "layout", true)).toContain("w is a work array");
});

test("an array that carries values from one trip to the next is not private", () => {
  const run = checked(
    fortran("w = 0\ndo j = 1, n; do i = 1, n; w(i) = w(i) + a(i, j); b(i, j) = w(i); end do; end do"),
    baseline,
  );
  expect(said(run, "layout", true)).not.toContain("work array");
});

test.each([
  // Recursive doubling: log₂ p rounds of p messages, and two more messages for each rank beyond a power of two.
  [4, 8],
  [6, 12],
  [8, 24],
])("a sum on %i ranks is one allreduce of %i messages", (procs, messages) => {
  const run = checked(fortran("s = 100; do j = 1, n; s = s + x(j); end do; print *, nint(s)"), { ...baseline, procs });
  expect(run.traffic).toEqual([messages, messages]);
  expect(run.output).toMatch(/^ +236\n/);
});

test("a maximum comes with its first place", () => {
  const text = fortran(
    "s = -1; do j = 1, n; if (a(1, j) > s) then; s = a(1, j); k = j; end if; end do; print *, nint(s), k",
  );
  const run = checked(text, baseline);
  // mod(3 + 5j, 7) is 6 at j = 2, 9 and 16.
  expect(run.output).toMatch(/^ +6 +2\n/);
  expect(run.traffic[0]).toBe(8);
});

test("a sum whose running value is used is no reduction", () => {
  const run = checked(fortran("s = 0; do j = 1, n; s = 0.5d0 * s + x(j); y(j) = s; end do"), baseline);
  expect(said(run, "reduction", true)).toBe("");
  expect(said(run, "partition", false)).toContain("s carries a value from trip to trip");
});

test("a test on a rank's own data stays with that rank", () => {
  const text = fortran("do j = 2, n; if (x(j) > 6) y(j) = x(j - 1); end do");
  expect(checked(text, baseline).traffic).toEqual([3, 3]);
});

test("a subscript that only the run knows is resolved then, and explained", () => {
  const text = fortran(
    "do i = 1, n; next(i) = n + 1 - i; end do; do i = 1, n; y(i) = x(next(i)); end do",
    "DISTRIBUTE (BLOCK) :: x, y; DISTRIBUTE next(*); DISTRIBUTE (*, BLOCK) :: a, b, c",
  );
  const run = checked(text, { passes: ["vectorize"] });
  expect(run.traffic).toEqual([16, 16]);
  expect(said(run, "partition", true)).toContain("Only the run knows who owns x(next(i))");
});

test("a vector aligned with every column is read without messages", () => {
  const text = fortran(
    "do j = 1, n; do i = 1, n; b(i, j) = y(i); end do; end do",
    "DISTRIBUTE (BLOCK, BLOCK) :: a, b, c; ALIGN y(i) WITH a(i, *)",
  );
  expect(checked(text, baseline).traffic).toEqual([0, 0]);
});

test("a quadrature with no arrays is shared out", () => {
  const text = "real(8) :: s; s = 0; do i = 1, 4000; s = s + 1 / (1d0 + i); end do; print *, s; end";
  expect(checked(text, FREE_NETWORK).speedup).toBeGreaterThan(3.99);
});

test("only the marked region is measured", () => {
  const shift = "do j = 2, n; y(j) = x(j - 1); end do";
  expect(checked(fortran(`${shift}\n!$pragma scop\n${shift}\n!$pragma endscop\n${shift}`), baseline).traffic).toEqual([
    3, 3,
  ]);
});

test.each([
  [{ grid: [3, 3] }, "a 3x3 grid has 9 ranks, but the run has 4"],
  [{ layouts: ["z(BLOCK)"] }, "there is no array z"],
  [{ layouts: ["a(BLOCK)"] }, "a has 2 dimensions, but its layout names 1"],
])("%j is refused", (options, message) => {
  expect(() => timed(fortran(""), options)).toThrow(message);
});

test("a subscript past the end is refused even when no values are computed", () => {
  expect(() => timed(fortran("do j = 1, n; y(j) = x(j + 1); end do"))).toThrow(
    /7:21: error\[out-of-bounds\]: index 17 is outside x/,
  );
});

test("a subscript that a test keeps in bounds is not refused", () => {
  expect(checked(fortran("do j = 1, n; if (j < n) y(j) = x(j + 1); end do"), baseline).traffic).toEqual([3, 3]);
});
