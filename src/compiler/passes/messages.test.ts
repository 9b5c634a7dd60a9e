import { describe, expect, test } from "vitest";
import { checked, example, fortran, said, sized } from "../compile.fixture.ts";

// n is 16 and each of 4 ranks has 4 columns, so there are 3 cuts.
const nest = (statement: string) => `do j = 2, n - 1; do i = 2, n - 1; ${statement}; end do; end do`;

describe("vectorization", () => {
  const vectorized = (body: string) => checked(fortran(body), { passes: ["vectorize"] });

  test("data that the time loop never writes is sent once", () => {
    expect(vectorized(`do t = 1, 5; ${nest("b(i, j) = b(i, j) + a(i, j - 1)")}; end do`).traffic).toEqual([3, 3 * 14]);
  });

  test("data that each step writes is sent in each step, and the remark points at the write", () => {
    const run = vectorized(`do t = 1, 5\n${nest("b(i, j) = a(i, j - 1)")}\n${nest("a(i, j) = b(i, j)")}\nend do`);
    expect(run.traffic).toEqual([15, 15 * 14]);
    expect(said(run, "vectorize", true)).toContain(
      "stays inside the t loop: it reads what a(i, j) on line 9 writes in an earlier trip",
    );
    expect(run.remarks.find(({ pass }) => pass === "vectorize")!.related![0].line).toBe(9);
  });

  test("a read of values that are only overwritten later leaves the nest", () => {
    expect(said(vectorized(nest("a(i, j) = a(i, j + 1)")), "vectorize", true)).toContain("before the j and i loops");
  });

  test("a recurrence along the inner loop keeps its elements apart", () => {
    const run = vectorized("do i = 1, n; do j = 2, n; a(i, j) = a(i, j - 1); end do; end do");
    expect(run.traffic).toEqual([48, 48]);
    expect(said(run, "vectorize", false)).toContain("stays inside the j loop");
  });

  test("writes to even columns do not hold back reads of odd ones", () => {
    expect(vectorized("do i = 1, n; do j = 3, n, 2; a(i, j) = a(i, j - 1); end do; end do").traffic).toEqual([3, 48]);
  });

  test("a test on the indices narrows the section", () => {
    expect(vectorized(nest("if (i > 10) b(i, j) = a(i, j - 1)")).traffic).toEqual([3, 3 * 5]);
  });

  test("a periodic subscript adds one message round the end", () => {
    expect(vectorized("do j = 1, n; do i = 1, n; b(i, j) = a(i, mod(j, n) + 1); end do; end do").traffic).toEqual([
      4, 64,
    ]);
  });
});

describe("the three passes switch independently", () => {
  const text = fortran(nest("c(i, j) = a(i, j - 1) + a(i, j - 1) * a(i + 1, j - 1) + b(i, j - 1)"));
  // Each of the 3 cuts is crossed by 14 trips, which read 4 elements, 3 of them distinct. a's two columns unite to 15.
  test.each([
    [[], 168, 168],
    [["coalesce"], 84, 126],
    [["aggregate"], 42, 168],
    [["coalesce", "aggregate"], 42, 126],
    [["vectorize"], 12, 168],
    [["vectorize", "coalesce"], 6, 87],
    [["vectorize", "aggregate"], 3, 168],
    [["vectorize", "coalesce", "aggregate"], 3, 87],
  ])("%j sends %i messages of %i elements in all", (passes, messages, elements) => {
    expect(checked(text, { passes }).traffic).toEqual([messages, elements]);
  });
});

describe("coalescing", () => {
  const coalesced = (body: string) => checked(fortran(body), { passes: ["vectorize", "coalesce"] });

  test("two nests that read the same edge share its message", () => {
    expect(coalesced(`${nest("b(i, j) = a(i, j - 1)")}\n${nest("c(i, j) = a(i, j - 1)")}`).traffic).toEqual([3, 42]);
  });

  test("a write between two reads keeps their messages apart", () => {
    const run = coalesced(
      [nest("b(i, j) = a(i, j - 1)"), nest("a(i, j) = 0"), nest("c(i, j) = a(i, j - 1)")].join("\n"),
    );
    expect(run.traffic).toEqual([6, 84]);
    expect(said(run, "coalesce", false)).toContain("it reads what a(i, j) on line 8 writes first");
  });
});

describe("overlap", () => {
  const [plain, overlapped] = [["vectorize"], ["vectorize", "overlap"]];
  const slowWire = {
    machine: "textbook",
    network: "ideal",
    parameters: { ports: "all", alpha: 1e-4, beta: 0, flop: 1e-5 },
  } as const;
  const saved = (text: string, options = {}) =>
    checked(text, { ...slowWire, ...options, passes: plain }).trace.time -
    checked(text, { ...slowWire, ...options, passes: overlapped }).trace.time;

  test("a message hides wholly behind the interior", () => {
    expect(saved(fortran("do j = 2, n; do i = 1, n; b(i, j) = a(i, j - 1); end do; end do"))).toBeCloseTo(1e-4, 9);
  });

  test("a message hides wholly behind an earlier nest that leaves its data alone", () => {
    const text = fortran("c = 2\ndo j = 2, n; do i = 1, n; b(i, j) = a(n + 1 - i, n + 1 - j); end do; end do");
    expect(said(checked(text, { passes: overlapped }), "overlap", true)).toContain("sent before line 7");
    expect(saved(text, { procs: 2 })).toBeCloseTo(1e-4, 9);
  });

  test("tiles are split along both axes with the same work and messages", () => {
    const [before, after] = [plain, overlapped].map((passes) =>
      checked(example("jacobi.f90"), { ...sized({ n: 20 }), procs: 6, passes }),
    );
    expect(said(after, "overlap", true)).toContain("interior");
    expect([after.traffic, after.serialTime]).toEqual([before.traffic, before.serialTime]);
  });

  test("a nest that updates in place keeps its order, and says why", () => {
    const run = checked(fortran(nest("a(i, j) = a(i, j + 1)")), { passes: overlapped });
    expect(said(run, "overlap", false)).toContain("a(i, j) on line 7 overwrites what a(i, j + 1) on line 7 reads");
  });
});
