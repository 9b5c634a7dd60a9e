import type { Messages, Trace } from "../trace.ts";

/** Of the recorded messages. */
export interface Loads {
  readonly messages: Float64Array;
  readonly bytes: Float64Array;
}

/** Row by row, with a row for each group of senders and a column for each group of receivers. */
export interface TrafficMatrix extends Loads {
  /** How many neighbouring ranks form a group. */
  readonly width: number;
  readonly side: number;
}

/** Ranks are grouped by a power of two, so that there are at most `most` groups. */
export function trafficMatrix(
  { ranks, messages: { count, source, target, bytes } }: Trace,
  most: number,
): TrafficMatrix {
  const shift = Math.max(0, Math.ceil(Math.log2(ranks / most)));
  const side = ((ranks - 1) >> shift) + 1;
  const matrix = {
    width: 1 << shift,
    side,
    messages: new Float64Array(side * side),
    bytes: new Float64Array(side * side),
  };
  for (let message = 0; message < count; message++) {
    const cell = (source[message] >> shift) * side + (target[message] >> shift);
    matrix.messages[cell]++;
    matrix.bytes[cell] += bytes[message];
  }
  return matrix;
}

/** By link, up to the last that is used. */
export interface LinkLoads extends Loads {
  /** Seconds for which messages stood before it. */
  readonly held: Float64Array;
}

export function linkLoads({ count, bytes, hopOffsets, hopLink, hopWait }: Messages): LinkLoads {
  let links = 0;
  for (let hop = 0; hop < hopLink.length; hop++) if (hopLink[hop] >= links) links = hopLink[hop] + 1;
  const loads = { messages: new Float64Array(links), bytes: new Float64Array(links), held: new Float64Array(links) };
  for (let message = 0; message < count; message++) {
    for (let hop = hopOffsets[message]; hop < hopOffsets[message + 1]; hop++) {
      loads.messages[hopLink[hop]]++;
      loads.bytes[hopLink[hop]] += bytes[message];
      loads.held[hopLink[hop]] += hopWait[hop];
    }
  }
  return loads;
}

export function crosses({ hopOffsets, hopLink }: Messages, message: number, link: number): boolean {
  for (let hop = hopOffsets[message]; hop < hopOffsets[message + 1]; hop++) if (hopLink[hop] === link) return true;
  return false;
}

/** In order of sending. */
export function messagesWhere({ count }: Messages, holds: (message: number) => boolean): Uint32Array {
  const found = new Uint32Array(count);
  let length = 0;
  for (let message = 0; message < count; message++) if (holds(message)) found[length++] = message;
  return found.slice(0, length);
}
