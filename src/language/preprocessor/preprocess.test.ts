import { describe, expect, test } from "vitest";
import { preprocess } from "./preprocess.ts";
import { preprocessLines } from "./traditional.ts";

const dialect = { mode: "c", predefined: "", headers: new Map([["std.h", "#define EOF (-1)\nint built_in;"]]) };

function run(text, { overrides = {}, companions = {} } = {}) {
  const files = Object.entries({ "main.c": text, ...companions }).map(([name, text]) => ({ name, text }));
  const result = preprocess(files[0], files, new Map(Object.entries(overrides)), dialect);
  const lexemes = result.lexemes.filter(({ text }) => text !== "\n");
  return { ...result, lexemes, text: lexemes.map(({ text }) => text).join(" ") };
}

describe("macros expand as in gcc -E", () => {
  test.each([
    ["#define x x + 1\nx", "x + 1"],
    ["#define a b\n#define b a\na b", "a b"],
    ["#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)", "2 * 9 * g"],
    ["#define f(a) [a]\nf + f\n(\n1\n) f(f(2)) f((1,2)) f()", "f + [ 1 ] [ [ 2 ] ] [ ( 1 , 2 ) ] [ ]"],
    ["#define f (a) a\nf", "( a ) a"],
    ['#define s(a) #a\ns( p  +"q\\n" )', String.raw`"p +\"q\\n\""`],
    ["#define N 4\n#define s(a) #a\n#define t(a) s(a)\ns(N) t(N)", '"N" "4"'],
    ["#define j(a,b,c) x a##b##c\nj(1,2,3) j(,4,) j(,,) j(0.5,,f)", "x 123 x 4 x x 0.5f"],
    ["#define p(f,...) g(f, ## __VA_ARGS__)\np(1) p(1,2,3)", "g ( 1 ) g ( 1 , 2 , 3 )"],
    ["#define N 1\nN\n#undef N\nN __LINE__", "1 N 4"],
    ["#define constructor 1\nconstructor __proto__ toString", "1 __proto__ toString"],
    ['lo\\\nng /* a\nb */ c // d\\\ne\n\'"\' "//"', 'long c \'"\' "//"'],
  ])("%j", (source, expanded) => expect(run(source).text).toBe(expanded));
});

test.each([
  ["defined A && !defined(B) && A == 2", true],
  ["B && 1 / B", false],
  ["-1 < 0u", false],
  ["(A > 1 ? 010 : 0) == 0x8 && 'a' == 97", true],
  ["1 << 40 > 0", true],
])("#if %s is %s", (condition, holds) => {
  expect(run(`#define A 2\n#if ${condition}\ntrue\n#else\nfalse\n#endif`).text).toBe(String(holds));
});

test("a skipped group may hold anything", () => {
  expect(run("#if 0\ndon't @\n#if 1/0\n#bogus\n#else\nno\n#endif\n#elif 1\nyes\n#elif 1/0\n#endif").text).toBe("yes");
});

test("arguments keep their places and the rest of an expansion stands at the macro's use", () => {
  const { lexemes } = run("#define U(i) u[i]\r\n\tU(k + 1)");
  const places = lexemes.map(({ text, span }) => `${text}@${span.line}:${span.column}-${span.endColumn}`);
  expect(places).toEqual(["u@2:2-10", "[@2:2-10", "k@2:4-5", "+@2:6-7", "1@2:8-9", "]@2:2-10"]);
});

test("a byte order mark and no-break spaces change nothing", () => {
  expect(run("\uFEFF#define\u00a0N\u00a03\r\nN").text).toBe("3");
});

test("headers come from the companion files, whatever their folders, or are built in", () => {
  const companions = { "lib/sizes.h": "#pragma once\n#include <std.h>\nonce" };
  const { text } = run('#include <sizes.h>\n#include "../inc/sizes.h"\n#include "std.h"\nEOF', { companions });
  expect(text).toBe("int built_in ; once ( - 1 )");
});

describe("an override", () => {
  const header = "#if !defined(N) && !defined(M)\n#define N 10\n#define M (1 << 4)\n#endif\n";

  test("wins over a #define and leaves its neighbours defined", () => {
    const { text, sizes } = run(`${header}#define UNUSED 1\nN M`, { overrides: { N: "64" } });
    expect(text).toBe("64 ( 1 << 4 )");
    expect(sizes.map(({ name, value }) => [name, value])).toEqual([
      ["N", 64],
      ["M", 16],
    ]);
  });

  test("of a name that is only tested defines it from the start", () => {
    const source = "#ifndef BIG\n#error choose\n#endif\n#if 0\n#define K 1\n#endif\n#ifdef K\nK\n#endif\nn";
    const { text, known } = run(source, { overrides: { BIG: "1", K: "7", n: "5" } });
    expect(text).toBe("7 n");
    expect(known).toEqual(new Set(["BIG", "K"]));
  });
});

test.each([
  ['\n#include "grid.h"', "main.c:2:10: error[missing-file]: grid.h is missing"],
  ['#include "main.c"', "error[limit]"],
  ["#ifdef A\n", "main.c:1:2: error[syntax]: this #if has no #endif"],
  ["#endif", "has no #if"],
  ["#if 1\n#else\n#else\n#endif", "comes after the #else"],
  ["#inclde <std.h>", "#inclde is not a preprocessor directive"],
  ["#error too small", "error[directive]: #error too small"],
  ["a /* b", "main.c:1:3: error[syntax]: this comment is never closed"],
  ["#define f(a,b)\nf(1)", "takes 2 argument(s) but is given 1"],
  ["#define f(a)\nf(1", "no closing ')'"],
  [`#define d(a) a a a a\n${"d(".repeat(30)}x${")".repeat(30)}`, "error[limit]"],
])("%j is refused", (source, message) => expect(() => run(source)).toThrow(message));

test("Fortran keeps its columns, its line numbers and its // operator", () => {
  const text = "#define N 8\n#define JOIN(a) a/**/_x\nC don't\n      s = 'N' // t\n   10 if (1.eq.N) JOIN(v) = N\n";
  const file = { name: "a.F", text };
  expect(preprocessLines(file, [file], new Map()).lines).toEqual([
    { file: "a.F", line: 3, text: "C don't" },
    { file: "a.F", line: 4, text: "      s = 'N' // t" },
    { file: "a.F", line: 5, text: "   10 if (1.eq.8) v_x = 8" },
  ]);
});
