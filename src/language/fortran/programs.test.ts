import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { runFile } from "../run.fixture.ts";

const folder = new URL("programs/", import.meta.url);
const read = (name) => readFileSync(new URL(name, folder), "utf8");
const names = readdirSync(folder).filter((name) => !name.endsWith(".out"));

// Each .out file is the standard output of the program under gfortran 12 -ffree-line-length-none.
test.each(names)("%s prints what gfortran prints", (name) => {
  expect(runFile(name, read(name)).output).toBe(read(name.replace(/\.\w+$/, ".out")));
});

test.each([
  ["Windows line ends and a byte order mark", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["old Mac line ends", (text) => text.replaceAll("\n", "\r")],
  ["no final newline", (text) => text.trimEnd()],
  ["no-break spaces as indentation", (text) => text.replace(/^ +/gm, (blanks) => "\u00a0".repeat(blanks.length))],
])("a program saved with %s prints the same, whatever its name", (_, save) => {
  for (const [name, out] of [
    ["classic.f", "classic.out"],
    ["corners.f90", "corners.out"],
  ]) {
    for (const savedAs of [name, "program"]) expect(runFile(savedAs, save(read(name))).output).toBe(read(out));
  }
});
