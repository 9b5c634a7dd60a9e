import { RankState, type Trace } from "../trace.ts";
import type { Post } from "./mailboxes.ts";
import { activityAfter, splitBetween, type Split } from "./time-split.ts";

/** What a rank does at an instant, from when and until when. */
export interface Doing {
  readonly kind: "computing" | "sending" | "receiving" | "waiting" | "finished" | "unrecorded";
  readonly from: number;
  readonly to: number;
  /** The one that it sends, receives or waits for. While it computes, the last that it received. */
  readonly message?: number;
}

export function doingAt(trace: Trace, { inboxes, outboxes }: Post, rank: number, time: number): Doing {
  const { activities, messages, detailUntil } = trace;
  const unrecorded = { kind: "unrecorded", from: detailUntil, to: trace.time } as const;
  if (time >= detailUntil && time < trace.time) return unrecorded;
  const { offsets, start, end, state } = activities;
  const at = activityAfter(activities, rank, time);
  const isLast = at === offsets[rank + 1];
  const taken = inboxes.countUntil(rank, time);
  const inbox = inboxes.of(rank);
  const [last, next] = [inbox[taken - 1] as number | undefined, inbox.at(taken)];
  if (isLast || start[at] > time) {
    const from = Math.max(at > offsets[rank] ? end[at - 1] : 0, last === undefined ? 0 : messages.received[last]);
    if (next !== undefined)
      return {
        kind: "waiting",
        from,
        to: Math.min(isLast ? Infinity : start[at], messages.received[next]),
        message: next,
      };
    return detailUntil < trace.time && time < trace.time ? unrecorded : { kind: "finished", from, to: trace.time };
  }
  const [from, to] = [start[at], end[at]];
  if (state[at] === RankState.compute) return { kind: "computing", from, to, message: last };
  // Unpacking follows a receive, and packing comes before a send.
  if (state[at] === RankState.receive)
    return { kind: "receiving", from, to, message: next !== undefined && messages.received[next] <= to ? next : last };
  const [outbox, begun] = [outboxes.of(rank), outboxes.countUntil(rank, time)];
  const isPacking = begun === 0 || (messages.sent[outbox[begun - 1]] < from && messages.sent[outbox[begun]] <= to);
  return { kind: "sending", from, to, message: outbox[isPacking ? begun : begun - 1] };
}

/** Why a message came no sooner to a rank that waited for it. */
export interface Cause {
  /** What the sender did from the start of the wait until it began to send. All zero if it had begun already. */
  readonly sender: Split;
  /** The part of the wait after that. */
  readonly underWay: number;
  /** In the message's whole journey. */
  readonly heldAtLinks: number;
  /** The sender's own longest wait in that time. */
  readonly earlier?: Doing;
}

export function causeOf(trace: Trace, post: Post, { from, to, message }: Required<Doing>): Cause {
  const { source, sent, hopOffsets, hopWait } = trace.messages;
  const begun = Math.min(Math.max(sent[message], from), to);
  return {
    sender: splitBetween(trace, source[message], from, begun),
    underWay: to - begun,
    heldAtLinks: hopWait.subarray(hopOffsets[message], hopOffsets[message + 1]).reduce((sum, wait) => sum + wait, 0),
    earlier: longestWait(trace, post, source[message], from, begun),
  };
}

/** The wait for a message that takes up most of a stretch of a rank's time. */
export function longestWait(trace: Trace, post: Post, rank: number, from: number, to: number): Doing | undefined {
  const { offsets, start, end } = trace.activities;
  let longest = { seconds: 0, middle: 0 };
  for (let at = activityAfter(trace.activities, rank, from), free = from; at < offsets[rank + 1] && free < to; at++) {
    const seconds = Math.min(start[at], to) - free;
    if (seconds > longest.seconds) longest = { seconds, middle: free + seconds / 2 };
    free = end[at];
  }
  const doing = longest.seconds > 0 ? doingAt(trace, post, rank, longest.middle) : undefined;
  return doing?.kind === "waiting" ? doing : undefined;
}
