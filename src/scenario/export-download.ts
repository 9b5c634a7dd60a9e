import { Zip, ZipDeflate } from "fflate";
import type { TextFile } from "../export/traces/text-file.ts";
import type { ExportRequest } from "./export-formats.ts";
import { exportRun, piecesOf } from "./export-run.ts";
import { refuse } from "./failure.ts";
import { formatBytes, formatCount } from "./quantities.ts";
import type { Work } from "./work.ts";

/** What a zip file without extensions can list. */
const MOST_FILES = 65_535;

function* zipped(files: readonly TextFile[]): Generator<Uint8Array<ArrayBuffer>> {
  if (files.length > MOST_FILES) {
    refuse(
      "limit",
      `A zip file holds ${formatCount(MOST_FILES)} files, and each rank needs one. Use the command line.`,
    );
  }
  const ready: Uint8Array<ArrayBuffer>[] = [];
  const zip = new Zip((error, piece) => {
    if (error) throw error;
    ready.push(piece as Uint8Array<ArrayBuffer>);
  });
  for (const { name, lines } of files) {
    const entry = new ZipDeflate(name, { level: 1 });
    zip.add(entry);
    for (const piece of piecesOf(lines)) {
      entry.push(piece);
      yield* ready.splice(0);
    }
    entry.push(new Uint8Array(), true);
  }
  zip.end();
  yield* ready;
}

/** An export as one file, which is a zip file if it has several. The browser may keep a Blob's pieces on disk. */
export function* downloadRun(request: ExportRequest): Work<{ content: Blob; notes: readonly string[] }> {
  const exported = yield* exportRun(request);
  const parts: Blob[] = [];
  let size = 0;
  for (const piece of "lines" in exported ? piecesOf(exported.lines) : zipped(exported.files)) {
    parts.push(new Blob([piece]));
    yield { text: `Writing: ${formatBytes((size += piece.length))}` };
  }
  return { content: new Blob(parts), notes: exported.notes };
}
