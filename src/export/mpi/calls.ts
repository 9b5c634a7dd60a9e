import { refuse } from "../../ir/diagnostic.ts";
import { contains, firstRank, type Home } from "../../ir/layout.ts";
import type { Call, Expression } from "../../ir/program.ts";
import { BYTES, isFloat, type ValueType } from "../../ir/value.ts";
import type { Context } from "./context.ts";
import { TEMPLATES } from "./routines.ts";
import { cType, quoted, type Guarded } from "./syntax.ts";

/** The position of each routine's format among its operands. */
const PRINTERS = new Map(Object.entries({ "c.printf": 0, "c.fprintf": 1, "c.sprintf": 1, "c.snprintf": 2 }));
const CONVERSION = /%([-+ #0']*[*\d]*(?:\.[*\d]*)?)(hh|h|ll|[lLqjzt]|)([^]?)/g;

/** A routine with state runs on rank 0, which hands its result to the rest of the executor. */
export function callLines(
  call: Call,
  homes: readonly Home[],
  guard: (lines: string[]) => Guarded,
  cx: Context,
): Guarded[] {
  const { routine, result } = call;
  const code = codeOf(call, cx);
  const name = result && cx.scalar(result);
  const line = name ? `${name} = ${code};` : /^\w+\(.*\)$|^\(\*/.test(code) ? `${code};` : `(void)(${code});`;
  const first = firstRank(cx.spmd.ranks);
  const others = homes.filter((home) => !contains(first, home));
  if (!result || others.length === 0 || routine.reads.length + routine.writes.length === 0) return [guard([line])];
  const lists = others.map((home) => cx.grid.list(home, cx.expressions)).join(", ");
  const sharing =
    result.type === "text"
      ? `${name} = hand_out_text(${name}, ${others.length}, (const Pin *[]){${lists}});`
      : others[0].length === 0
        ? `BROADCAST(${cType(result.type)}, ${name}, 0);`
        : `HAND_OUT(${cType(result.type)}, ${name}, ${others.length}, ${lists});`;
  return [{ test: "rank == 0", lines: [line] }, guard([sharing])];
}

function codeOf(call: Call, cx: Context): string {
  const { routine, operands, span } = call;
  const values = operands.map((operand) => cx.expressions.of(operand));
  const isCut = (operand: Expression): boolean => operand.kind === "constant" && String(operand.value).includes("\0");
  if (routine.name.startsWith("fortran.") && operands.some(isCut))
    refuse("unsupported", "a string that holds the null character cannot be exported to MPI", span);
  if (PRINTERS.has(routine.name)) return printing(call, cx);
  const template =
    TEMPLATES.get(routine.name) ??
    typedTemplate(call) ??
    refuse("unsupported", `${routine.name.replace(/^\w+\./, "")} cannot be exported to MPI; leave the call out`, span);
  return template.replace(/([$@#])([\d*])/g, (_, kind: string, which: string) => {
    const at = Number(which) - 1;
    if (which === "*") return values.join(", ");
    return kind === "@" ? stringOf(operands[at], cx) : kind === "#" ? streamOf(operands[at], cx) : (values[at] ?? "0");
  });
}

const kindOf = (type: ValueType): "text" | "logical" | "real" | "integer" =>
  type === "text" ? "text" : type === "bool" ? "logical" : isFloat(type) ? "real" : "integer";

/** The routines whose C depends on the type of an item. */
function typedTemplate({ routine, operands, result }: Call): string | undefined {
  const [first] = operands;
  const field = result && kindOf(result.type).replace("logical", "integer");
  switch (routine.name.replace(/\.(?:encode|write)\./, ".write.").replace(".decode.", ".read.")) {
    case "fortran.write.put": {
      const kind = kindOf(first.type);
      return `write_${kind}($1${kind === "real" || kind === "integer" ? `, ${BYTES[first.type]}` : ""})`;
    }
    case "fortran.read.next": {
      const type = (first.kind === "constant" ? first.value : "") as ValueType;
      const letter = { text: "a", logical: "l", real: "f", integer: "i" }[kindOf(type)];
      return `read_item('${letter}', ${type === "text" ? "$2" : BYTES[type]})`;
    }
    case "fortran.read.value":
      return `reader.${field ?? "integer"}`;
    case "c.scanned":
      return `scanned.items[$1].${field ?? "integer"}`;
    case "fortran.stop":
      return `fprintf(stderr, "%s ${operands[1].type === "text" ? '%s\\n", $1, $2' : '%ld\\n", $1, (long)($2)'})`;
    case "fortran.exist":
      return first.type === "text" ? "file_exists($1)" : "($1) >= 0";
    case "fortran.opened":
      return first.type === "text" ? "is_file_open($1)" : "is_unit_open($1)";
    case "c.fwrite":
      return operands.length > 2 ? "fwrite(@3, 1, $2, #1)" : undefined;
    default:
      return undefined;
  }
}

const stringOf = (operand: Expression, cx: Context, reach = "string_at"): string =>
  operand.type === "text" ? cx.expressions.of(operand) : `${reach}(${cx.expressions.of(operand)})`;

function streamOf(operand: Expression, cx: Context): string {
  const standard = operand.kind === "constant" && ["stdout", "stderr"][Number(operand.value) - 2];
  return standard || `stream_at(${cx.expressions.of(operand)})`;
}

/** printf and its relatives, with each value cast to what its conversion takes. */
function printing({ routine, operands, span }: Call, cx: Context): string {
  const position = PRINTERS.get(routine.name)!;
  const [format, ...rest] = operands.slice(position);
  const leading = operands.slice(0, position).map((operand, i) => {
    if (routine.name === "c.fprintf") return streamOf(operand, cx);
    return i === 0 ? stringOf(operand, cx) : cx.expressions.of(operand);
  });
  const name = routine.name.slice("c.".length);
  if (format.kind !== "constant" || format.type !== "text") {
    // An integer among the values of a format that is known only at run time may be the address of a string.
    if (rest.some(({ type }) => type === "int64"))
      refuse("unsupported", `to be exported to MPI, this ${name} needs a literal format`, span);
    const values = rest.map((operand) => cx.expressions.of(operand));
    return `${name}(${[...leading, stringOf(format, cx), ...(values.length > 0 ? values : ["0"])].join(", ")})`;
  }
  const values: string[] = [];
  const take = (write: (operand: Expression) => string): void =>
    void values.push(
      write(rest[values.length] ?? refuse("runtime", "the format has more conversions than arguments", span)),
    );
  const text = String(format.value)
    .split("\0")[0]
    .replace(CONVERSION, (whole, flags: string, size: string, letter: string) => {
      if (letter === "%") return "%%";
      if (/[aAnp]/.test(letter)) refuse("unsupported", `printf's ${whole} is not supported; use %e or %d`, span);
      if (!/[diuoxXcsfFeEgG]/.test(letter)) return `%${whole}`;
      for (const _ of flags.matchAll(/\*/g)) take((operand) => cx.expressions.as("int", operand));
      const isInteger = /[diuoxX]/.test(letter);
      const width = !isInteger || size === "" ? "" : size.startsWith("h") ? size : "l";
      const type = isInteger || letter === "c" ? (width === "l" ? "int64" : "int32") : "float64";
      take((operand) =>
        letter === "s" ? stringOf(operand, cx, "string_or_null") : cx.expressions.as(cType(type), operand),
      );
      return `%${flags}${width}${letter}`;
    });
  return `${name}(${[...leading, ...(text ? [quoted(text), ...values] : ['"%s"', '""'])].join(", ")})`;
}
