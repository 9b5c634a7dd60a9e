import * as v from "valibot";
import { COLLECTIVE_NAMES } from "../ir/routing.ts";
import { count, settingEntries } from "./setting.ts";
import { comparisonOf, VERSION } from "./sides.ts";
import { validate } from "./validate.ts";

const name = v.pipe(v.string(), v.nonEmpty("A name cannot be empty"));

const distinctNames = <Item extends { name: string }>(what: string): v.CheckItemsAction<Item[], string> =>
  v.checkItems(
    (item, index, items) => items.findIndex((other) => other.name === item.name) === index,
    `Two ${what} have the same name`,
  );

const programEntries = {
  files: v.pipe(
    v.array(v.strictObject({ name, text: v.string() })),
    v.nonEmpty("There is no file"),
    v.maxLength(256, "There are more than 256 files"),
    distinctNames("files"),
  ),
  /** Overrides of PARAMETERs, macros and free names. A list, because an object could not hold `__proto__`. */
  defines: v.optional(v.array(v.strictObject({ name, value: v.string() })), []),
  arguments: v.optional(v.array(v.string()), []),
  standardInput: v.optional(v.string(), ""),
  ...settingEntries,
  grid: v.optional(v.nullable(v.pipe(v.array(count), v.nonEmpty())), null),
  /** As in a DISTRIBUTE directive: "a(*,BLOCK)". */
  layouts: v.optional(v.array(v.string()), []),
  passes: v.optional(v.union([v.literal("all"), v.array(v.string())], 'Expected "all" or a list of passes'), "all"),
  /** Passes that are off whatever `passes` says. With "all", the others still decline where they would not pay. */
  without: v.optional(v.array(v.string()), []),
  /** A pipeline's strip size; null for the cost model's choice. */
  strip: v.optional(v.nullable(count), null),
  /** One of the compiler's candidate layouts, by name; null for the fastest. */
  candidate: v.optional(v.nullable(v.string()), null),
  /** The algorithm for each kind of collective in the program, where it is not to be chosen by cost. */
  algorithms: v.optional(v.record(v.picklist(COLLECTIVE_NAMES), v.string()), {}),
};

export const programScenario = comparisonOf("program", programEntries);

export type ProgramScenario = v.InferOutput<typeof programScenario>;

/** The whole input of one run. */
export type Configuration = ProgramScenario["shared"];

/** Compares the baseline translation with the optimized one. */
export function scenarioOf(shared: v.InferInput<typeof programScenario>["shared"]): ProgramScenario {
  return validate(programScenario, { version: VERSION, kind: "program", shared, before: { passes: [] } }, "option");
}

/** Sets one override, or with no value removes it. */
export function withDefine(defines: Configuration["defines"], name: string, value?: string): Configuration["defines"] {
  const others = defines.filter((define) => define.name !== name);
  return value === undefined ? others : [...others, { name, value }];
}
