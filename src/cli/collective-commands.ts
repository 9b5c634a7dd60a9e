import { Argument, Option, type Command } from "commander";
import { OPERATION_NAMES, STUDY_NAMES } from "../scenario/collective-scenario.ts";
import { parseCount, parseNumber, parseShape, parseWhole } from "../scenario/typed-values.ts";
import { addExportOptions } from "./export-options.ts";
import { USUAL_ADDRESS } from "./serve.ts";
import { addSettingOptions, parsed } from "./setting-options.ts";

const fromZero = (text: string): number => parseWhole(text, 0);

const withOutputOptions = (command: Command): Command =>
  addSettingOptions(command)
    .option("--json", "print one JSON object")
    .addOption(new Option("--link [URL]", "print a link to the page, served at URL, instead").preset(USUAL_ADDRESS));

/** The core is loaded only when a command runs. */
export function addCollectiveCommands(program: Command): void {
  const collective = program
    .command("collective")
    .description("simulate a collective operation, or compare its algorithms")
    .argument("<OPERATION>", `${OPERATION_NAMES.join(", ")}; or a link or saved scenario`)
    .optionsGroup("Call:")
    .option("--algorithm <NAME>", "auto (default), or a name from --list such as bucket, hybrid:4x4 or chain:32")
    .option("--bytes <N>", "the whole vector, but per pair for alltoall (default: 65536)", parsed(fromZero))
    .option("--root <RANK>", "of broadcast, reduce, scatter and gather (default: 0)", parsed(fromZero))
    .option(
      "--grid <SHAPE>",
      "the axes of a shift and of Gray placement, such as 4x4 (default: one ring)",
      parsed(parseShape),
    )
    .option("--distance <N>", "how far a shift goes along each axis (default: 1)", parsed(parseNumber))
    .optionsGroup("Report:")
    .option("--versus <NAME>", "run a second algorithm beside the first")
    .option("--verify", "also run the same steps on data")
    .option("--hops", "also print how many messages cross how many links")
    .addOption(
      new Option("--list", "list the algorithms, and which of them apply").conflicts([
        "versus",
        "verify",
        "hops",
        "link",
      ]),
    )
    .addOption(
      new Option("--against <AXIS>", "time every algorithm, or a comma list in --algorithm, across sizes or ranks")
        .choices(["bytes", "procs"])
        .conflicts(["list", "versus", "verify", "hops", "link"]),
    )
    .option(
      "--values <N,...>",
      "the sizes or ranks for --against",
      parsed((text) => text.split(",").map(fromZero)),
    );
  addExportOptions(withOutputOptions(collective)).action(async (operand: string, options) => {
    await (await import("./collective-actions.ts")).collective(operand, options);
  });

  const study = program
    .command("study")
    .description("compare ways to multiply matrices, to do an FFT, or to use a processor's registers")
    .addArgument(new Argument("<STUDY>", `${STUDY_NAMES.join(", ")}; or a link or saved scenario`))
    .optionsGroup("Study:")
    .option("--shape <PxQxR>", "matrix and local: A is P × Q and B is Q × R (default: 512x128x64)", parsed(parseShape))
    .option("--points <N>", "fft: a power of two (default: 4096)", parsed(parseCount))
    .option(
      "--dimensions <D>",
      "fft: 1 (default), or 3 to compare all-to-all algorithms in its transpose",
      parsed(parseCount),
    )
    .option("--registers <R>", "local: from 3 (default: 32)", parsed(parseCount))
    .option("--word-cycles <W>", "local: cycles to load or store a word (default: 1)", parsed(parseNumber))
    .option("--loop-cycles <O>", "local: cycles to start an inner loop (default: 0)", parsed(parseNumber))
    .optionsGroup("Report:")
    .option("--verify", "matrix and fft: also compute on real numbers, with the same messages")
    .option("--all", "print every row, not only the fastest 16");
  withOutputOptions(study).action(async (operand: string, options) => {
    await (await import("./collective-study-actions.ts")).study(operand, options);
  });
}
