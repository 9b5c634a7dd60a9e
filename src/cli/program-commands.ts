import { Option, type Command } from "commander";
import type { ProgramScenario } from "../scenario/program-scenario.ts";
import { parseCount } from "../scenario/typed-values.ts";
import { reportFailure, type Paths } from "./exit.ts";
import { addExportOptions } from "./export-options.ts";
import type * as Actions from "./program-actions.ts";
import { addProgramOptions, type ProgramOptions } from "./program-options.ts";
import { USUAL_ADDRESS } from "./serve.ts";
import { parsed, repeated } from "./setting-options.ts";

type Action<Options> = (scenario: ProgramScenario, options: Options, paths?: Paths) => void | Promise<void>;

/** Loads the core only for the commands that need it. */
function perform<Options>(choose: (actions: typeof Actions) => Action<Options>) {
  return async (operands: string[], options: Options & ProgramOptions) => {
    const [actions, { readScenario }] = await Promise.all([
      import("./program-actions.ts"),
      import("./read-scenario.ts"),
    ]);
    const { scenario, paths } = await readScenario(operands, options);
    try {
      await choose(actions)(scenario, options, paths);
    } catch (error) {
      reportFailure(error, paths);
    }
  };
}

export function addProgramCommands(program: Command): void {
  const command = (name: string, description: string): Command =>
    addProgramOptions(program.command(name).description(description));
  const timed = (name: string, description: string): Command =>
    addExportOptions(command(name, description))
      .option("--verify", "also compute values, serially and per rank, and compare them")
      .option("--remarks", "also list what the compiler did, and what stopped it")
      .option("--candidates", "also rank the layouts that the compiler weighed")
      .option("--hops", "also count the messages by the links that they cross")
      .option("--json", "print one JSON object");

  timed("run", "compile and simulate one configuration").action(perform((actions) => actions.run));
  timed("compare", "simulate before and after optimization").action(perform((actions) => actions.compare));
  command("compile", "print the per-rank program")
    .addOption(new Option("--emit <FORM>", "what to print").choices(["spmd", "mpi"]).default("spmd"))
    .action(perform((actions) => actions.compile));
  command("sweep", "vary one or two options, and print CSV")
    .requiredOption(
      "--vary <NAME=VALUES>",
      "such as procs=1..64, n=100,200 or topology=torus,mesh; once or twice",
      repeated(String),
    )
    .option("--weak <NAME=VALUE>", "a size on one rank, which then grows with procs; repeatable", repeated(String))
    .option("--dimensions <D>", "such sizes grow with the Dth root of procs", parsed(parseCount), 2)
    .option("--json", "print one JSON object instead")
    .action(perform((actions) => actions.sweep));
  command("link", "print a link that holds the whole scenario")
    .option("--base <URL>", "where the page is served", USUAL_ADDRESS)
    .option("--json", "print one JSON object, with the link and its scenario")
    .action(perform((actions) => actions.link));
}
