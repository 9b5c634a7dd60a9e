import { constant } from "../../../ir/expression.ts";
import { NULL } from "../../../ir/unit-builders.ts";
import type { Term } from "../../../ir/unit.ts";
import { apply, cast, ONE, ZERO } from "../../terms.ts";
import { dynamicOf, handleOf } from "../lower/allocation.ts";
import { forEachPosition, lengthOf, listOf, scalar } from "../lower/operand.ts";
import { calculate } from "../lower/operators.ts";
import { pure, stateful } from "../lower/routines.ts";
import { hugeOf, text } from "../lower/types.ts";
import { named, type Call, type Intrinsics } from "./call.ts";

/** Every run starts at 09:00 on 1 January 2000, in the order of DATE_AND_TIME's VALUES. */
const DATE = [2000, 1, 1, 0, 9, 0, 0, 0];
const DATE_TEXT = "Sat Jan  1 09:00:00 2000";

const seconds = ({ build }: Call): Term => build.call(stateful("clock", "clock"), "float64");

function fill(call: Call, parameter: string, values: readonly Term[]): void {
  const sink = call.sink(parameter);
  if (sink && sink.shape.length !== 1) call.fail(`needs an array for ${parameter.toUpperCase()}`);
  values.forEach((value, i) => sink?.put(value, [constant(i)]));
}

function give(call: Call, parameter: string, value: () => Term): void {
  const sink = call.sink(parameter);
  if (sink) forEachPosition(call.build, sink, (positions) => sink.put(value(), positions));
}

function elapsed(call: Call): Term {
  const now = seconds(call);
  fill(call, "values", [now, ZERO]);
  return cast(now, "float32");
}

function argument(call: Call, number: Term, parameter: string): void {
  const { build } = call;
  const value = build.call(pure("argument"), "text", number);
  const length = lengthOf(build, scalar(value));
  const room = call.sink(parameter)?.length;
  give(call, parameter, () => value);
  give(call, "length", () => length);
  give(call, "status", () => {
    const cut = apply("select", "int32", apply("greater", "bool", length, room ?? length), constant(-1), ZERO);
    return apply(
      "select",
      "int32",
      apply("greater", "bool", number, build.call(pure("argumentCount"), "int32")),
      constant(42),
      cut,
    );
  });
}

export const SYSTEM_FUNCTIONS: Intrinsics = {
  ...named("command_argument_count iargc", () => [
    "",
    ({ build }) => scalar(build.call(pure("argumentCount"), "int32")),
  ]),
  omp_get_wtime: ["", (call) => scalar(seconds(call))],
  second: ["", (call) => scalar(cast(seconds(call), "float32"))],
  secnds: [
    "x",
    (call) => scalar(calculate("subtract", cast(seconds(call), "float32"), call.operand("x", "a real").at([]))),
  ],
  ...named("etime dtime", () => ["values", (call) => scalar(elapsed(call))]),
  ...named("time mclock", () => ["", (call) => scalar(cast(seconds(call), "int32"))]),
  fdate: ["", () => scalar(text(DATE_TEXT))],
  ...named("rand ran irand", (name) => [
    "flag",
    (call) => {
      const flag = call.given.has("flag") ? call.index("flag") : ZERO;
      return scalar(
        name === "irand"
          ? call.build.call(stateful(name, "random"), "int32", flag)
          : call.build.call(stateful("rand", "random"), "float32", flag),
      );
    },
  ]),
};

export const SYSTEM_SUBROUTINES: Intrinsics<void> = {
  ...named("cpu_time second", () => ["time", (call) => give(call, "time", () => seconds(call))]),
  ...named("etime dtime", () => [
    "values time",
    (call) => {
      const now = elapsed(call);
      give(call, "time", () => now);
    },
  ]),
  system_clock: [
    "count count_rate count_max",
    (call) => {
      const wide = [...call.given.keys()].every((name) => call.sink(name)?.type.endsWith("64"));
      const rate = constant(wide ? 1e9 : 1000, "float64");
      give(call, "count", () => calculate("multiply", seconds(call), rate));
      give(call, "count_rate", () => rate);
      give(call, "count_max", () => hugeOf(wide ? "int64" : "int32"));
    },
  ],
  date_and_time: [
    "date time zone values",
    (call) => {
      for (const [name, value] of Object.entries({ date: "20000101", time: "090000.000", zone: "+0000" }))
        give(call, name, () => text(value));
      fill(
        call,
        "values",
        DATE.map((part) => constant(part)),
      );
    },
  ],
  fdate: ["date", (call) => give(call, "date", () => text(DATE_TEXT))],
  itime: [
    "values",
    (call) =>
      fill(
        call,
        "values",
        DATE.slice(4, 7).map((part) => constant(part)),
      ),
  ],
  idate: [
    "values",
    (call) =>
      fill(
        call,
        "values",
        DATE.slice(0, 3)
          .toReversed()
          .map((part) => constant(part)),
      ),
  ],
  random_number: [
    "harvest",
    (call) => {
      const { type } = call.operand("harvest", "a real");
      give(call, "harvest", () =>
        call.build.call(stateful("random", "random"), type, constant(type === "float32" ? 24 : 32)),
      );
    },
  ],
  random_seed: [
    "size put get",
    (call) => {
      const { build } = call;
      const seed = call.given.has("put") ? call.array("put", "an integer", 1) : listOf(build, [ZERO], "int32");
      give(call, "size", () => constant(8));
      give(call, "get", () => ONE);
      if (!call.given.has("size") && !call.given.has("get"))
        build.perform(stateful("reseed", "random"), seed.at([ZERO]));
    },
  ],
  srand: ["seed", (call) => call.build.perform(stateful("srand", "random"), call.index("seed"))],
  getarg: ["pos value", (call) => argument(call, call.index("pos"), "value")],
  get_command_argument: ["number value length status", (call) => argument(call, call.index("number"), "value")],
  ...named("getenv get_environment_variable", () => [
    "name value length status trim_name",
    (call) => {
      for (const [name, value] of Object.entries({ value: text(""), length: ZERO, status: ONE }))
        give(call, name, () => value);
    },
  ]),
  move_alloc: [
    "from to",
    (call) => {
      const [from, to] = ["from", "to"].map(
        (name) => handleOf(dynamicOf(call.scope, call.syntax(name))) ?? call.fail("needs two arrays"),
      );
      call.build.emit({ kind: "point", target: to, value: from });
      call.build.emit({ kind: "point", target: from, value: NULL });
    },
  ],
  ...named("exit abort", () => ["status", ({ build }) => build.emit({ kind: "stop" })]),
  ...named("flush sleep random_init omp_set_num_threads omp_set_dynamic", () => ["...", () => {}]),
  ...named("system execute_command_line", () => [
    "...",
    (call) => call.unsupported("", "a program here can run no commands, so leave the call out"),
  ]),
};
