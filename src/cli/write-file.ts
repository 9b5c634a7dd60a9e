import { closeSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { getSystemErrorMap } from "node:util";
import { refuse } from "../scenario/failure.ts";

/** Makes the file's folder if need be. */
export function writeFile(path: string, pieces: Iterable<Uint8Array | string>): void {
  let descriptor: number | undefined;
  try {
    mkdirSync(dirname(path), { recursive: true });
    descriptor = openSync(path, "w");
    for (const piece of pieces) writeFileSync(descriptor, piece);
  } catch (error) {
    const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0);
    if (!cause) throw error;
    refuse("option", `${path} cannot be written: ${cause[0] === "EEXIST" ? `${dirname(path)} is a file` : cause[1]}`);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
