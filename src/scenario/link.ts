import { strToU8, zlibSync } from "fflate";
import { fromUint8Array, toUint8Array } from "js-base64";
import { Refusal, refuse } from "../ir/diagnostic.ts";
import { formatBytes } from "./quantities.ts";
import type { Lesson } from "./lesson.ts";
import { parseScenario, type Scenario } from "./scenario.ts";
import { parseJson, validate } from "./validate.ts";
import { view as viewSchema, type View } from "./view.ts";

/** Bytes of JSON. Deflate packs a thousand to one, so a short link could otherwise fill the memory. */
const INFLATED_LIMIT = 16_000_000;

/** The data ends with the base64url alphabet, so the full stop of a sentence around a link does no harm. */
const DATA = /#(?:.*&)?s=([\w-]*)/;
const VIEW = /#(?:.*&)?v=([\w-]*)/;

export function isLink(text: string): boolean {
  return DATA.test(text) || VIEW.test(text);
}

/** All goes in the fragment, which no server sees. The view comes first, so that any cut damages the content. */
export function linkTo(content: Scenario | Lesson, base: string, view: View = {}): string {
  const url = new URL(base);
  url.hash = `${Object.keys(view).length > 0 ? `v=${pack(view)}&` : ""}s=${pack(content)}`;
  return url.href;
}

/** The JSON of a link's scenario or lesson, and its view. */
export async function readLink(link: string): Promise<{ text: string; view: View }> {
  const text = await unpack(DATA.exec(link)?.[1] ?? "");
  const packedView = VIEW.exec(link)?.[1];
  if (packedView === undefined) return { text, view: {} };
  const source = "The link’s view";
  return { text, view: validate(viewSchema, parseJson(await unpack(packedView), source), "syntax", source) };
}

export async function openLink(link: string): Promise<Scenario> {
  return parseScenario((await readLink(link)).text, "The link");
}

function pack(value: object): string {
  const json = strToU8(JSON.stringify(value));
  if (json.length > INFLATED_LIMIT) refuseSize();
  return fromUint8Array(zlibSync(json, { level: 9 }), true);
}

function unpack(data: string): Promise<string> {
  return inflate(data).catch((error: unknown) => {
    if (error instanceof Refusal) throw error;
    return refuse("syntax", "The link is cut off or damaged. Ask for it again, and copy all of it");
  });
}

/** Uses the platform's inflater because, unlike fflate's, it checks the checksum. */
async function inflate(data: string): Promise<string> {
  const packed = new Blob([Uint8Array.from(toUint8Array(data))]).stream();
  const reader = packed.pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks: BlobPart[] = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > INFLATED_LIMIT) await reader.cancel().then(refuseSize);
    chunks.push(next.value);
  }
  return new Blob(chunks).text();
}

function refuseSize(): never {
  refuse("limit", `A link holds at most ${formatBytes(INFLATED_LIMIT)}. Share a saved scenario file instead`);
}
