import { Printer } from "../../ir/print.ts";
import type { Program } from "../../ir/program.ts";
import { Dependences } from "./dependence.ts";
import { Outline } from "./outline.ts";

/** What is known of a program whatever its layout. */
export interface Analyses {
  readonly outline: Outline;
  readonly dependences: Dependences;
  readonly printer: Printer;
}

export function analyse(program: Program): Analyses {
  const outline = new Outline(program);
  return { outline, dependences: new Dependences(outline), printer: new Printer(program.language) };
}
