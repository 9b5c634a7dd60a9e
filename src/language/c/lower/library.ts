import { constant } from "../../../ir/expression.ts";
import type { Term } from "../../../ir/unit.ts";
import { apply, cast } from "../../terms.ts";
import type { Expression } from "../tree.ts";
import { common, DOUBLE, INT, LONG, SIZE, STREAM, STRING, type PointerType } from "../types.ts";
import { routine, type Lowering } from "./context.ts";
import { heldAddress, store, termOf, truthOf, valueOf } from "./conversion.ts";
import { lowerPrint, lowerScan, PRINTERS, SCANNERS } from "./formatted.ts";
import { long, product } from "./layout.ts";
import { stateOf, stringOperand, textOf } from "./literal.ts";
import { MATHEMATICS, type Mathematical } from "./mathematics.ts";
import { MEMORY, sizeIn, typedPointer } from "./memory.ts";
import { NOTHING, numeric, target, type Operand, type Pointer } from "./operand.ts";
import { IDLE, SIGNATURES, type Parameter, type Signature } from "./signatures.ts";
import { alsoUsing, reading, streamOperand, writing } from "./transfer.ts";

const NUMBERS = { int: INT, long: LONG, size: SIZE, double: DOUBLE };

const WAYS_ROUND = new Map([
  ["pthread_create", "give the serial version of the program"],
  ["memcmp", "compare the elements in a loop"],
  ["fread", "read the data as text with fscanf"],
  ["system", "leave the command out"],
]);

export function requireCount(cx: Lowering, name: string, count: number, given: readonly Expression[]): void {
  if (given.length !== count) cx.fail("type", `${name} takes ${count} argument(s) but is given ${given.length}`);
}

const held = (type: PointerType, address: Term): Pointer => ({
  kind: "pointer",
  type,
  parts: [{ kind: "held", address }],
});

/** Calls a function that the program does not define. */
export function callLibrary(cx: Lowering, name: string, given: readonly Expression[], unused: boolean): Operand {
  const [mathematical, memory, signature] = [MATHEMATICS.get(name), MEMORY.get(name), SIGNATURES.get(name)];
  const format = PRINTERS.get(name) ?? SCANNERS.get(name);
  const count = mathematical?.count ?? memory?.[0] ?? signature?.parameters.length;
  requireCount(cx, name, count ?? Math.max(given.length, (format ?? -1) + 1), given);
  if (mathematical) return callMathematical(cx, name, mathematical, given);
  if (memory) return memory[1](cx, given);
  if (signature) return callPlain(cx, name, signature, given, unused);
  if (format !== undefined) return (PRINTERS.has(name) ? lowerPrint : lowerScan)(cx, name, given, unused);
  if (name === "fopen") return open(cx, given);
  if (name === "fwrite") return write(cx, given);
  if (name === "time") return time(cx, given);
  if (name === "getenv") return held(STRING, long(0));
  const stops = ["exit", "_exit", "_Exit", "abort"].includes(name);
  if (!stops && !IDLE.has(name)) {
    const wayRound = WAYS_ROUND.get(name) ?? "define it, or add the file or the #include that does";
    cx.fail("unsupported", `the function ${name} is neither defined nor supported; ${wayRound}`);
  }
  for (const argument of given) cx.expression(argument.kind === "cast" ? argument.operand : argument, true);
  if (stops) cx.emit({ kind: "stop" });
  return stops ? NOTHING : numeric(constant(IDLE.get(name)!));
}

function callMathematical(
  cx: Lowering,
  name: string,
  { operator, type }: Mathematical,
  given: readonly Expression[],
): Operand {
  const terms = given.toReversed().map((argument) => termOf(cx, cx.expression(argument), name));
  const result = type ?? common(terms[0].type, terms[1].type);
  return numeric(apply(operator, result, ...terms.reverse().map((term) => cast(term, result))));
}

function operandOf(cx: Lowering, kind: Parameter, argument: Expression, name: string): Term {
  if (kind === "text") return stringOperand(cx, argument);
  if (kind === "stream") return streamOperand(cx, argument);
  if (kind === "string") return heldAddress(cx, cx.expression(argument), STRING);
  return cast(termOf(cx, cx.expression(argument), name), NUMBERS[kind].type);
}

function callPlain(
  cx: Lowering,
  name: string,
  signature: Signature,
  given: readonly Expression[],
  unused: boolean,
): Operand {
  const { result, parameters, reads, writes, transfer } = signature;
  const operands = parameters.map((kind, i) => operandOf(cx, kind, given[i], name));
  const strings = operands.filter((_, i) => parameters[i] === "text" || parameters[i] === "string");
  const [bare, stream] = [name.replace("__", ""), operands[parameters.indexOf("stream")]];
  const discarded = unused || result === "void";
  const base =
    transfer === "in" ? reading(cx, bare, stream) : transfer ? writing(cx, bare, discarded, stream) : routine(bare);
  const called = alsoUsing(base, [...reads, ...stateOf(strings)], writes);
  if (discarded) {
    cx.emit({ kind: "call", routine: called, operands });
    return NOTHING;
  }
  if (result === "string") return held(STRING, cx.call(called, "int64", ...operands));
  return numeric(cx.call(called, NUMBERS[result].type, ...operands));
}

/** Opening for writing always succeeds, so it doesn't depend on what has been written before. */
function open(cx: Lowering, given: readonly Expression[]): Operand {
  requireCount(cx, "fopen", 2, given);
  const operands = given.map((argument) => stringOperand(cx, argument));
  const mode = given[1].kind === "string" ? String(textOf(given[1]).value) : "r+";
  const reads = ["streams", ...(mode.startsWith("r") ? ["files"] : []), ...stateOf(operands)];
  const writes = ["streams", ...(/[wa+]/.test(mode) ? ["files"] : [])];
  return held(STREAM, cx.call(routine("fopen", reads, writes), "int64", ...operands));
}

/** Nothing shows a virtual file, so of binary data the library is told only that there is some. */
function write(cx: Lowering, given: readonly Expression[]): Operand {
  requireCount(cx, "fwrite", 4, given);
  const [[part], size, count] = [
    typedPointer(cx, given[0]).parts,
    sizeIn(cx, given[1]),
    cx.kept("count", sizeIn(cx, given[2])),
  ];
  const stream = streamOperand(cx, given[3]);
  if (part.kind !== "held")
    cx.report.note("unsupported", "what fwrite writes is not kept, and costs no messages", cx.span);
  const operands = [stream, product(size, count), ...(part.kind === "held" ? [part.address] : [])];
  cx.emit({
    kind: "call",
    routine: alsoUsing(writing(cx, "fwrite", true, stream), stateOf(operands.slice(2))),
    operands,
  });
  return numeric(cast(count, "uint64"));
}

function time(cx: Lowering, given: readonly Expression[]): Operand {
  requireCount(cx, "time", 1, given);
  const result = valueOf(cx, given[0]);
  const now = callLibrary(cx, "__time", [], false);
  if (result.kind === "pointer" && result.type.to.kind === "number") {
    const body = cx.capture(() => store(cx, target(result, cx.span), now));
    cx.emit({ kind: "if", condition: truthOf(cx, result), body, otherwise: [] });
  }
  return now;
}
