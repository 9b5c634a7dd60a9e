import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "@playwright/test";
import { examplePath, exampleText, haloscope } from "./haloscope.ts";

const BLUR = examplePath("blur.f90");
const words = (text: string) => text.split(" ").filter(Boolean);

function json(command: string, operands: string | string[], options = "", input?: string) {
  const { status, stdout, stderr } = haloscope([command, operands, "--json", words(options)].flat(), input);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return JSON.parse(stdout);
}

function save(name: string, contents: string | Buffer) {
  const path = test.info().outputPath(name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
  return path;
}

test("run prints the documented fields, and values only with --verify", () => {
  // One step: 3 cuts × 2 directions × 3 references, of 62 doubles.
  expect(json("run", BLUR, "--procs 4 --opt vectorize --set STEPS=1")).toMatchObject({
    time: expect.any(Number),
    serialTime: expect.any(Number),
    messages: 18,
    bytes: 18 * 62 * 8,
    verified: null,
    output: null,
    errorOutput: null,
    remarks: expect.arrayContaining([expect.objectContaining({ pass: "vectorize", applied: true, line: 16 })]),
  });
  expect(json("run", examplePath("flip.f90"), "--verify")).toMatchObject({
    verified: true,
    output: exampleText("flip.out"),
    errorOutput: "",
  });
});

test("compare sets the baseline against the chosen passes", () => {
  const { before, after } = json("compare", BLUR, "--grid 4 --set steps=1 --opt vectorize,coalesce");
  expect([before.messages, after.messages, after.bytes]).toEqual([18 * 62, 6, 6 * 64 * 8]);
  expect(haloscope(["compare", BLUR, "--procs", "4"]).stdout).toMatch(/messages +4,464 +24\n/);
});

test("compile lists the sends and receives", () => {
  const { stdout } = haloscope(["compile", BLUR, "--emit", "spmd"]);
  expect(stdout).toMatch(/send[^]*(receive|recv)/i);
});

test("a link or a saved scenario stands in for the files, and options change it", () => {
  const options = "--procs 6 --machine cm5 --param hop=1e-5 --set n=32 --opt vectorize";
  const { link, scenario } = json("link", BLUR, `${options} --base https://example.org/h/`);
  expect(link).toMatch(/^https:\/\/example\.org\/h\/#s=/);
  expect(json("compare", link)).toEqual(json("compare", BLUR, options));
  const saved = save("saved.json", JSON.stringify(scenario));
  const more = "--param flop=0 --set steps=1";
  expect(json("run", saved, more)).toEqual(json("run", BLUR, `${options} ${more}`));
});

test("a machine file gives the same result however it was saved", () => {
  const text = '\uFEFF{\r\n"base": "textbook", "alpha": 1e-3\r\n}';
  const expected = json("run", BLUR, "--machine textbook --param alpha=0.001");
  for (const encoding of ["utf8", "utf16le"] as const) {
    expect(json("run", [BLUR, "--machine", save("machine.json", Buffer.from(text, encoding))])).toEqual(expected);
  }
});

const MAIN = `#include <stdio.h>
#include "size.h"
int main(int argc, char **argv) { int x = 0; scanf("%d", &x); printf("%d %s %d\\n", SIZE, argv[argc - 1], x); }
`;

test("a program gets its headers, arguments and standard input", () => {
  const [main, header] = [save("main.c", MAIN), save("include/size.h", "#define SIZE 7\n")];
  const options = "--verify --arg first --arg -last --stdin -";
  expect(json("run", [main, header], options, "42").output).toBe("7 -last 42\n");
  expect(json("run", [main, "-I", dirname(header)], options, "5").output).toBe("7 -last 5\n");
});

test("a link's program reads nothing from the disk", () => {
  const header = save("size.h", "#define SIZE 7\n");
  const shared = { files: [{ name: "main.c", text: MAIN.replace("size.h", header) }] };
  const link = haloscope(["link", save("saved.json", JSON.stringify({ version: 1, kind: "program", shared }))]).stdout;
  expect(haloscope(["run", link.trim(), "-I", dirname(header)])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("error[missing-file]"),
  });
});

test("refused input exits with 1 and names its place", () => {
  const path = save("bad.f90", "real :: a(4)\na = 1 + * 2\nend\n");
  const { status, stdout, stderr } = haloscope(["run", path, "--json"]);
  expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
  expect(stderr).toContain(`${path}:2:9: error[syntax]: `);
});

for (const [args, status, cause] of [
  ["run absent.f90", 1, "no such file"],
  ["run https://example.org/#s=eNpVkU", 1, "cut off"],
  ["run", 2, "missing required argument"],
  ["rnu BLUR", 2, "unknown command"],
  ["run BLUR --procs 0", 2, "whole number"],
  ["run BLUR --procs 9 --topology torus:2x4", 2, "too few"],
  ["run BLUR --procs 9 --grid 4", 2, "9"],
  ["run BLUR --opt vectorise", 2, 'no optimization "vectorise"'],
  ["run BLUR --machine cray", 2, "ipsc860"],
  ["run BLUR --param constructor=1", 2, "no machine parameter"],
  ["run BLUR --set nn=3", 2, "nn"],
  ["run BLUR --distribute zz(BLOCK)", 2, "zz"],
  ["link BLUR --base here", 2, "whole address"],
] as const) {
  test(`${args} exits with ${status} and no stack trace`, () => {
    const result = haloscope(words(args).map((word) => word.replace("BLUR", BLUR)));
    expect(result).toMatchObject({ status, stdout: "", stderr: expect.stringContaining(cause) });
    expect(result.stderr).not.toMatch(/^\s+at /m);
  });
}

test("the server is on loopback and serves only the built site", async ({ request, baseURL }) => {
  expect(new URL(baseURL!).hostname).toBe("127.0.0.1");
  expect(await (await request.get("./")).text()).toContain("<title>Haloscope");
  for (const path of ["package.json", "..%2Fcli%2Fmain.js"]) expect((await request.get(path)).status()).toBe(404);
});
