import type { Command } from "commander";
import { PASS_NAMES } from "../scenario/passes.ts";
import { withDefine, type Configuration } from "../scenario/program-scenario.ts";
import { parseCount, parseDefine, parsePasses, parseShape } from "../scenario/typed-values.ts";
import { readFile } from "./read-file.ts";
import {
  addSettingOptions,
  given,
  parsed,
  repeated,
  settingFrom,
  type Assignment,
  type SettingOptions,
} from "./setting-options.ts";

export interface ProgramOptions extends SettingOptions {
  readonly grid?: number[];
  readonly distribute?: string[];
  readonly opt?: Configuration["passes"];
  readonly without?: Configuration["passes"];
  readonly strip?: number | "auto";
  readonly candidate?: string;
  readonly algorithm?: readonly Assignment[];
  readonly set?: readonly Assignment[];
  readonly arg?: string[];
  readonly stdin?: string;
  readonly include?: string[];
}

export function addProgramOptions(command: Command): Command {
  command
    .argument("<FILE...>", "the program's files, a saved scenario (.json) or a link")
    .optionsGroup("Program:")
    .option("--set <NAME=VALUE>", "override a PARAMETER, macro or free name; repeatable", repeated(parseDefine))
    .option("--arg <TEXT>", "a command-line argument for the program; repeatable", repeated(String))
    .option("--stdin <FILE>", "the program's standard input; - passes on this command's own")
    .option("-I, --include <FOLDER>", "also look there for included files; repeatable", repeated(String))
    .optionsGroup("Compiler:")
    .option("--opt <PASSES>", "all (default), none, or a list such as vectorize,coalesce", parsePasses)
    .option(
      "--without <PASSES>",
      "leave these out; under all, the others still decline where they would not pay",
      parsePasses,
    )
    .option(
      "--strip <SIZE>",
      "auto (default), or a pipeline's strip size",
      parsed((text) => (text.trim() === "auto" ? "auto" : parseCount(text))),
    )
    .option(
      "--algorithm <COLLECTIVE=NAME>",
      "such as broadcast=mst, in place of the cost model's choice; repeatable",
      repeated(parseDefine),
    )
    .option("--candidate <NAME>", "one of the layouts that the compiler weighed, in place of the fastest")
    .option("--grid <SHAPE>", "the processor grid, such as 4x4", parsed(parseShape))
    .option("--distribute <LAYOUT>", "such as 'a(*,BLOCK)', overriding directives; repeatable", repeated(String));
  return addSettingOptions(command);
}

/** What the options change. Sizes and layouts add to those of `stored`. */
export function configurationFrom(options: ProgramOptions, stored?: Configuration): Partial<Configuration> {
  const { grid, distribute, opt, strip, candidate, algorithm, set, arg, stdin } = options;
  // P and the grid must agree, so giving either frees the stored other.
  const freed = stored && (grid ?? options.procs) ? { grid: null, procs: null } : {};
  return {
    ...freed,
    ...settingFrom(options, stored),
    ...given({
      grid,
      layouts: distribute && [...(stored?.layouts ?? []), ...distribute],
      passes: opt,
      without: options.without === "all" ? [...PASS_NAMES] : options.without,
      strip: strip === "auto" ? null : strip,
      candidate,
      algorithms: algorithm && {
        ...stored?.algorithms,
        ...Object.fromEntries(algorithm.map(({ name, value }) => [name, value])),
      },
      defines: set?.reduce((defines, { name, value }) => withDefine(defines, name, value), stored?.defines ?? []),
      arguments: arg,
      standardInput: stdin && readFile(stdin).text,
    }),
  };
}
