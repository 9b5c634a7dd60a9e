import { expect, test } from "vitest";
import { allStatements } from "../../ir/statement.ts";
import { parse } from "../parse.ts";
import { runFile } from "../run.fixture.ts";

const run = (body, options) => runFile("p.f90", `program p\n${body}\nend`, options);
const printed = (body, options) => run(body, options).output.trim().split(/\s+/).join(" ");

test.each([
  ["do i = 1,\nend do", "2:10: error[syntax]: expected an expression"],
  ["do i = 1, 3", "2:1: error[syntax]: this DO has no END DO"],
  ["if (i != 1) j = 2", "2:7: error[syntax]: ! starts a comment"],
  ["print *, “a”", "2:10: error[syntax]: “ is a typographic character"],
  ["i = \u200b1", "2:5: error[syntax]: there is an invisible character (U+200B)"],
  ["print *, 'a", "2:10: error[syntax]: this string has no closing quote"],
  ["implicit none\nx = 1", "3:1: error[undeclared]: x is not declared"],
  ["real a(3)\na(1, 2) = 0", "3:1: error[type]: a takes 1 subscript, not 2"],
  ["real a(3), b(4)\na = b", "3:5: error[type]: the two arrays differ in extent along dimension 1: 3 and 4"],
  ["real a(n)", "2:6: error[type]: n has no value where a is declared"],
  ["parameter (n = 1)\nn = 2", "3:1: error[type]: n is not a variable"],
  ["do i = 1, 3\ni = 2\nend do", "3:1: error[type]: i cannot be changed inside its own DO loop"],
  ["i = 3000000000", "2:5: error[type]: 3000000000 is too big for INTEGER(4)"],
  ["goto 5", "2:1: error[undeclared]: no statement has the label 5"],
  ["5 continue\n5 continue", "3:1: error[syntax]: two statements have the label 5"],
  ["call s(1)\nend\nsubroutine s(x)", "2:8: error[type]: the argument x of s is REAL(4), but this is INTEGER(4)"],
  ["x = f(1)\nend\nreal(8) function f(i)", "2:5: error[type]: f returns REAL(8), but here it is REAL(4)"],
  ["use grid", "2:5: error[missing-file]: the module grid is not in these files"],
  ["call solve(1)", "2:6: error[unsupported]: solve is not defined in these files"],
  ["complex z\nz = 1", "error[unsupported]: COMPLEX is not supported; keep"],
  ["type t\nreal x\nend type\ntype(t) a\na%y = 1", "6:1: error[undeclared]: a has no component y"],
  ["integer s(2)\nread (*, *, iostat=s) x", "3:20: error[type]: expected a scalar"],
  ["use mpi", "2:5: error[unsupported]: this program already passes messages"],
  ["equivalence (i, x)\ni = 1", "error[unsupported]: x (REAL(4)) shares storage with i (INTEGER(4))"],
  ["real a(3)\ni = 4\na(i) = 1", "4:1: error[out-of-bounds]: index 4 is outside a"],
  ["read *, n", "2:1: error[runtime]: the program reads more than its standard input holds"],
  ["open (9, file='in.dat', status='old')", "error[missing-file]: the program opens in.dat"],
  ["print '(i3)', 1.5", "2:1: error[runtime]: the format has I where the item is a REAL"],
  [`if (i == 0) then\n${"else if (i == 1) then\n".repeat(3000)}end if`, "error[limit]"],
])("fault %# is refused with its place and cause", (body, message) => expect(() => run(body)).toThrow(message));

test("each faulty line is reported, and none that only follows from it", () => {
  expect(() => run("do i = 1,\nif (x >) then\nend if\nend do\ny = (1")).toThrow(/^.*:2:.*\n.*:3:.*\n.*:6:.*$/);
  expect(() => run("implicit none\nx = 1\ny = x\nx = y")).toThrow(/^.*:3:.*\n.*:4:.*$/);
});

test("what is not supported does no harm where the program cannot reach it", () => {
  expect(printed("complex z\nparameter (n = 1)\nif (n > 1) z = 2\nif (n > 1) call plot(n)\nprint *, n")).toBe("1");
});

test("an assignment that is really a statement function gets a note", () => {
  expect(run("b(i) = 1").notes[0].message).toContain("b is not declared as an array");
});

test("a missing checker of an ALLOCATE's status is left out with a note", () => {
  const { output, notes } = run("real, allocatable :: a(:)\nallocate (a(2), stat=i); call check(i)\nprint *, size(a)");
  expect([output.trim(), notes[0].span.line]).toEqual(["2", 3]);
});

test("every PARAMETER but a kind is a size, and can be set in any case", () => {
  const body =
    "integer, parameter :: dp = kind(1d0), n = 4, m = n + 1\nreal(dp), parameter :: c = 1\nprint *, m, c == 0.1d0";
  const defines = { N: "9", c: "0.1" };
  expect(printed(body, { defines })).toBe("10 T");
  expect(run(body, { defines }).sizes).toMatchObject([
    { name: "n", value: 9, span: { line: 2, column: 39 } },
    { name: "m", value: 10 },
    { name: "c", value: 0.1 },
  ]);
  expect(() => run(body, { defines: { n: "2.5" } })).toThrow(
    /^error\[option\]: n is INTEGER\(4\), so it cannot be set to '2.5'$/,
  );
  expect(() => run(body, { defines: { constructor: "1" } })).toThrow(
    "no PARAMETER, macro or free name constructor; it has n, m, c",
  );
});

test("a size can come from the arguments, or from input after output has begun", () => {
  const body = `real, allocatable :: a(:, :); character(9) s
    iout = 6; write (iout, *) 'n?'; read *, n; call get_command_argument(1, s); read (s, *) m
    allocate (a(n, m)); a = 1; print *, nint(sum(a))`;
  expect(printed(body, { standardInput: "3\n", arguments: ["5"] })).toBe("n? 15");
});

test("names that every JavaScript object has are ordinary names", () => {
  expect(printed("integer constructor(2), valueof\nconstructor = 2; valueof = 3\nprint *, constructor * valueof")).toBe(
    "6 6",
  );
  expect(() => run("x = constructor(1)")).toThrow("constructor is neither an array nor a function");
});

test("the scop pragmas mark the measured region", () => {
  const { program } = run("real a(4)\na = 0\n!$pragma scop\na = 1\n!$pragma endscop\nprint *, a");
  expect(allStatements(program.body).filter(({ kind }) => kind === "measure")).toMatchObject([
    { on: true },
    { on: false },
  ]);
});

test("an element has the span of its reference, also across a continuation", () => {
  const { elements } = run("real a(4), b(4)\nb = 1\na(2:) = 2 * &\n  b(:3)\nprint *, a");
  expect(elements.map(({ span }) => span)).toContainEqual({
    file: "p.f90",
    line: 5,
    column: 3,
    endLine: 5,
    endColumn: 8,
  });
});

test("a file of comments is no program", () => {
  expect(() => parse([{ name: "p.f90", text: "! nothing" }])).toThrow("error[no-program]");
});
