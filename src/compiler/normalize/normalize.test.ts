import { describe, expect, test } from "vitest";
import { extentOf } from "../../ir/array.ts";
import { read } from "../../ir/expression.ts";
import { Printer } from "../../ir/print.ts";
import { allStatements, childrenOf } from "../../ir/statement.ts";
import { parse } from "../../language/parse.ts";
import { createSystem } from "../../runtime/library/system.ts";
import { runSerial } from "../../runtime/serial.ts";
import { normalize } from "./normalize.ts";
import { partsOf } from "./statements.ts";

function normalized(name, text, inputs) {
  const system = () => createSystem({ arguments: [], standardInput: "", files: [], seed: 1, ...inputs });
  const { program, remarks } = normalize(parse([{ name, text }], { defines: {} }).unit, system());
  const printer = new Printer(program.language);
  const show = (expression) => printer.expression(expression);
  const statements = allStatements(program.body);
  const elements = statements.flatMap(partsOf).filter(({ kind }) => kind === "element");
  const lines = statements.map((statement) => {
    const { kind, target, value, index, first, last } = statement;
    if (kind === "assign") return `${show(target)} = ${show(value)}`;
    return kind === "loop" ? `for ${show(read(index))} = ${show(first)}, ${show(last)}` : kind;
  });
  const shapes = Object.fromEntries(elements.map(({ array }) => [array.name, array.dimensions.map(extentOf)]));
  const numbers = () => runSerial(program, system()).output.trim().split(/\s+/).map(Number);
  return { program, statements, elements, lines, shapes, numbers, remarks: remarks.map(({ message }) => message) };
}

const HEADERS = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n";
const c = (main, rest = "", inputs = {}) =>
  normalized("a.c", `${HEADERS}${rest}\nint main(int argc, char **argv) {\n${main}\n}`, inputs);
const fortran = (text, inputs = {}) => normalized("a.f90", text.replaceAll(/; /g, "\n"), inputs);

describe("sizes", () => {
  test("come from a loop over the arguments", () => {
    const main = `int n = 4;
      for (int i = 1; i < argc; i++) if (!strcmp(argv[i], "-n")) n = atoi(argv[++i]);
      double *a = malloc(n * sizeof *a); for (int i = 0; i < n; i++) a[i] = i;`;
    expect(c(main, "", { arguments: ["-v", "-n", "9"] }).lines).toEqual(["for i = 0, 8", "a[i] = i"]);
  });

  test("come from input, which the run reads again", () => {
    const text = "real, allocatable :: a(:); read *, n; allocate(a(n)); read *, a; print *, sum(a); end";
    const { shapes, numbers } = fortran(text, { standardInput: "3\n1 2 4\n" });
    expect([shapes, numbers()]).toEqual([{ a: [3] }, [7]]);
  });

  test("come from input that follows an array", () => {
    const text = `real a(2, 3); real, allocatable :: b(:); read *, ((a(i, j), i = 1, 2), j = 1, 3); read *, n
      allocate(b(n)); b = a(2, 3); print *, sum(b); end`;
    const { shapes, numbers } = fortran(text, { standardInput: "1 2 3 4 5 6\n7\n" });
    expect([shapes.b, numbers()]).toEqual([[7], [42]]);
  });

  test("come through an allocated structure and through reals", () => {
    const main =
      "G *g = malloc(sizeof *g); g->h = 0.125; g->n = 1 / g->h; g->u = malloc(g->n * 8); g->u[g->n - 1] = 1;";
    expect(c(main, "typedef struct { double h, *u; int n; } G;").shapes).toEqual({ "g.u": [8] });
  });

  test("that double in a loop give an array for each trip", () => {
    const { elements, numbers, remarks } = c(
      `for (int n = 2; n <= 8; n *= 2) { int *a = malloc(n * 4); a[n - 1] = n; printf("%d ", a[n - 1]); free(a); }`,
    );
    expect(elements.map(({ array }) => extentOf(array.dimensions[0]))).toEqual(expect.arrayContaining([2, 4, 8]));
    expect(numbers()).toEqual([2, 4, 8]);
    expect(remarks).toEqual([expect.stringMatching(/decides the size of a/)]);
  });

  test("that a short loop tries in turn give a matrix for each", () => {
    const { elements } = c(`for (int n = 4; n <= 8; n += 4) { double *a = malloc(n * n * 8);
      for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) a[i * n + j] = 1; }`);
    expect(elements.map(({ array }) => array.dimensions.map(extentOf).join())).toEqual(["4,4", "8,8"]);
  });

  test("that follow a loop's index give one array of the largest", () => {
    const { shapes, numbers } = fortran(
      "do k = 1, 20; call s(k); end do; end; subroutine s(k); real w(k, k); w = 1; print *, sum(w); end",
    );
    expect([shapes, numbers()]).toEqual([{ w: [20, 20] }, Array.from({ length: 20 }, (_, k) => (k + 1) ** 2)]);
  });

  test("that are counted have room for every trip of the count, with a remark", () => {
    const { shapes, numbers, remarks } = fortran(`real a(40); real, allocatable :: b(:); a = 1; a(3:9) = 0
      allocate(b(count(a > 0))); b = 2; print *, size(b), sum(b); end`);
    expect([shapes.b, numbers()]).toEqual([[40], [33, 66]]);
    expect(remarks).toEqual([expect.stringMatching(/size of b is not fixed/)]);
  });

  test("that depend on data are refused by name", () => {
    const main =
      "static int s[99]; for (int i = 0; i < 99; i++) s[i] = i; int *a = malloc(s[7]); a[0] = 1; a[s[0]] = 2;";
    expect(() => c(main)).toThrow(/a.c:6:\d+: .*only a run can tell the size of a/);
  });
});

describe("calls", () => {
  test("have locals of their own, and share static ones", () => {
    const { statements, numbers } = c(
      `double a[9] = {1, 2}; printf("%g ", f(a)); printf("%g", f(a));`,
      "double f(double *a) { static int calls; double t = a[calls++]; return t * t; }",
    );
    const copies = statements.filter(({ target }) => target?.variable?.name === "t");
    expect([new Set(copies.map(({ target }) => target.variable)).size, numbers()]).toEqual([2, [1, 4]]);
  });

  test("of a function for each element leave a plain stencil", () => {
    const main = "for (int i = 1; i < 8; i++) b[i] = mean(a, i);";
    const rest = "double a[9], b[9]; double mean(double *u, int k) { return (u[k - 1] + u[k + 1]) / 2; }";
    expect(c(main, rest).lines).toEqual(["for i = 1, 7", "b[i] = (a[i - 1] + a[i + 1]) / 2.0"]);
  });

  test("may recur to a known depth, but to no other", () => {
    const rest = "int a[99]; int f(int n) { return n < 2 ? 1 : n * f(n - 1); }";
    expect(c(`printf("%d", f(5));`, rest).numbers()).toEqual([120]);
    expect(() => c(`printf("%d", f(a[rand() % 99]));`, rest)).toThrow(/calls of f go more than 100 deep/);
  });

  test("keep an element's place when its subscript changes", () => {
    const text = `integer a(20); a = 0; do k = 1, 3; i = k; call s(a(i), i); end do; print *, a(1:4); end
      subroutine s(m, i); i = i + 1; m = i; end`;
    expect(fortran(text).numbers()).toEqual([2, 3, 4, 0]);
  });

  test("see a column, a row and a plane as subscripts of the array", () => {
    const text = `real a(5, 6), b(5, 6, 4); do j = 1, 6; call s(a(1, j), 5); end do; call s(a(2, :), 6); call p(b(1, 1, 3)); end
      subroutine s(x, n); real x(n); do i = 1, n; x(i) = 1; end do; end
      subroutine p(y); real y(0:4, *); y(4, 2) = 2; end`;
    expect(fortran(text).lines).toEqual(expect.arrayContaining(["a(i, j) = 1.0", "a(2, i) = 1.0", "b(5, 2, 3) = 2.0"]));
  });

  test("may pass on an element of a section as the start of an array", () => {
    const text = `integer a(4, 3); a = 0; call s(a(2:3, :)); print *, a(:, 1:2); end
      subroutine s(m); integer m(2, 3); call t(m(2, 1)); end
      subroutine t(k); integer k(2); k = 1; end`;
    expect(fortran(text).numbers()).toEqual([0, 0, 1, 0, 0, 1, 0, 0]);
  });

  test("get a copy of a section that cannot take their shape", () => {
    const text = `integer a(4, 5); a = 0; call s(a(2:3, 1:5:2)); print *, a(2:3, :); end
      subroutine s(m); integer m(6); do i = 1, 6; m(i) = m(i) + i; end do; end`;
    expect(fortran(text).numbers()).toEqual([1, 2, 0, 0, 3, 4, 0, 0, 5, 6]);
  });
});

describe("folding", () => {
  test("neither raises nor hides a division by zero", () => {
    const rest = "int a[99], zero;";
    expect(c(`if (a[5]) a[1] = 1 / zero; printf("7");`, rest).numbers()).toEqual([7]);
    expect(() => c("int unused = 0 * (1 / zero);", rest).numbers()).toThrow(/division by zero/);
  });

  test("keeps work whose result is never printed", () => {
    const { lines } = c(
      "int n = 0; double s = 0; for (int i = 0; i < 99; i++) { s += a[i]; if (a[i] > 0) n++; }",
      "double a[99];",
    );
    expect(lines).toEqual(expect.arrayContaining(["s = s + a[i]", "n = n + 1"]));
  });

  test("leaves text as it is", () => {
    expect(fortran('character(6) s; s = "12"; print *, s; end').numbers()).toEqual([12]);
  });
});

describe("loops", () => {
  test.each([
    ["for (i = 2; i < 9; i++) a[i] = 1;", "for i = 2, 8"],
    ["for (i = 8; 0 <= i; i -= 2) a[i] = 1;", "for i = 8, 0"],
    ["for (size_t k = 1; k + 1 < 9; ++k) a[k] = 1;", "for k = 1, 7"],
    ["for (i = 0; i < 9 && i != 5; i++) a[i] = 1;", "for i = 0, 4"],
    ["i = 9; while (i--) a[i] = 1;", "for i = 8, 0"],
    ["i = 0; do a[i] = 1; while (++i < 9);", "for i = 0, 8"],
    ["i = 0; top: a[i] = 1; i++; if (i <= 8) goto top;", "for i = 0, 8"],
    ["for (double *p = a; p < a + 9; p++) *p = 1;", "for p_offset = 0, 8"],
  ])("%s is counted", (main, header) => {
    const { lines } = c(main, "double a[9]; int i;");
    expect([lines[0], lines.length]).toEqual([header, 2]);
  });

  test.each([
    "for (i = 0; i < 9; i++) if (a[i] > 0) i++;",
    "for (i = 0; i < n; i++) if (a[i] > 0) n--;",
    "for (i = 0; i < a[0]; i++) a[i] = 1;",
  ])("%s is not", (main) => {
    expect(c(main, "int a[99], i, n = 9;").lines).toContain("repeat");
  });

  test("a jump to the end of a trip becomes a branch", () => {
    const { lines } = fortran("real a(9); do 10 i = 1, 9; if (a(i) > 0) goto 10; a(i) = 1; 10 continue; end");
    expect(lines).toEqual(["for i = 1, 9", "if", "a(i) = 1.0"]);
  });
});

describe("subscripts", () => {
  test("held in scalars are spelled out", () => {
    const { lines } = c(
      "for (int i = 0; i < 9; i++) { int ip = i + 1; if (ip > 8) ip = 0; b[i] = a[ip]; }",
      "double a[9], b[9];",
    );
    expect(lines).toEqual(["for i = 0, 8", "b[i] = a[i + 1 > 8 ? 0 : i + 1]"]);
  });

  test.each([
    ["a[i * 6 + j] = 1;", "a[i][j] = 1.0"],
    ["a[k++] = 1;", "a[i][j] = 1.0"],
    ["if (j > 0) a[i * 6 + j - 1] = 1;", "a[i][j - 1] = 1.0"],
    ["a[i * 6 + (j + 1) % 6] = 1;", "a[i][(j + 1) % 6] = 1.0"],
    ["((double (*)[6])a)[i][j] = 1;", "a[i][j] = 1.0"],
    ["if (i < 4) a[i * 6 + j + 1] = a[0];", "a[6 * i + j + 1] = a[0]"],
  ])("%s in a flat array is %s", (statement, line) => {
    const main = `double *a = malloc(30 * 8); int k = 0; for (int i = 0; i < 5; i++) for (int j = 0; j < 6; j++) ${statement}`;
    expect(c(main).lines.at(-1)).toBe(line);
  });

  test("a flat loop over whole rows becomes a nest", () => {
    const { lines } = c("memcpy(b, a, sizeof a);", "double a[5][6], b[5][6];");
    expect(lines).toEqual(["for k_row = 0, 4", "for k_column = 0, 5", "b[k_row][k_column] = a[k_row][k_column]"]);
  });

  test("past the end of a row of its own are still out of bounds", () => {
    const main =
      "int **a = malloc(40); for (int i = 0; i < 5; i++) a[i] = malloc(24); for (int j = 0; j <= 6; j++) a[1][j] = 1;";
    expect(() => c(main).numbers()).toThrow(/index 6 is outside dimension 2 of a/);
  });
});

describe("row pointers", () => {
  test.each([
    "for (i = 0; i < 5; i++) { a[i] = malloc(6 * 8); if (!a[i]) exit(1); }",
    "double *d = malloc(30 * 8); for (i = 0; i < 5; i++) a[i] = d + 6 * i;",
    "a[0] = malloc(30 * 8); for (i = 1; i < 5; i++) a[i] = a[i - 1] + 6;",
    "a[0] = malloc(31 * 8); a[0] += 1; for (i = 1; i < 5; i++) a[i] = a[0] + 6 * i;",
  ])("from %s make a matrix", (rows) => {
    const { lines, shapes } = c(
      `int i; double **a = calloc(5, 8); ${rows} for (i = 0; i < 5; i++) for (int j = 0; j < 6; j++) a[i][j] = 1;`,
    );
    expect([lines, shapes]).toEqual([["for i = 0, 4", "for j = 0, 5", "a[i][j] = 1.0"], { a: [5, 6] }]);
  });

  test.each([
    "a[0] = (double *)(a + 5); for (i = 1; i < 5; i++) a[i] = a[i - 1] + 6;",
    "for (i = 0; i < 5; i++) a[i] = (double *)(a + 5) + 6 * i;",
    "void **v = (void **)a; v[0] = v + 5; for (i = 1; i < 5; i++) v[i] = (char *)v[i - 1] + 6 * sizeof(double);",
  ])("may share an allocation with their rows: %s", (rows) => {
    const { lines, shapes } = c(`int i; double **a = malloc(5 * 8 + 30 * 8); ${rows}
      for (i = 0; i < 5; i++) for (int j = 0; j < 6; j++) a[i][j] = 1;`);
    expect([lines.at(-1), shapes]).toEqual(["a[i][j] = 1.0", { a: [5, 6] }]);
  });

  test("move by bytes after a cast to char", () => {
    const main = (bytes) => `double a[4] = {1, 2, 3, 4}; printf("%g", *(double *)((char *)a + ${bytes}));`;
    expect(c(main(16)).numbers()).toEqual([3]);
    expect(() => c(main(12))).toThrow(/may point between the elements of a/);
  });

  test("may lead into their own table", () => {
    const main = `void **x = malloc(99 * 8); for (int i = 0; i < 99; i++) x[i] = x + i / 2; printf("%d", (int)((void **)x[9] - x));`;
    expect(c(main).numbers()).toEqual([4]);
  });

  test("that share an allocation with their rows may be swapped", () => {
    const rest = `int **rows(void) { int **a = malloc(20 * 8 + 20 * 6 * 4);
      for (int i = 0; i < 20; i++) a[i] = (int *)(a + 20) + 6 * i; return a; }`;
    const main = `int **u = rows(), **v = rows(), **s; for (int t = 0; t < 9; t++) {
      for (int i = 0; i < 20; i++) for (int j = 0; j < 6; j++) v[i][j] = u[i][j]; s = u; u = v; v = s; }`;
    expect(c(main, rest).shapes).toEqual({ u_v: [2, 20, 6] });
  });

  test("are null until they are set, where they start as zero", () => {
    const main = `G *g = calloc(1, sizeof *g); static int *rows[5];
      for (int i = 0; i < 4; i++) { printf("%d %d ", !g->u, !rows[i / 2]); g->u = rows[i / 2] = a; }`;
    expect(c(main, "typedef struct { int *u; } G; int a[9];").numbers()).toEqual([1, 1, 0, 0, 0, 1, 0, 0]);
  });

  test("that are exchanged are looked up, with a remark", () => {
    const { numbers, remarks } =
      c(`int **a = malloc(40); for (int i = 0; i < 5; i++) { a[i] = malloc(24); a[i][2] = i; }
      int *t = a[1]; a[1] = a[4]; a[4] = t; for (int i = 0; i < 5; i++) printf("%d ", a[i][2]);`);
    expect(numbers()).toEqual([0, 4, 2, 3, 1]);
    expect(remarks[0]).toMatch(/follow no fixed rule/);
  });
});

describe("time planes", () => {
  const steps = (change) => `for (int t = 0; t < 9; t++) { for (int i = 1; i < 9; i++) v[i] = u[i - 1]; ${change} }`;

  test("of swapped pointers are picked by one toggle", () => {
    const { lines } = c(`double *u = calloc(9, 8), *v = calloc(9, 8), *s; ${steps("s = u; u = v; v = s;")}`);
    expect(lines.slice(3)).toEqual(["u_v[1 - u_plane][i] = u_v[u_plane][i - 1]", "u_plane = 1 - u_plane"]);
  });

  test("that rotate are too", () => {
    const { lines } = c(
      `double *u = a, *v = b, *w = d, *s; ${steps("s = u; u = v; v = w; w = s;")}`,
      "double a[9], b[9], d[9];",
    );
    expect(lines).toContainEqual(expect.stringMatching(/^\w+\[\((\w+) \+ 1\) % \d\]\[i\] = \w+\[\1\]\[i - 1\]$/));
  });

  test("named old and new stay related", () => {
    const { lines } = fortran(`real u(9, 2); integer old; old = 1; new = 2; do k = 1, 9
      u(:, new) = u(:, old); m = old; old = new; new = m; end do; end`);
    expect(lines).toContainEqual(
      expect.stringMatching(/u\(i1, 3 - old\) = u\(i1, old\)|u\(i1, new\) = u\(i1, 3 - new\)/),
    );
  });

  test("may be allocated anew in each step", () => {
    const main = `int *u = calloc(20, 4); for (int t = 0; t < 5; t++) { int *v = calloc(20, 4);
      for (int i = 1; i < 20; i++) v[i] += u[i - 1] + 1; free(u); u = v; } printf("%d %d", u[3], u[19]);`;
    expect(c(main).numbers()).toEqual([3, 5]);
  });
});

test("an array that is redistributed in a loop is back in place for the next trip", () => {
  const { statements, numbers } = fortran(`real a(8, 8); !hpf$ dynamic a; !hpf$ distribute a(block, *); a = 1
    do k = 1, 3; a = a + 1; !hpf$ redistribute a(*, block); a = 2 * a; end do; print *, a(2, 7); end`);
  const formats = ({ array }) => array.mapping.template.map(({ format }) => format.kind).join();
  const moves = statements.filter((statement) => statement.moves).map(({ target }) => formats(target));
  expect([moves, numbers()]).toEqual([["collapsed,block", "block,collapsed"], [22]]);
});

test("a dummy argument with a mapping of its own moves there for the call", () => {
  const { statements, numbers } = fortran(`real a(40); !hpf$ distribute a(block); a = 1; call s(a); print *, a(7); end
    subroutine s(x); real x(40); !hpf$ distribute x(cyclic); x = x + 1; end`);
  const targets = statements.flatMap(({ target }) => target?.array?.mapping.template[0].format.kind ?? []);
  expect([targets, numbers()]).toEqual([["block", "cyclic", "cyclic", "block"], [2]]);
});

test("a directive that cannot apply is passed over with its reason", () => {
  const { remarks } = fortran(`real a(40); do k = 2, 30; call s(a(2:21), k); end do; end
    subroutine s(x, k); real x(20), w(k); !hpf$ distribute x(cyclic); !hpf$ distribute w(block); w = x(1); end`);
  expect(remarks.join()).toMatch(/only a part of a.*the size of w is not fixed/);
});

test("a directive for row pointers applies to the matrix that they make", () => {
  const { elements } = c(`double **a = malloc(5 * 8); for (int i = 0; i < 5; i++) a[i] = malloc(6 * 8);
    #pragma hpf distribute a(*, cyclic)
    for (int i = 0; i < 5; i++) for (int j = 0; j < 6; j++) a[i][j] = 1;`);
  const axes = elements[0].array.mapping.template.map(({ upper, format }) => `${upper} ${format.kind}`);
  expect(axes).toEqual(["4 collapsed", "5 cyclic"]);
});

test("a program that nests too deep or expands too far is refused", () => {
  const cases = Array.from({ length: 600 }, (_, k) => `case ${k}: a[0] = ${k}; break;`).join("\n");
  expect(() => c(`switch (a[1]) { ${cases} }`, "int a[99];")).toThrow(/nests more than 500/);
  expect(() => c("f(40);", "int f(int n) { return n < 2 ? n : f(n - 1) + f(n - 2); }")).toThrow(
    /limit of 150000 steps/,
  );
}, 60_000);

test("no statement or element stands twice", () => {
  const { program, statements, elements } = c(
    "for (unsigned i = 9; i--;) { a[i] += 2; f(&a[i]); f(&a[i]); }",
    "double a[9]; void f(double *x) { *x = *x * *x; }",
  );
  expect(program.body.flatMap(childrenOf)).toHaveLength(3);
  expect([new Set(statements).size, new Set(elements).size]).toEqual([statements.length, 8]);
});
