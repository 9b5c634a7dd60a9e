import fc from "fast-check";
import { expect, test } from "vitest";
import { runFile } from "../../run.fixture.ts";

const temporaries = (statement) => {
  const source = `real a(9, 9), b(9, 9)\ndo k = 1, 8\n${statement}\nend do\nprint *, a, b\nend`;
  return Object.values(runFile("p.f90", source).arrays).filter(({ temporary }) => temporary);
};

test.each([
  "a = 2 * a + transpose(b)",
  "a(:, k) = a(:, k + 1)",
  "a(k + 1:, k) = a(k + 1:, k) / a(k, k)",
  "a(k + 1:, k + 1:) = a(k + 1:, k + 1:) - spread(a(k + 1:, k), 2, 9 - k) * spread(a(k, k + 1:), 1, 9 - k)",
  "a(2:8:2, :) = a(1:7:2, :) + a(3:9:2, :)",
  "where (a > 0) a = -a",
  "forall (i = 1:9, j = 1:9) a(i, j) = a(i, j) + b(j, i)",
])("%s needs no temporary", (statement) => expect(temporaries(statement)).toEqual([]));

test.each(["a(2:, :) = a(:8, :)", "a = transpose(a)", "a = a / a(1, 1)", "forall (i = 2:9) a(i, k) = a(i - 1, k)"])(
  "%s goes through a temporary like its target",
  (statement) => expect(temporaries(statement)).toMatchObject([{ like: { name: "a" } }]),
);

test("any section, masked or not, gets the values that the array had before", () => {
  const section = fc.record({ first: fc.integer({ min: 10, max: 15 }), step: fc.constantFrom(-3, -2, -1, 1, 2, 3) });
  const property = fc.property(section, section, section, fc.boolean(), (to, from, tested, masked) => {
    const before = Array.from({ length: 24 }, (_, i) => ((i + 1) * 7) % 25);
    const at = ({ first, step }, k) => first + k * step - 1;
    const after = [...before];
    for (let k = 0; k < 4; k++) if (!masked || before[at(tested, k)] > 12) after[at(to, k)] = before[at(from, k)] + 1;
    const spell = ({ first, step }) => `a(${first}:${first + 3 * step}:${step})`;
    const statement = `${masked ? `where (${spell(tested)} > 12)` : ""} ${spell(to)} = ${spell(from)} + 1`;
    const { output } = runFile(
      "p.f90",
      `integer a(24)\na = [(mod(7 * i, 25), i = 1, 24)]\n${statement}\nprint *, a\nend`,
    );
    expect(output.trim().split(/\s+/).map(Number)).toEqual(after);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});
