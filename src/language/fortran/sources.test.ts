import { expect, test } from "vitest";
import { runFile } from "../run.fixture.ts";

const fixed = (...lines) => [...lines, "END"].map((line) => `      ${line}`).join("\n");

test("text past column 72 is left out, with a note unless it is a card number", () => {
  const { output, notes } = runFile(
    "p.f",
    fixed("PROGRAM P", `${"I = 1".padEnd(66)}+ 1000`, `${"PRINT *, I".padEnd(66)}PRG00030`),
  );
  expect(output.trim()).toBe("1");
  expect(notes).toMatchObject([{ span: { line: 2, column: 73 } }]);
});

test("fixed form that makes sense only with long lines is read so, with a note", () => {
  const { output, notes } = runFile("p.f", fixed("PROGRAM P", `PRINT *, (1 + ${" ".repeat(70)}2)`));
  expect(output.trim()).toBe("3");
  expect(notes[0].message).toContain("longer than 72");
});

test("free form in a .f file is read so, with a note", () => {
  const { output, notes } = runFile("p.f", "program p\nprint *, 1 + &\n 2\nend");
  expect(output.trim()).toBe("3");
  expect(notes[0].message).toContain("free form");
});

test("INCLUDE and USE find companion files, in any order", () => {
  const companions = { "sizes.inc": "integer, parameter :: n = 3", "m.f90": "module m\ninteger :: k = 4\nend module" };
  expect(runFile("p.f90", "use m\ninclude 'inc/sizes.inc'\nprint *, n * k\nend", { companions }).output.trim()).toBe(
    "12",
  );
});

test("a missing or circular INCLUDE is named", () => {
  expect(() => runFile("p.f90", "include 'a.h'\nend")).toThrow(
    expect.objectContaining({ diagnostics: [expect.objectContaining({ code: "missing-file", missingFile: "a.h" })] }),
  );
  expect(() => runFile("p.f90", "include 'a.h'\nend", { companions: { "a.h": "include 'a.h'" } })).toThrow(
    "a.h includes itself",
  );
});

test("a preprocessed file takes overrides of its macros and of its PARAMETERs", () => {
  const source =
    "#define SIDE 3\nprogram p\nparameter (m = 2)\n#ifdef LOUD\nprint *, 'a' // 'b', SIDE * m\n#endif\nend";
  const { output } = runFile("p.F90", source, { defines: { LOUD: "1", SIDE: "5", M: "7" } });
  expect(output.split(/\s+/)).toEqual(["", "ab", "35", ""]);
});
