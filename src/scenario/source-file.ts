import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { refuse, type SourceFile } from "../ir/diagnostic.ts";
import { formatBytes } from "./quantities.ts";

const FILE_LIMIT = 32_000_000;

/** To be called before a file is read whole. */
export function checkFileSize(name: string, bytes: number): void {
  if (bytes > FILE_LIMIT) refuse("limit", `${name} is larger than the limit of ${formatBytes(FILE_LIMIT)} for a file`);
}

/** A file as it was saved: UTF-8, or whatever its byte-order mark says. */
export function decodeFile(name: string, bytes: Uint8Array): SourceFile {
  const text = legacyHookDecode(bytes);
  if (text.includes("\0")) refuse("syntax", `${name} is not a text file. Save it as UTF-8 text`);
  return { name, text };
}

/** Whether a file holds a saved scenario, not part of a program. */
export function isScenarioFile(name: string): boolean {
  return /\.json$/i.test(name);
}
