import { describe, expect, test } from "vitest";
import { EXAMPLES } from "../../scenario/examples.ts";
import { PASS_NAMES } from "../../scenario/passes.ts";
import { checked, example, fortran, FREE_NETWORK, said, sized, timed } from "../compile.fixture.ts";

const gallery = EXAMPLES.map(({ title, scenario: { shared } }) => ({
  title,
  text: shared.files[0].text,
  options: shared,
}));

test("over the examples, the median error of the estimate is under 10%", () => {
  const errors = gallery
    .map(({ text, options }) => timed(text, options))
    .map(({ estimate, trace }) => Math.abs(estimate!.time / trace.time - 1));
  expect(errors.toSorted((a, b) => a - b)[errors.length >> 1]).toBeLessThan(0.1);
});

test("an estimate says when it had to guess how often a loop runs", () => {
  expect(["plate.c", "jacobi.f90"].map((name) => timed(example(name)).estimate!.guessed)).toEqual([true, false]);
});

test.each(gallery)(
  "$title is at most a twentieth slower with all passes than with any one off",
  ({ text, options }) => {
    const { trace, remarks } = timed(text, options);
    // A pass that changed nothing cannot have slowed the run.
    const active = PASS_NAMES.filter(
      (name) => name !== "vectorize" && remarks.some(({ pass, applied }) => pass === name && applied),
    );
    const times = active.map((name) => timed(text, { ...options, without: [name] }).trace.time);
    expect(trace.time / Math.min(trace.time, ...times)).toBeLessThan(1.05);
  },
);

describe("layouts", () => {
  test.each([
    ["shallow.f90", "ipsc860"],
    ["sor.f90", "cm5"],
    ["multiply.f90", "ipsc2"],
    ["adi.f90", "paragon"],
  ])("that of %s on the %s is within a twentieth of the best of all candidates in simulation", (name, machine) => {
    const options = { procs: 8, machine };
    const chosen = timed(example(name), options);
    const times = chosen.candidates.map(
      (other) => timed(example(name), { ...options, candidate: other.name }).trace.time,
    );
    expect(new Set(times).size).toBeGreaterThan(1);
    expect(chosen.trace.time / Math.min(...times)).toBeLessThan(1.05);
  });

  test("an array that is read transposed is laid out transposed", () => {
    const run = checked(
      "real(8) :: a(32, 32), b(32, 32); a = 1; do t = 1, 3; do j = 1, 32; do i = 1, 32; b(i, j) = a(j, i); end do; end do; a = transpose(b); end do; end",
    );
    expect(run.traffic).toEqual([0, 0]);
  });

  test("an array with a border shares its blocks with one without", () => {
    const run = checked("real(8) :: u(0:65), v(64); u = 1; do t = 1, 3; v = u(1:64); u(1:64) = 2 * v; end do; end", {
      procs: 16,
    });
    expect(run.traffic).toEqual([0, 0]);
  });

  test("a solver that works on a copy of each column leaves the columns whole", () => {
    const solve =
      "w = a(:, j); do k = 2, 64; w(k) = w(k) / (4 - w(k - 1)) + w(k - 1); end do; do k = 63, 1, -1; w(k) = w(k) - w(k + 1); end do; a(:, j) = w";
    const run = checked(
      `real(8) :: a(64, 64), w(64); a = 1; do j = 1, 64\n${solve.replaceAll("; ", "\n")}\nend do; end`,
    );
    expect([run.traffic, run.speedup.toFixed(2)]).toEqual([[0, 0], "4.00"]);
  });

  test("triangular work is dealt out cyclically", () => {
    const run = checked(
      "real(8) :: a(64, 64); do j = 1, 64; do i = 1, j; a(i, j) = i + j; end do; end do; end",
      FREE_NETWORK,
    );
    expect(run.candidates[0].name).toContain("CYCLIC");
    expect(run.speedup).toBeGreaterThan(3.8);
  });

  test("directives and options win", () => {
    const layoutOf = (run) => run.arrays.find(({ name }) => name === "a").layout.text;
    expect(layoutOf(timed(fortran("b = a", "DISTRIBUTE a(CYCLIC, *)")))).toBe("(CYCLIC, *)");
    expect(layoutOf(timed(fortran("b = a", "DISTRIBUTE a(CYCLIC, *)"), { layouts: ["A(BLOCK,*)"] }))).toBe(
      "(BLOCK, *)",
    );
  });

  test("both sides of a comparison get the same one", () => {
    const [before, after] = [[], "all" as const].map((passes) => timed(example("sor.f90"), { passes }).arrays);
    expect(before).toEqual(after);
  });

  test("a candidate that is gone gives way to the fastest, with a remark", () => {
    expect(said(timed(example("sor.f90"), { candidate: "nothing" }), "layout", false)).toContain(
      "is not among this program's layouts",
    );
  });
});

describe("ADI", () => {
  const strips = { procs: 8, layouts: ["x(*,BLOCK)", "c(*,BLOCK)"], machine: "textbook", network: "ideal" } as const;
  const [piped, transposed] = [
    ["vectorize", "pipeline"],
    ["vectorize", "aggregate", "collectives", "redistribute"],
  ];

  test.each([
    ["transposes where start-ups are dear and bytes are cheap", { alpha: 1e-3, beta: 1e-10 }, true],
    ["pipelines where bytes are dear", { alpha: 1e-6, beta: 1e-7 }, false],
  ])("%s, as the simulation says it should", (_, parameters, transposes) => {
    const options = { ...strips, ...sized({ n: 64 }), parameters };
    const [pipeline, transposition] = [piped, transposed].map(
      (passes) => checked(example("adi.f90"), { ...options, passes }).trace.time,
    );
    const run = checked(example("adi.f90"), options);
    expect(transposition < pipeline).toBe(transposes);
    expect(said(run, "redistribute", transposes)).toContain(transposes ? "transposed layout of x" : "would not pay");
    expect(run.trace.time / Math.min(pipeline, transposition)).toBeLessThan(1.05);
  });
});
