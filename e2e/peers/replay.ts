import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { piecesOf, type TextFile } from "../../src/export/traces/text-file.ts";

/** Writes the files of a SimGrid export to a scratch folder, and hands `run` the path of their script. */
export function withReplay<Result>(files: Iterable<TextFile>, run: (script: string) => Result): Result {
  const folder = mkdtempSync(join(tmpdir(), "haloscope-replay-"));
  try {
    for (const { name, lines } of files) writeFileSync(join(folder, name), Buffer.concat([...piecesOf(lines)]));
    return run(join(folder, "replay.sh"));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
