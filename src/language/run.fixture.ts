import { normalize } from "../compiler/normalize/normalize.ts";
import { elementsIn } from "../ir/expression.ts";
import type { ArrayVariable, Element, Program } from "../ir/program.ts";
import { allStatements, expressionsOf } from "../ir/statement.ts";
import type { Inputs, Printed } from "../ir/system.ts";
import { createSystem } from "../runtime/library/system.ts";
import { runSerial } from "../runtime/serial.ts";
import { parse } from "./parse.ts";
import type { Parsed } from "./parsed.ts";

interface Options extends Partial<Omit<Inputs, "files">> {
  readonly companions?: Record<string, string>;
  readonly defines?: Record<string, string>;
}

interface Outcome extends Parsed, Printed {
  readonly program: Program;
  readonly elements: readonly Element[];
  readonly arrays: Record<string, ArrayVariable>;
}

/** Runs a program serially. */
export function runFile(name: string, text: string, { companions, defines, ...given }: Options = {}): Outcome {
  const files = Object.entries({ [name]: text, ...companions }).map(([file, content]) => ({
    name: file,
    text: content,
  }));
  const inputs = { arguments: [], standardInput: "", seed: 1, files, ...given };
  const parsed = parse(files, { defines });
  const { program } = normalize(parsed.unit, createSystem(inputs));
  const elements = allStatements(program.body)
    .flatMap((statement) =>
      statement.kind === "assign" ? [statement.target, statement.value] : expressionsOf(statement),
    )
    .flatMap(elementsIn);
  const arrays = Object.fromEntries(elements.map(({ array }) => [array.name, array]));
  return { ...parsed, ...runSerial(program, createSystem(inputs)), program, elements, arrays };
}
