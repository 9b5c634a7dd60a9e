import { expect, test } from "vitest";
import { checked, example, fortran, FREE_NETWORK, said, sized, timed } from "../compile.fixture.ts";

// n is 16, so on 8 ranks each has 2 columns.
const routed = (body: string, algorithms = {}, options = {}, directives?: string) =>
  checked(fortran(body, directives), { procs: 8, passes: ["vectorize", "collectives"], algorithms, ...options });
const both = (statement: string) => `do j = 1, n; do i = 1, n; ${statement}; end do; end do`;

test("one column for everyone is a broadcast, whose tree takes log p message times", () => {
  const machine = { machine: "textbook", network: "ideal", parameters: { alpha: 1, beta: 0, flop: 0 } };
  const run = routed(both("b(i, j) = a(i, 5)"), { broadcast: "mst" }, machine);
  expect(said(run, "collectives", true)).toContain("a broadcast among all ranks, by the mst algorithm");
  expect([run.traffic, run.trace.time]).toEqual([[7, 7 * 16], 3]);
});

test("on a grid it is a broadcast along each row", () => {
  const run = routed(both("b(i, j) = a(i, 5)"), {}, { grid: [2, 4] }, "DISTRIBUTE (BLOCK, BLOCK) :: a, b, c");
  expect(said(run, "collectives", true)).toContain("a broadcast among groups of 4 ranks");
  expect(run.traffic).toEqual([2 * 3, 2 * 3 * 8]);
});

test.each([
  ["an allgather by exchange", both("b(i, j) = x(i)"), { allgather: "exchange" }, [8 * 3, 8 * 14]],
  ["an allgather by buckets", both("b(i, j) = x(i)"), { allgather: "bucket" }, [8 * 7, 8 * 14]],
  ["a pairwise transpose", both("b(i, j) = a(j, i)"), { alltoall: "pairwise" }, [8 * 7, 8 * 7 * 4]],
  ["a transpose by Bruck's algorithm", both("b(i, j) = a(j, i)"), { alltoall: "bruck" }, [8 * 3, 8 * 3 * 4 * 4]],
  [
    "a reduce-scatter by halving",
    both("y(i) = y(i) + a(i, j) * x(j)"),
    { "reduce-scatter": "exchange" },
    [8 * 3, 8 * 14],
  ],
  ["a reduce along a tree", "do j = 1, n; y(3) = y(3) + x(j); end do", { reduce: "mst" }, [7, 7]],
  ["an allreduce up and down a tree", "s = sum(x); y = s", { allreduce: "mst" }, [14, 14]],
])("%s sends what its formula says", (_, body, algorithms, traffic) => {
  expect(routed(body, algorithms).traffic).toEqual(traffic);
});

test.each([3, 5, 6, 7])("on %i ranks every algorithm delivers what the program reads", (procs) => {
  const body = [both("b(i, j) = a(i, 5) + x(i)"), both("c(i, j) = b(j, i)"), both("y(i) = y(i) + c(i, j)")].join("\n");
  const outputs = [
    { broadcast: "scatter-allgather", allgather: "bruck", alltoall: "bruck", "reduce-scatter": "circulant" },
    { broadcast: "chain:3", allgather: "mst", alltoall: "scattered", "reduce-scatter": "exchange" },
    { broadcast: "mpich", allgather: "mpich", alltoall: "mpich", "reduce-scatter": "bucket" },
  ].map((algorithms) => routed(body, algorithms, { procs }).output);
  expect(new Set(outputs)).toEqual(new Set([checked(fortran(body), { procs: 1 }).output]));
});

test("sums into a vector that every rank keeps reach every rank", () => {
  const directives = "DISTRIBUTE (*, BLOCK) :: a, b, c; DISTRIBUTE y(*); DISTRIBUTE x(BLOCK)";
  // A reduce and a broadcast of the whole vector.
  expect(routed(both("y(i) = y(i) + a(i, j)"), { reduce: "mst", broadcast: "mst" }, {}, directives).traffic).toEqual([
    14,
    14 * 16,
  ]);
});

test("work stays with its target where the loop reads the sums that it makes", () => {
  const run = routed(both("y(i) = y(i) + a(i, j) * y(j)"));
  expect(said(run, "reduction", true)).toBe("");
  expect(said(run, "collectives", false)).toContain("y(j) on line 7 may touch it before the j loop has ended");
});

test.each([4, 6, 7])("a running total on %i ranks is a scan", (procs) => {
  for (const body of [
    "s = 10; do j = 1, n; s = s + x(j); y(j) = s; end do",
    "y(1) = 11; do j = 2, n; y(j) = y(j - 1) + x(j); end do",
  ]) {
    const run = routed(`${body}; print *, nint(y(7)), nint(y(n))`, {}, { procs });
    expect(said(run, "reduction", true)).toContain("is a scan");
    expect(run.output).toMatch(/^ +38 +146\n/);
  }
});

test("a scan lets the ranks work at once", () => {
  expect(checked(example("prefix.f90"), { ...FREE_NETWORK, procs: 8 }).speedup).toBeGreaterThan(6);
});

test("a matrix stays put and its partial sums move", () => {
  // 4 steps, in each of which 8 ranks hand on 7/8 of a vector of 64.
  expect(
    checked(example("power.f90"), { ...sized({ n: 64 }), procs: 8, machine: "textbook", parameters: { alpha: 0 } })
      .traffic[1],
  ).toBe(4 * 8 * 56);
});

test("an algorithm that doesn't exist is refused with those that do", () => {
  expect(() => timed(fortran(both("b(i, j) = a(i, 5)")), { algorithms: { broadcast: "shout" } })).toThrow(
    /no broadcast algorithm "shout".*mst/,
  );
});
