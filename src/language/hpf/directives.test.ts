import { expect, test } from "vitest";
import { runFile } from "../run.fixture.ts";
import { parseLayout } from "./layout.ts";

function run(...directives) {
  const lines = directives.map((directive) => `!hpf$ ${directive}`).join("\n");
  return runFile(
    "p.f90",
    `parameter (n = 8)\nreal a(n, n), b(0:n), c(4)\n${lines}\na = 1; b = 2; c = 3\nprint *, a, b, c\nend`,
  );
}

const axes = (name, ...directives) => run(...directives).arrays[name].mapping.template;
const along = (dimension, scale, offset) => ({ kind: "subscript", dimension, scale, offset });

test("an array that is distributed is its own template", () => {
  const { arrays, program } = run("processors p(2, n / 4 + 1)", "distribute (block(4), cyclic(2)) onto p :: a");
  expect([program.processors, arrays.a.mapping.onto]).toEqual([
    [2, 3],
    [2, 3],
  ]);
  expect(arrays.a.mapping.template).toMatchObject([
    { lower: 1, upper: 8, format: { kind: "block", size: 4 }, alignment: along(0, 1, 0) },
    { lower: 1, upper: 8, format: { kind: "cyclic", size: 2 }, alignment: along(1, 1, 0) },
  ]);
});

test("offsets and strides compose along a chain", () => {
  // c(i) lies with b(2i - 1), which lies at 3 (2i - 1) + 2.
  const chain = [
    "align c(i) with b(2 * i - 1)",
    "align b(j) with t(3 * j + 2)",
    "template, distribute(block) :: t(40)",
  ];
  expect(axes("c", ...chain)).toMatchObject([{ lower: 1, upper: 40, alignment: along(0, 6, -1) }]);
});

test("a star replicates, a number pins, and indices transpose", () => {
  const template = ["template t(n, n)", "distribute t(block, block)"];
  const alignments = (name, directive) => axes(name, ...template, directive).map(({ alignment }) => alignment);
  expect(alignments("c", "align c(i) with t(*, i)")).toEqual([{ kind: "replicated" }, along(0, 1, 0)]);
  expect(alignments("c", "align c(:) with t(2:n:2, 3)")).toEqual([along(0, 2, 0), { kind: "fixed", position: 3 }]);
  expect(alignments("a", "align (i, j) with t(j, i) :: a")).toEqual([along(1, 1, 0), along(0, 1, 0)]);
});

test("REDISTRIBUTE moves the arrays that are aligned with its subject", () => {
  const source = `real a(8), b(8)
    !hpf$ distribute a(block)
    !hpf$ align b(i) with a(i)
    !hpf$ dynamic a
    a = 1; b = 2
    !hpf$ redistribute a(cyclic)
    print *, sum(a + b)
    end`;
  const { elements, output } = runFile("p.f90", source);
  const formats = elements.map(({ array }) => `${array.name} ${array.mapping.template[0].format.kind}`);
  expect(new Set(formats)).toEqual(new Set(["a block", "b block", "a cyclic", "b cyclic"]));
  expect(Number(output)).toBe(24);
});

test("fixed form has three prefixes and continues a directive in column 6", () => {
  const source =
    "      REAL A(4), B(4)\n*HPF$ TEMPLATE T(4)\nCHPF$ ALIGN WITH T :: A,\n!HPF$& B\nchpf$ distribute t(cyclic)\n      B = 1\n      END";
  expect(runFile("p.f", source).arrays.b.mapping.template[0].format.kind).toBe("cyclic");
});

test("advice is accepted, and an unknown directive gets a note", () => {
  expect(run("independent, new(x), reduction(s)", "shadow a(1, 1)").notes).toMatchObject([
    { code: "directive", span: { line: 4 } },
  ]);
});

test.each([
  [["distribute a(block)"], "a has 2 dimensions, but this directive uses 1"],
  [["distribute d(block)"], "d is not a declared array or template"],
  [["distribute b(blok)"], "expected BLOCK or CYCLIC or * but found 'blok'"],
  [["distribute b(cyclic(0))"], "a block size must be at least 1"],
  [["distribute b(block) onto q"], "no PROCESSORS directive declares q"],
  [["align c(i) with b(i * i)"], "must have the form a*i + b"],
  [["align c(i) with b(i)", "align b(i) with c(i)"], "is aligned with itself"],
])("%j is refused", (directives, message) => expect(() => run(...directives)).toThrow(message));

test("a layout option names an array and its formats", () => {
  const formats = [{ kind: "collapsed" }, { kind: "block" }, { kind: "cyclic", size: 4 }];
  expect(parseLayout("U( *, BLOCK, cyclic(4) )")).toEqual({ name: "U", formats });
  for (const text of ["u", "u(block", "u(cyclic(0))", "u(cyclic(k))"])
    expect(() => parseLayout(text)).toThrow("error[option]");
});
