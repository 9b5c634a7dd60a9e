import type { Program } from "../ir/program.ts";
import type { Printed, System } from "../ir/system.ts";
import { Translator } from "./javascript/translator.ts";

/** Runs a program in source order. */
export function runSerial(program: Program, system: System): Printed {
  new Translator(program, system).start()();
  return system.finish();
}
