import type { Messages } from "../../simulator/trace.ts";

export interface Flight {
  readonly phase: "leaving" | "moving" | "waiting" | "arrived";
  /** How far its head has come, in links: 1.5 is half way along the second. */
  readonly progress: number;
  /** Seconds since it arrived. */
  readonly age: number;
}

/**
 * Where a message is at a time. Its head may cross a route at once and its body take long, so from its last wait on it
 * is shown moving evenly until the last byte is in. A flight shorter than `leastSeconds` is drawn out to last that
 * long, since the eye would miss it; with 0, it leaves, waits and arrives just when the trace says.
 */
export function flightOf(messages: Messages, message: number, time: number, leastSeconds: number): Flight {
  const { hopOffsets, hopDelay, hopWait } = messages;
  const [first, stop] = [hopOffsets[message], hopOffsets[message + 1]];
  const hops = stop - first;
  const arrival = messages.arrived[message] - messages.sent[message];
  const reaches = (hop: number): number => hopDelay[hop] - hopWait[hop];

  let left = time - messages.sent[message] - reaches(first);
  if (left < 0) return { phase: "leaving", progress: 0, age: 0 };

  const seconds = arrival - reaches(first);
  let [waited, lastWait] = [0, first];
  for (let hop = first; hop < stop; hop++) {
    waited += hopWait[hop];
    if (hopWait[hop] > 0) lastWait = hop;
  }
  const evenCrossing = (arrival - hopDelay[lastWait]) / (stop - lastWait);
  // Waits keep their share of the flight. The time added to the rest is split evenly, so that every hop is seen.
  const slowdown = seconds > 0 ? Math.max(1, leastSeconds / seconds) : 1;
  const added = Math.max(0, leastSeconds - waited * slowdown - (seconds - waited)) / hops;
  for (let hop = first; hop < stop; hop++) {
    left -= hopWait[hop] * slowdown;
    if (left < 0) return { phase: "waiting", progress: hop - first, age: 0 };
    const crossing = Math.max(0, hop < lastWait ? reaches(hop + 1) - hopDelay[hop] : evenCrossing) + added;
    if (left < crossing) return { phase: "moving", progress: hop - first + left / crossing, age: 0 };
    left -= crossing;
  }
  return { phase: "arrived", progress: hops, age: left };
}
