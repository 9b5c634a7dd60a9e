import { expect, test } from "vitest";
import { mpiSource } from "../../scenario/mpi-source.ts";
import { scenarioOf } from "../../scenario/program-scenario.ts";
import { complete } from "../../scenario/work.ts";
import { Names } from "./names.ts";
import { comment, quoted } from "./syntax.ts";

const exported = (lines: string[], procs = 4): string =>
  complete(mpiSource(scenarioOf({ files: [{ name: "p.f90", text: [...lines, "end"].join("\n") }], procs }).shared));

const reading = (subscript: string, format = "BLOCK"): string[] => [
  "real(8) :: a(400), b(400)",
  `!HPF$ DISTRIBUTE (${format}) :: a, b`,
  "do i = 1, 400; a(i) = i; end do",
  `do i = 3, 398; b(i) = a(${subscript}); end do`,
  "print *, b(9)",
];

test("a rank keeps its block and a halo as wide as the references reach", () => {
  expect(exported(reading("i - 2"))).toContain("a_local[102]");
  expect(exported(reading("i + 1"), 8)).toContain("a_local[51]");
});

test("what is read from far away does not widen the halo", () => {
  expect(exported(reading("401 - i"))).toContain("a_local[100]");
});

test("under CYCLIC a rank keeps only its own elements", () => {
  expect(exported(reading("i", "CYCLIC(5)"))).toContain("a_local[100]");
});

test("a program gets only the support that it uses", () => {
  const source = exported(["print *, 'hello'"]);
  expect(source).toContain("static void write_text");
  for (const unused of ["MPI_Isend", "write_real", "read_item"]) expect(source).not.toContain(unused);
});

test("a string that C cannot hold is refused by name", () => {
  expect(() => exported(["print *, 'a' // char(0)"])).toThrow("null character cannot be exported");
});

test("text cannot leave its string or comment", () => {
  expect(quoted('"\\\n??/é1')).toBe('"\\"\\\\\\n?\\?/\\303\\2511"');
  expect(comment("*/ x\\\n/*")).toBe("/* * / x__/ * */");
});

test("names that C or the support code has are changed, and no two things share one", () => {
  const names = new Names();
  const wanted = ["a", "a", "double", "rank", "EOF", "MPI_Send", "p%x", "_"];
  expect(wanted.map((name) => names.of({ name })).join(" ")).toBe("a a_2 double_2 rank_2 my_EOF my_MPI_Send p_x value");
});
