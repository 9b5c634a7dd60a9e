#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { addCollectiveCommands } from "./collective-commands.ts";
import { EXIT, reportFailure } from "./exit.ts";
import { addFitCommand } from "./fit-command.ts";
import { addProgramCommands } from "./program-commands.ts";
import { addServeCommand } from "./serve.ts";

const program = new Command("haloscope")
  .description(manifest.description)
  .version(manifest.version)
  .showHelpAfterError("(add --help for usage)")
  .exitOverride();

addServeCommand(program);
addProgramCommands(program);
addCollectiveCommands(program);
addFitCommand(program);

// A reader such as `head` may leave before the output ends.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") reportFailure(error);
  process.exit();
});

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) reportFailure(error);
  else if (error.exitCode !== 0) process.exitCode = EXIT.usage;
}
