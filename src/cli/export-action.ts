import { join } from "node:path";
import type { Subject } from "../scenario/export-formats.ts";
import type { ExportOptions } from "./export-options.ts";
import { finish } from "./progress.ts";
import { writeFile } from "./write-file.ts";

/** Does what `--export` asks, if anything. Standard output is left to the command. */
export async function exportIfAsked(subject: Subject, { export: format, out }: ExportOptions): Promise<void> {
  if (!format || !out) return;
  const { exportRun, piecesOf } = await import("../scenario/export-run.ts");
  const exported = finish(exportRun({ subject, format }));
  if ("lines" in exported) writeFile(out, piecesOf(exported.lines));
  else for (const { name, lines } of exported.files) writeFile(join(out, name), piecesOf(lines));
  for (const note of exported.notes) console.error(`warning: ${note}`);
  console.error("lines" in exported ? `Wrote ${out}` : `Wrote a replay. Start it with: sh ${join(out, "replay.sh")}`);
}
