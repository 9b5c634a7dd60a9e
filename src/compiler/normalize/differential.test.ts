import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "../../language/parse.ts";
import { createSystem } from "../../runtime/library/system.ts";
import { runSerial } from "../../runtime/serial.ts";
import { normalize } from "./normalize.ts";

function printed(main) {
  const system = () => createSystem({ arguments: [], standardInput: "", files: [], seed: 1 });
  const text = `#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n${main}\n}`;
  const { program } = normalize(parse([{ name: "a.c", text }], { defines: {} }).unit, system());
  return runSerial(program, system()).output.trim().split(" ").map(Number);
}

const pick = (...choices) => fc.constantFrom(...choices);
const filled = (fill, ...parts) => fc.tuple(...parts).map((values) => fill(...values));

/** Statements that mean the same in C and in JavaScript, where pointers are references to arrays. */
function statements(indices, depth) {
  const index = pick(...indices, "0", "3");
  const subscript = fc.oneof(
    index,
    pick("old", "next", "k % 4", "a % 4"),
    index.chain((i) => pick(`3 - ${i}`, `(${i} + 1) % 4`, `${i} == 0 ? 3 : ${i} - 1`)),
  );
  const element = fc.oneof(
    filled((name, i, j) => `${name}[(${i}) * 4 + (${j})]`, pick("u", "v"), subscript, subscript),
    filled((name, i, j) => `${name}[${i}][${j}]`, pick("r", "s"), subscript, subscript),
  );
  const value = fc.oneof(element, index, pick("a", "b", "k"));
  const condition = filled((x, relation, y) => `${x} ${relation} ${y}`, value, pick("<", "==", "!="), value);
  const simple = fc.oneof(
    filled(
      (target, x, y) => `${target} = (${x} + 3 * ${y} + 1) % 97;`,
      fc.oneof(element, pick("a", "b")),
      value,
      value,
    ),
    pick("k++;", "w = u; u = v; v = w;", "t = r; r = s; s = t;", "b = old; old = next; next = b;", "old = 1 - old;"),
    pick("w = r[1]; r[1] = s[2]; s[2] = w;", "a = 2;"),
    filled((test, jump) => (indices.length > 0 ? `if (${test}) ${jump};` : ""), condition, pick("break", "continue")),
  );
  const [i, inner] = [`i${depth}`, depth > 0 && statements([...indices, `i${depth}`], depth - 1)];
  const headers = [`${i} = 0; ${i} < 4; ${i}++`, `${i} = 3; ${i} > 0; ${i} -= 2`, `${i} = 4; ${i}--;`];
  const compound = inner && [
    filled((header, body) => `for (${header}) { ${body} }`, pick(...headers), inner),
    filled((last, body) => `for (${i} = 1; ${i} <= ${last}; ${i}++) { ${body} } b = ${i};`, index, inner),
    filled(
      (test, yes, no) => `if (${test}) { ${yes} } else { ${no} }`,
      condition,
      statements(indices, depth - 1),
      simple,
    ),
  ];
  return fc.array(fc.oneof(simple, ...(compound || [])), { minLength: 1, maxLength: 4 }).map((list) => list.join("\n"));
}

test("programs with swaps, row pointers and counters print what they do in JavaScript", () => {
  const scalars = "a = 1, b = 2, k = 0, old = 0, next = 1, i, j, i1, i2, i3";
  const each = (action) => `for (i = 0; i < 4; i++) for (j = 0; j < 4; j++) { ${action} }`;
  const fill = each("u[i * 4 + j] = i + j; v[i * 4 + j] = i * j; r[i][j] = 2 * i + j; s[i][j] = j * j;");
  const report = `${each("show(u[i * 4 + j]); show(v[i * 4 + j]); show(r[i][j]); show(s[i][j]);")} show(a); show(b); show(k);`;
  const property = fc.property(statements([], 3), (body: string) => {
    const expected = [];
    const arrays = "u = [], v = [], w, r = [[], [], [], []], s = [[], [], [], []], t";
    // oxlint-disable-next-line typescript/no-implied-eval
    new Function("show", `let ${scalars}, ${arrays}; ${fill} ${body} ${report}`)((value) => expected.push(value));
    expect(
      printed(`#define show(x) printf("%d ", x)
        int ${scalars}, *u = malloc(64), *v = malloc(64), *w, **r = malloc(32), **s = malloc(32), **t;
        for (i = 0; i < 4; i++) { r[i] = malloc(16); s[i] = malloc(16); }
        ${fill} ${body} ${report}`),
    ).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
}, 60_000);

test("any tangle of jumps visits its lines in the order that a program counter does", () => {
  const LINES = 7;
  const line = fc.record({ period: fc.integer({ min: 1, max: 4 }), target: fc.nat(LINES), nested: fc.boolean() });
  const property = fc.property(fc.array(line, { minLength: LINES, maxLength: LINES }), (lines) => {
    const expected = [];
    for (let at = 0, count = 0; at < LINES;) {
      expected.push(at);
      at = ++count < 30 && count % lines[at].period === 0 ? lines[at].target : at + 1;
    }
    // The count is in an array, so that no jump is decided while compiling.
    const text = lines.map(({ period, target, nested }, at) => {
      const statement = `L${at}: printf("${at} "); if (++n[n[1]] < 30 && n[0] % ${period} == 0) goto L${target};`;
      return nested ? `if (n[1] == 0) { ${statement} }` : statement;
    });
    expect(printed(`static int n[99]; ${text.join("\n")} L${LINES}:;`)).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
}, 60_000);
