import type { ScalarVariable } from "../../ir/program.ts";
import type { Spmd } from "../../ir/spmd.ts";
import type { Inputs } from "../../ir/system.ts";
import { Context } from "./context.ts";
import { embeddedInputs } from "./inputs.ts";
import { Statements } from "./statements.ts";
import { identifiersIn, supportFor } from "./support.ts";
import { comment, cType, indented } from "./syntax.ts";

const HEADERS = "ctype limits math mpi stdarg stdio stdlib string time".split(" ");
const DECLARED_PER_LINE = 8;

/** One C file that runs the per-rank program under MPI. Throws a Refusal for what it cannot hold. */
export function exportMpi(spmd: Spmd, inputs: Inputs): string {
  const { program, ranks, layouts } = spmd;
  const cx = new Context(spmd);
  const body = new Statements(cx).body(program.body, []);
  const isPartlyMeasured = cx.statements.some(({ kind }) => kind === "measure");
  const main = [
    "int main(int argc, char **argv) {",
    ...indented([
      ...declarations(cx, body),
      "start_mpi(&argc, &argv);",
      ...cx.grid.setUp,
      ...cx.arrays.setUp,
      ...(isPartlyMeasured ? ["MPI_Pcontrol(0);"] : []),
    ]),
    "",
    ...indented([...body, "return end_mpi();"]),
    "}",
  ];
  const own = [...cx.grid.definitions, ...cx.arrays.definitions, ...cx.definitions, "", ...main].join("\n");
  const support = supportFor(own);
  const most = (counts: number[]): number => counts.reduce((a, b) => Math.max(a, b), 1);
  const settings = [
    `#define RANKS ${ranks}`,
    `#define ROW_MAJOR ${+(program.language === "c")}`,
    `#define MOST_DIMENSIONS ${most([...layouts.keys()].map(({ dimensions }) => dimensions.length))}`,
    `#define MOST_SPLITS ${most([...layouts.values()].map(({ grid }) => grid.length))}`,
    ...embeddedInputs(inputs, new Set(identifiersIn(support + own))),
  ];
  const sections = [
    [
      comment(`${inputs.files[0].name} for ${ranks} MPI ranks, exported by Haloscope. The program is at the end.`),
      comment(`mpicc -O2 program.c -o program -lm && mpirun -np ${ranks} ./program`),
    ].join("\n"),
    ["#define _POSIX_C_SOURCE 200809L", ...HEADERS.map((name) => `#include <${name}.h>`)].join("\n"),
    settings.join("\n"),
    comment("---- Run-time support ----"),
    support,
    comment("---- The grid, the arrays, the exchanges and the program ----"),
    own.trim(),
  ];
  return `${sections.join("\n\n")}\n`;
}

function declarations(cx: Context, body: readonly string[]): string[] {
  const global = new Set(cx.grid.starts.values());
  const mentioned = new Set(identifiersIn(body.join("\n")));
  // An assignment's target is left out, since compilers warn of a variable that is only ever set.
  const read = new Set(identifiersIn(body.map((line) => line.replace(/"(?:\\.|[^"\\])*"|\w+ = /g, "")).join("\n")));
  const locals = [...cx.scalars].filter((variable) => !global.has(variable) && mentioned.has(cx.names.of(variable)));
  const declare = (variable: ScalarVariable): string =>
    `${cx.names.of(variable)} = ${variable.type === "text" ? '""' : 0}`;
  const lines = [...new Set(locals.map(({ type }) => cType(type)))].flatMap((type) => {
    const list = locals.filter((variable) => cType(variable.type) === type).map(declare);
    return Array.from(
      { length: Math.ceil(list.length / DECLARED_PER_LINE) },
      (_, i) => `${type} ${list.slice(i * DECLARED_PER_LINE, (i + 1) * DECLARED_PER_LINE).join(", ")};`,
    );
  });
  const unread = locals.map((variable) => cx.names.of(variable)).filter((name) => !read.has(name));
  return [...lines, ...unread.map((name) => `(void)${name};`)];
}
