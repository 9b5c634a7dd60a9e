import { strToU8, zlibSync } from "fflate";
import { fromUint8Array, toUint8Array } from "js-base64";
import { Refusal, refuse } from "../ir/diagnostic.ts";
import { formatBytes } from "./quantities.ts";
import { parseScenario, type Scenario } from "./scenario.ts";

/** Bytes of JSON. Deflate packs a thousand to one, so a short link could otherwise fill the memory. */
const INFLATED_LIMIT = 16_000_000;

/** The data ends with the base64url alphabet, so the full stop of a sentence around a link does no harm. */
const DATA = /#(?:.*&)?s=([\w-]*)/;

export function isLink(text: string): boolean {
  return DATA.test(text);
}

/** The scenario goes in the fragment, which no server sees. */
export function linkTo(scenario: Scenario, base: string): string {
  const json = strToU8(JSON.stringify(scenario));
  if (json.length > INFLATED_LIMIT) refuseSize();
  const url = new URL(base);
  url.hash = `s=${fromUint8Array(zlibSync(json, { level: 9 }), true)}`;
  return url.href;
}

export async function openLink(link: string): Promise<Scenario> {
  const json = await inflate(DATA.exec(link)?.[1] ?? "").catch((error: unknown) => {
    if (error instanceof Refusal) throw error;
    return refuse("syntax", "The link is cut off or damaged. Ask for it again, and copy all of it");
  });
  return parseScenario(json, "The link");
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
