import type { Routine } from "../../../ir/program.ts";
import type { Term } from "../../../ir/unit.ts";
import { numberOf } from "../../terms.ts";
import type { Expression } from "../tree.ts";
import { STREAM } from "../types.ts";
import { routine, type Lowering } from "./context.ts";
import { heldAddress } from "./conversion.ts";

export const streamOperand = (cx: Lowering, argument: Expression): Term =>
  heldAddress(cx, cx.expression(argument), STREAM);

/** Only stdin, stdout and stderr are constants. */
const isStandard = (stream?: Term): boolean => !stream || numberOf(stream) !== undefined;

/** Without a stream, these use a standard one. */
export function reading(cx: Lowering, name: string, stream?: Term): Routine {
  if (isStandard(stream)) return routine(name, ["input"]);
  cx.facts.readsFiles = true;
  return routine(name, ["input", "streams", "files"], ["input", "streams"]);
}

export function writing(cx: Lowering, name: string, unused: boolean, stream?: Term): Routine {
  if (isStandard(stream)) return { ...routine(name, [], ["output"]), output: unused };
  if (cx.facts.readsFiles) return routine(name, ["streams", "files"], ["output", "files"]);
  return { ...routine(name, ["streams"], ["output"]), output: unused };
}

export const alsoUsing = (base: Routine, reads: readonly string[], writes: readonly string[] = []): Routine => ({
  ...base,
  reads: [...new Set([...base.reads, ...reads])],
  writes: [...new Set([...base.writes, ...writes])],
});
