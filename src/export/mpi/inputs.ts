import type { Inputs } from "../../ir/system.ts";
import { contentOf, keyOf } from "../../runtime/library/environment.ts";
import { quoted } from "./syntax.ts";

const SOURCE_CODE = /\.(?:[ch]|f|for|f\d\d|hpf)$/i;

/** A long text stands line by line. */
const literal = (text: string): string =>
  contentOf(text)
    .text.split(/(?<=\n)/)
    .map(quoted)
    .join(" \\\n  ");

/** Macros for the inputs to which the program was specialized, as far as its code uses them. */
export function embeddedInputs(inputs: Inputs, used: ReadonlySet<string>): string[] {
  const data = inputs.files.filter(({ name }) => !SOURCE_CODE.test(name));
  const macros = {
    SEED: `${inputs.seed}L`,
    ARGUMENT_COUNT: `${inputs.arguments.length}`,
    ARGUMENTS: inputs.arguments.map(quoted).join(", "),
    STANDARD_INPUT: literal(inputs.standardInput),
    FILES: data.map(({ name, text }) => `{${quoted(keyOf(name))}, ${literal(text)}, 1},`).join(" \\\n  "),
  };
  return Object.entries(macros).flatMap(([name, value]) => (used.has(name) ? `#define ${name} ${value}`.trim() : []));
}
