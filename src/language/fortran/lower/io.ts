import { refuse } from "../../../ir/diagnostic.ts";
import { constant } from "../../../ir/expression.ts";
import type { Routine } from "../../../ir/program.ts";
import type { Term } from "../../../ir/unit.ts";
import { apply, ZERO } from "../../terms.ts";
import type { Expression, Transfer } from "../syntax/tree.ts";
import { sinkOf } from "./assignment.ts";
import { countedLoop } from "./constructs.ts";
import { elementsOf, forEachPosition, lengthOf } from "./operand.ts";
import { concatenate } from "./operators.ts";
import { partsOf, recordOf, refuseRecord, standIn } from "./records.ts";
import { printing, pure, stateful } from "./routines.ts";
import type { Scope } from "./scope.ts";
import { text, truth } from "./types.ts";

const [ERROR_UNIT, INPUT_UNIT, OUTPUT_UNIT] = [0, 5, 6];

/** The specifiers that are taken, beside UNIT, IOSTAT, IOMSG and ERR. */
const SPECIFIERS: Readonly<Record<string, readonly string[]>> = {
  read: ["fmt", "advance", "end", "eor"],
  write: ["fmt", "advance"],
  open: ["file", "status", "position", "newunit", "form", "action", "access", "recl"],
  close: ["status"],
  inquire: ["file", "exist", "opened"],
};

type Specifiers = ReadonlyMap<string, Expression>;

export function lowerInputOutput(scope: Scope, transfer: Transfer, jump: (label: number) => void): void {
  const { build } = scope;
  const { verb, controls, items, span } = transfer;
  const given = new Map(controls.map(({ keyword, value }, i) => [keyword ?? ["unit", "fmt"][i] ?? "", value]));
  for (const [name, value] of given) {
    if (["unit", "iostat", "iomsg", "err", ...(SPECIFIERS[verb] ?? [])].includes(name)) continue;
    if (!name) refuse("syntax", "this needs a keyword, such as IOSTAT=", value.span);
    const way = name === "rec" || name === "pos" ? "read and write the file in order" : "leave it out";
    refuse("unsupported", `${name.toUpperCase()}= is not supported in ${verb.toUpperCase()}; ${way}`, value.span);
  }
  const transfers = verb === "read" || verb === "write";
  if (!transfers && items.length > 0) refuse("syntax", `${verb.toUpperCase()} takes no list of items`, items[0].span);
  const checked = ["iostat", "err", "end", "eor"].some((name) => given.has(name));
  const status = checked ? build.copy(ZERO, "status") : undefined;
  const finish = (routine: Routine, ...operands: Term[]): void =>
    build.emit({ kind: "call", routine, operands, result: status?.variable });
  const syntax = given.get("unit");
  const internal =
    transfers && syntax && syntax.kind !== "star" && build.probe(() => scope.operand(syntax).type).result === "text";
  if (verb === "inquire") inquire(scope, given);
  else if (internal && verb === "write") writeInternal(scope, syntax, given, items);
  else if (internal)
    read(scope, (step) => stateful(`decode.${step}`, "decode"), scope.scalar(syntax), given, items, finish);
  else {
    const standard =
      verb === "read"
        ? [INPUT_UNIT]
        : verb === "write"
          ? [OUTPUT_UNIT, ERROR_UNIT]
          : [INPUT_UNIT, OUTPUT_UNIT, ERROR_UNIT];
    const fresh = given.get("newunit");
    if (!syntax && !fresh) refuse("syntax", `${verb.toUpperCase()} needs a unit`, span);
    const unit = !syntax
      ? build.call(stateful("newUnit", "files"), "int32")
      : syntax.kind === "star"
        ? constant(standard[0])
        : scope.index(syntax);
    if (fresh) sinkOf(scope, fresh).put(unit);
    const act = (...states: string[]): void => {
      const seen = verb === "write" && !(states.includes("files") && scope.world.readsFiles) ? printing : stateful;
      if (verb === "write") write(scope, (step) => seen(`write.${step}`, ...states), unit, given, items);
      else if (verb === "read") read(scope, (step) => stateful(`read.${step}`, ...states), unit, given, items, finish);
      else if (verb !== "flush")
        finish(
          stateful(verb.replace(" f", "F"), ...states),
          unit,
          truth(given.has("iostat") || given.has("err")),
          ...options(scope, given, verb),
        );
    };
    // Keeping the standard streams apart from files lets sizes be read at compile time after output has begun.
    const isStandard = standard
      .map((number) => apply("equal", "bool", unit, constant(number)))
      .reduce((a, b) => apply("or", "bool", a, b));
    const states = transfers ? [verb === "read" ? "input" : "output"] : ["input", "output", "files"];
    build.when(
      isStandard,
      () => act(...states),
      () => act("files"),
    );
  }
  if (!status) return;
  const [iostat, iomsg] = [given.get("iostat"), given.get("iomsg")];
  if (iostat) sinkOf(scope, iostat).put(status);
  if (iomsg) {
    const fault = { ...pure("fault"), reads: ["input", "files", "decode"] };
    build.when(apply("notEqual", "bool", status, ZERO), () => sinkOf(scope, iomsg).put(build.call(fault, "text")));
  }
  for (const [name, operator, code] of [
    ["end", "equal", -1],
    ["eor", "equal", -2],
    ["err", "greater", 0],
  ] as const) {
    const label = given.get(name);
    if (label) build.when(apply(operator, "bool", status, constant(code)), () => jump(scope.constant(label)));
  }
}

function options(scope: Scope, given: Specifiers, verb: string): Term[] {
  const names = verb === "open" ? ["file", "status", "position", "access"] : verb === "close" ? ["status"] : [];
  return names.map((name) => option(scope, given, name));
}

function option(scope: Scope, given: Specifiers, name: string): Term {
  const value = given.get(name);
  return value ? scope.scalar(value, "CHARACTER") : text("");
}

/** A star for list-directed transfer, and nothing for unformatted. */
function formatOf(scope: Scope, given: Specifiers): Term {
  const format = given.get("fmt");
  if (!format || format.kind === "star") return text(format ? "*" : "");
  if (format.kind === "number") {
    const label = scope.constant(format);
    for (let inner: Scope | undefined = scope; inner?.home === scope.home; inner = inner.parent) {
      const found = inner.all("format").find((statement) => statement.label === label);
      if (found) return text(found.text);
    }
    refuse("undeclared", `no FORMAT has the label ${label}`, format.span);
  }
  const operand = scope.operand(format);
  if (operand.type !== "text")
    refuse(
      "unsupported",
      "a format must be a star, a label or a string; NAMELIST and ASSIGN are not supported",
      format.span,
    );
  if (operand.shape.length === 0) return operand.at([]);
  return (elementsOf(operand) ?? []).reduce((a, b) => concatenate(scope.build, a, b), text(""));
}

function forEachItem(scope: Scope, items: readonly Expression[], transfer: (item: Expression) => void): void {
  for (const item of items) {
    if (item.kind === "impliedDo") countedLoop(scope, item.control, () => forEachItem(scope, item.items, transfer));
    else for (const part of itemsOf(scope, item)) transfer(part);
  }
}

/** A scalar of derived type is transferred component by component. */
function itemsOf(scope: Scope, item: Expression): Expression[] {
  if (!recordOf(scope, item)) return [item];
  const { shape } = scope.build.probe(() => scope.operand(standIn(scope, item))).result;
  return shape.length > 0
    ? refuseRecord("an array of derived type in input or output", item.span)
    : (partsOf(scope, item) ?? []);
}

function putItems(scope: Scope, put: Routine, items: readonly Expression[]): void {
  const { build } = scope;
  forEachItem(scope, items, (item) => {
    const operand = scope.operand(item);
    forEachPosition(build, operand, (positions) => build.perform(put, operand.at(positions), text(operand.type)));
  });
}

function write(
  scope: Scope,
  routine: (step: string) => Routine,
  unit: Term,
  given: Specifiers,
  items: readonly Expression[],
): void {
  scope.build.perform(routine("begin"), unit, formatOf(scope, given), option(scope, given, "advance"));
  putItems(scope, routine("put"), items);
  scope.build.perform(routine("end"));
}

function writeInternal(scope: Scope, unit: Expression, given: Specifiers, items: readonly Expression[]): void {
  const { build } = scope;
  const sink = sinkOf(scope, unit);
  if (sink.shape.length > 0)
    refuse("unsupported", "an array as an internal file is not supported; write to one element at a time", unit.span);
  build.perform(
    stateful("encode.begin", "encode"),
    sink.length ?? lengthOf(build, scope.operand(unit)),
    formatOf(scope, given),
  );
  putItems(scope, stateful("encode.put", "encode"), items);
  sink.put(build.call(stateful("encode.end", "encode"), "text"));
}

function read(
  scope: Scope,
  routine: (step: string) => Routine,
  source: Term,
  given: Specifiers,
  items: readonly Expression[],
  finish: (routine: Routine) => void,
): void {
  const { build } = scope;
  const handles = (name: string): Term => truth(given.has(name) || given.has("iostat"));
  build.perform(
    routine("begin"),
    source,
    formatOf(scope, given),
    option(scope, given, "advance"),
    handles("end"),
    handles("err"),
    handles("eor"),
  );
  forEachItem(scope, items, (item) => {
    const sink = sinkOf(scope, item);
    // An item keeps its value where the input has a null value, a slash or a fault.
    forEachPosition(build, sink, (positions) =>
      build.when(build.call(routine("next"), "bool", text(sink.type), sink.length ?? ZERO), () =>
        sink.put(build.call({ ...routine("value"), writes: [] }, sink.type), positions),
      ),
    );
  });
  finish(routine("end"));
}

function inquire(scope: Scope, given: Specifiers): void {
  const [unit, file] = [given.get("unit"), given.get("file")];
  const subject = file
    ? scope.scalar(file, "CHARACTER")
    : unit
      ? scope.index(unit)
      : refuse("syntax", "INQUIRE needs a unit or a file");
  for (const question of ["exist", "opened"]) {
    const answer = given.get(question);
    if (answer) sinkOf(scope, answer).put(scope.build.call({ ...pure(question), reads: ["files"] }, "bool", subject));
  }
}
