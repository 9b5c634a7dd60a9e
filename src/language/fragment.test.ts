import { expect, test } from "vitest";
import { runFile } from "./run.fixture.ts";

const run = (text, options = {}) => runFile("main.c", text, options);

const shapesOf = ({ arrays }) =>
  Object.fromEntries(
    Object.values(arrays).map(({ name, dimensions }) => [
      name,
      dimensions.map(({ lower, upper }) => `${lower}:${upper}`).join(),
    ]),
  );

test("a bare nest's free names become sizes, and its arrays get one shape", () => {
  const nest =
    "for (t = 0; t < T; t++) for (i = 1; i < n - 1; i++) for (j = 0; j <= m; j++) b[i][j] = w * (a[i - 1][j] + a[i + 1][j]);";
  const result = run(nest, { defines: { n: "20", m: "40" } });
  expect(result.sizes.map(({ name, value }) => `${name}=${value}`)).toEqual(["T=10", "n=20", "m=40", "w=0.25"]);
  expect(shapesOf(result)).toEqual({ a: "0:19,0:40", b: "0:19,0:40" });
});

test.each([
  ["a subscript below zero", "for (i = 0; i < n; i++) a[i] = a[i - 2];", { a: "-2:29" }],
  ["a loop that counts down", "for (i = n; i > 0; i--) a[2 * i] = 0;", { a: "0:60" }],
  ["a subscript held in a scalar", "for (i = 0; i < n; i++) { k = i + n; a[k] = 0; }", { a: "0:59" }],
  ["a periodic subscript", "for (i = 0; i < n; i++) a[(i + 9) % n] = 0;", { a: "0:29" }],
  [
    "a kernel's flat array",
    "void f(int n, float *a) { for (int i = 0; i < n; i++) for (int j = 0; j < 10; j++) a[i * 10 + j] = 0; }",
    { a: "0:29,0:9" },
  ],
  ["a kernel's declared shape", "void f(int n, double a[n][2 * n]) { a[0][0] = 0; }", { a: "0:29,0:59" }],
  [
    "row pointers passed on to a helper",
    "double at(double **u, int i) { return u[i][1]; }\nvoid f(double **a, int n) { for (int i = 0; i < n; i++) a[i][0] = at(a, i); }",
    { a: "0:29,0:1" },
  ],
])("an array is as large as it has to be for %s", (_, source, shapes) => {
  expect(shapesOf(run(source, { defines: { n: "30" } }))).toEqual(shapes);
});

test.each([
  'void daxpy(int n, double a, double *x, double *y) { while (n--) *y++ += a * *x++; puts("done"); }',
  'for (i = 0; i + 1 < n; i++) a[i] = a[i + 1];\nputs("done");',
])("a loop whose bounds cannot be read still gets room: %s", (source) => {
  expect(run(source, { defines: { n: "100" } }).output).toBe("done\n");
});

test("made-up integers can be used as subscripts, and a counter as well", () => {
  const source =
    'for (i = 0; i < n; i++) for (k = start[i]; k < start[i + 1]; k++) y[count++] = x[column[k] + 1];\nputs("done");';
  expect(run(source).output).toBe("done\n");
});

test("the data lie between 0 and 1 and follow the seed", () => {
  const values = (seed) =>
    run('double a[8];\nfor (int i = 0; i < 8; i++) printf("%f ", a[i]);', { seed })
      .output.trim()
      .split(" ")
      .map(Number);
  expect(values(1).every((value) => value > 0 && value < 1)).toBe(true);
  expect(new Set(values(1)).size).toBeGreaterThan(4);
  expect(values(1)).toEqual(values(1));
  expect(values(2)).not.toEqual(values(1));
});

test("a declaration after a statement is initialized in its turn", () => {
  expect(run('a[0] = 3;\ndouble x = a[0];\nprintf("%g", x);').output).toBe("3");
});

test("a size that is no integer is refused", () => {
  expect(() => run("for (i = 0; i < n; i++) a[i] = 0;", { defines: { n: "2.5" } })).toThrow("n has to be an integer");
});
