import { expect, test } from "vitest";
import { example, fortran, listed } from "../compiler/compile.fixture.ts";

const shift = "do j = 2, n; do i = 1, n; b(i, j) = a(i, j - 1); end do; end do";
const excerpt = (lines: string[], first: string, count: number) => lines.slice(lines.indexOf(first)).slice(0, count);

test("a shift is a send to one neighbour and a receive from the other, and its loop has the rank's own bounds", () => {
  const lines = listed(fortran(shift), { passes: ["vectorize"] });
  expect(lines).toContain("! lo(p) = 4*p + 1;  hi(p) = lo(p) + 3");
  const expected = [
    "if (me < 3) send a(1:16, hi(me)) to me + 1",
    "if (me > 0) receive a(1:16, lo(me) - 1) from me - 1",
    "do j = max(2, lo(me)), hi(me)",
  ];
  expect(excerpt(lines, expected[0], 3)).toEqual(expected);
});

test("at the baseline a rank makes one more trip, in which it only sends", () => {
  const expected = [
    "do j = max(2, lo(me)), min(16, hi(me) + 1)",
    "do i = 1, 16",
    "if (me == owner(j - 1)) send a(i, j - 1) to owner(j)",
    "if (me == owner(j)) receive a(i, j - 1) from owner(j - 1)",
    "if (me == owner(j)) b(i, j) = a(i, j - 1)",
  ];
  expect(excerpt(listed(fortran(shift), { passes: [] }), expected[0], 5)).toEqual(expected);
});

test("coalesced references are listed as their union, and aggregated arrays side by side", () => {
  expect(listed(example("blur.f90"), { passes: ["vectorize", "coalesce"] })).toContain(
    "if (me < 3) send a(1:64, hi(me)) to me + 1",
  );
  expect(listed(example("fields.f"), { passes: ["vectorize", "aggregate"] })).toContain(
    "if (me > 0) send h(1:64, lo(me)), u(1:64, lo(me)), v(1:64, lo(me)) to me - 1",
  );
});

test("a pipeline receives a strip's edge, computes the strip and sends its own edge", () => {
  const lines = listed(fortran("do j = 2, n; do i = 1, n; a(i, j) = a(i, j - 1); end do; end do"), {
    passes: ["pipeline"],
    strip: 5,
  });
  expect(excerpt(lines, "do i_strip = 1, 16, 5", 8)).toEqual([
    "do i_strip = 1, 16, 5",
    "if (me > 0) receive a(i_strip:min(16, i_strip + 4), lo(me) - 1) from me - 1",
    "do j = max(2, lo(me)), hi(me)",
    "do i = i_strip, min(16, i_strip + 4)",
    "a(i, j) = a(i, j - 1)",
    "end do",
    "end do",
    "if (me < 3) send a(i_strip:min(16, i_strip + 4), hi(me)) to me + 1",
  ]);
});

test.each([
  ["CYCLIC", ["do j = next(2, me), 16, 4"]],
  ["CYCLIC(2)", ["do j_block = lo(me), 16, 8", "do j = max(2, j_block), min(16, j_block + 1)"]],
])("under %s a loop steps through the rank's own indices", (format, expected) => {
  const lines = listed(fortran(shift, `DISTRIBUTE (*, ${format}) :: a, b, c; DISTRIBUTE (${format}) :: x, y`), {
    passes: ["vectorize"],
  });
  expect(lines).toEqual(expect.arrayContaining(expected));
});

test("a transpose is an exchange with each other rank", () => {
  expect(listed(example("flip.f90"), { passes: ["vectorize"] })).toContain(
    "send a(lo(q):hi(q), lo(me):hi(me)) to each q",
  );
});

test("a reduction starts from zero on the other ranks and ends in an allreduce, and output is quoted", () => {
  const lines = listed(fortran("s = 5; do j = 1, n; s = s + x(j); end do; print *, s"), { passes: [] });
  expect(lines).toEqual(expect.arrayContaining(["if (me > 0) s = 0", "s = allreduce(sum, s)", "print *, s"]));
});

test("a C program is listed in C", () => {
  expect(listed(example("product.c"), { passes: ["vectorize"] })).toContain("for (i = lo1(me); i <= hi1(me); i++) {");
});
