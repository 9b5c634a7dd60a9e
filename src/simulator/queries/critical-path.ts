import type { Trace } from "../trace.ts";
import type { Post } from "./mailboxes.ts";
import { splitBetween } from "./time-split.ts";

/** Time on one rank, from the receipt of the path's last message to the sending of its next. */
export interface Leg {
  readonly rank: number;
  readonly from: number;
  readonly to: number;
}

/** The chain of work and messages that the run's end waits for. Its three times add up to the run's. */
export interface CriticalPath {
  /** In time order. Message i leads from leg i to leg i + 1. */
  readonly legs: readonly Leg[];
  readonly messages: readonly number[];
  readonly compute: number;
  /** Sending and receiving other messages than those of the path. */
  readonly overhead: number;
  /** From the start of each message's send to the end of its receive. */
  readonly messaging: number;
}

/** Times are sums of doubles, so they agree only to this share of their size. */
const ROUNDING = 1e-12;

/**
 * Goes back from the end, and crosses to the sender at each message that its receiver had to wait for: one whose
 * receive ended just one overhead after it arrived. There is no path past the trace limit.
 */
export function criticalPath(trace: Trace, { inboxes }: Post, receiveOverhead: number): CriticalPath | undefined {
  if (trace.detailUntil < trace.time) return undefined;
  const { source, sent, arrived, received } = trace.messages;
  const isAwaited = (message: number): boolean =>
    received[message] * (1 - ROUNDING) <= arrived[message] + receiveOverhead;
  // Where messages take no time, this keeps the path from going round in a circle.
  const unvisited = new Float64Array(trace.ranks).fill(Infinity);
  const [legs, messages]: [Leg[], number[]] = [[], []];
  let [compute, overhead, messaging] = [0, 0, 0];
  for (let rank = lastToFinish(trace), to = trace.time; ;) {
    const inbox = inboxes.of(rank);
    let at = Math.min(inboxes.countUntil(rank, to * (1 + ROUNDING)), unvisited[rank]) - 1;
    while (at >= 0 && !isAwaited(inbox[at])) at--;
    unvisited[rank] = at;
    const from = at < 0 ? 0 : Math.min(received[inbox[at]], to);
    const split = splitBetween(trace, rank, from, to);
    legs.push({ rank, from, to });
    compute += split.compute;
    overhead += split.overhead + split.idle;
    if (at < 0) return { legs: legs.reverse(), messages: messages.reverse(), compute, overhead, messaging };
    messages.push(inbox[at]);
    [rank, to] = [source[inbox[at]], sent[inbox[at]]];
    messaging += from - to;
  }
}

function lastToFinish({ ranks, activities: { offsets, end }, messages }: Trace): number {
  // A receive that takes no time leaves no activity.
  const ends = new Float64Array(ranks).map((_, rank) =>
    offsets[rank + 1] > offsets[rank] ? end[offsets[rank + 1] - 1] : 0,
  );
  const { count, target, received } = messages;
  for (let message = 0; message < count; message++)
    if (received[message] > ends[target[message]]) ends[target[message]] = received[message];
  return ends.reduce((last, time, rank) => (time > ends[last] ? rank : last), 0);
}
