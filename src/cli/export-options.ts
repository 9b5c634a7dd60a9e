import { Option, type Command } from "commander";
import { EXPORT_FORMATS, type ExportFormat } from "../scenario/export-formats.ts";
import { refuse } from "../scenario/failure.ts";

export interface ExportOptions {
  readonly export?: ExportFormat;
  readonly out?: string;
}

export function addExportOptions(command: Command): Command {
  return command
    .addOption(
      new Option("--export <FORMAT>", "also write the run for another tool")
        .choices(EXPORT_FORMATS)
        .conflicts(["list", "against", "link"]),
    )
    .option("--out <PATH>", "the file for --export; a folder for simgrid")
    .hook("preAction", () => {
      const { export: format, out } = command.opts<ExportOptions>();
      if (format && (!out || out === "-")) refuse("option", `--export ${format} needs --out and a path to write to.`);
      if (!format && out !== undefined)
        refuse("option", `--out needs --export and one of ${EXPORT_FORMATS.join(", ")}.`);
    });
}
