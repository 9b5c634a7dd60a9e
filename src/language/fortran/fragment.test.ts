import { expect, test } from "vitest";
import { runFile } from "../run.fixture.ts";

const bounds = ({ dimensions }) => dimensions.map(({ lower, upper }) => `${lower}:${upper}`).join();

test("a bare loop nest gets arrays as large as its subscripts, and its free names as sizes", () => {
  const source = "do j = 1, m\ndo i = 1, n\nb(i, j) = c * a(i - 1, next(j))\nend do\nend do";
  const { arrays, sizes } = runFile("program", source, { defines: { n: "5", M: "7" } });
  expect(sizes.map(({ name }) => name).sort()).toEqual(["c", "m", "n"]);
  expect([bounds(arrays.b), arrays.b.type, arrays.next.type]).toEqual(["1:5,1:7", "float64", "int32"]);
  expect(arrays.a.dimensions[0]).toEqual({ lower: 0, upper: 4 });
});

test("a fragment's own declarations and directives hold", () => {
  const { arrays } = runFile("f.f90", "real a(0:n)\n!hpf$ distribute a(cyclic)\na = 2 * a", { defines: { n: "9" } });
  expect([bounds(arrays.a), arrays.a.type, arrays.a.mapping.template[0].format.kind]).toEqual([
    "0:9",
    "float32",
    "cyclic",
  ]);
});

test("a whole program without PROGRAM keeps the implicit types", () => {
  expect(runFile("f.f90", "x = 1d0 / 3\nprint *, x\nend").output.trim()).toBe("0.333333343");
});

test("what is converted or asked about in a subscript or a bound stays real", () => {
  const { output } = runFile(
    "f.f90",
    "x = 2.5\ndo i = 1, size(a)\na(i) = x + b(int(x))\nend do\nprint *, x, kind(a(1))",
  );
  expect(output.trim().split(/\s+/).map(Number)).toEqual([2.5, 8]);
});

test("a procedure can change a free scalar", () => {
  expect(
    Number(
      runFile("f.f90", "call set(k)\nprint *, k", { companions: { "set.f90": "subroutine set(k)\nk = 5\nend" } })
        .output,
    ),
  ).toBe(5);
});

test("the data follow the seed", () => {
  const outputs = [1, 1, 2].map((seed) => runFile("f.f90", "print *, sum(a(1:n))", { seed }).output);
  expect([outputs[0] === outputs[1], outputs[0] === outputs[2]]).toEqual([true, false]);
});

test("a lone kernel is called, rather than its helper, with its inputs as sizes", () => {
  const source = `subroutine kernel(n, a, total)
      real a(n, n)
      total = twice(a(n, n))
    end
    function twice(x)
      twice = 2 * x
    end`;
  const { arrays, sizes } = runFile("k.f90", source, { defines: { n: "6" } });
  expect([bounds(arrays.a), sizes.map(({ name }) => name)]).toEqual(["1:6,1:6", ["n"]]);
});

test("a kernel's assumed-shape arrays take their extent from a size named n", () => {
  const source = "module m\ncontains\nsubroutine k(u)\nreal u(:, :)\nu = 2 * u\nend subroutine\nend module";
  expect(bounds(runFile("k.f90", source, { defines: { n: "3" } }).arrays.u)).toBe("1:3,1:3");
});
