import { closeSync, openSync, readSync } from "node:fs";
import { basename } from "node:path";
import { getSystemErrorMap } from "node:util";
import type { SourceFile } from "../ir/diagnostic.ts";
import { refuse } from "../scenario/failure.ts";
import { checkFileSize, decodeFile } from "../scenario/source-file.ts";

/** Reads in pieces, because a pipe or a device has no size to check first. */
function readBytes(path: string): Buffer {
  const descriptor = path === "-" ? 0 : openSync(path, "r");
  const pieces: Buffer[] = [];
  try {
    for (let size = 0; ;) {
      const piece = Buffer.allocUnsafe(1 << 16);
      const length = readSync(descriptor, piece);
      if (length === 0) return Buffer.concat(pieces);
      pieces.push(piece.subarray(0, length));
      checkFileSize(path, (size += length));
    }
  } finally {
    if (path !== "-") closeSync(descriptor);
  }
}

/** The path "-" stands for standard input. */
export function readFile(path: string): SourceFile {
  try {
    return decodeFile(basename(path), readBytes(path));
  } catch (error) {
    const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0);
    if (!cause) throw error;
    return refuse("missing-file", `${path} cannot be read: ${cause[1]}`);
  }
}
