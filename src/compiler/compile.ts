import { Printer } from "../ir/print.ts";
import type { Program } from "../ir/program.ts";
import type { Remark } from "../ir/remark.ts";
import type { Spmd } from "../ir/spmd.ts";
import { checkBounds } from "./analysis/bounds.ts";
import { Dependences } from "./analysis/dependence.ts";
import { Outline } from "./analysis/outline.ts";
import type { LayoutOptions } from "./partition/layouts.ts";
import { partition } from "./partition/partition.ts";
import type { Context } from "./passes/pass.ts";
import { PASSES, type PassName } from "./passes/registry.ts";

export interface CompileOptions extends LayoutOptions {
  readonly passes: readonly PassName[];
}

/** Partitions a program over the ranks and optimizes its messages. */
export function compile(program: Program, options: CompileOptions): { spmd: Spmd; remarks: Remark[] } {
  checkBounds(program);
  const outline = new Outline(program);
  const analyses = { outline, dependences: new Dependences(outline), printer: new Printer(program.language) };
  const baseline = partition(program, outline, options);
  const { remarks } = baseline;
  let { spmd } = baseline;
  for (const { name, idle, run } of PASSES.filter((pass) => options.passes.includes(pass.name))) {
    const said = remarks.length;
    const context: Context = { ...analyses, remark: (remark) => remarks.push({ pass: name, ...remark }) };
    spmd = run(spmd, context);
    const span = (spmd.references[0] ?? program.body[0])?.span;
    if (remarks.length === said && span) context.remark({ applied: false, span, message: idle });
  }
  // A procedure that was inlined several times would repeat its remarks.
  const distinct = new Map(remarks.map((remark) => [JSON.stringify([remark.span, remark.message]), remark]));
  return { spmd, remarks: [...distinct.values()] };
}
