import type { Trace } from "../trace.ts";

/** Each rank's messages: those that it receives in order of receipt, or those that it sends in order of sending. */
class Mailboxes {
  private readonly offsets: Uint32Array;
  private readonly members: Uint32Array;
  private readonly times: Float64Array;
  /** A rank's messages are put in order when it is first asked about. */
  private readonly ordered: Uint8Array;

  constructor(ranks: number, owners: Int32Array, times: Float64Array) {
    const offsets = new Uint32Array(ranks + 1);
    for (let message = 0; message < owners.length; message++) offsets[owners[message] + 1]++;
    for (let rank = 0; rank < ranks; rank++) offsets[rank + 1] += offsets[rank];
    const [members, places] = [new Uint32Array(owners.length), offsets.slice()];
    for (let message = 0; message < owners.length; message++) members[places[owners[message]]++] = message;
    this.offsets = offsets;
    this.members = members;
    this.times = times;
    this.ordered = new Uint8Array(ranks);
  }

  of(rank: number): Uint32Array {
    const { times } = this;
    const own = this.members.subarray(this.offsets[rank], this.offsets[rank + 1]);
    if (!this.ordered[rank]) {
      this.ordered[rank] = 1;
      // Most are in order already, and a message is seldom far from its place.
      if (own.some((message, at) => at > 0 && times[message] < times[own[at - 1]]))
        own.set(Array.from(own).sort((a, b) => times[a] - times[b]));
    }
    return own;
  }

  /** How many of a rank's messages have a time up to this one. */
  countUntil(rank: number, time: number): number {
    const own = this.of(rank);
    return firstIndex(0, own.length, (at) => this.times[own[at]] > time);
  }
}

/** The first index from `low` at which a test holds that, once it holds, holds up to `high`. */
export function firstIndex(low: number, high: number, holds: (index: number) => boolean): number {
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

export interface Post {
  readonly inboxes: Mailboxes;
  readonly outboxes: Mailboxes;
}

/** The index that the queries about single ranks need. It takes two passes over the messages. */
export function postOf({ ranks, messages }: Trace): Post {
  return {
    inboxes: new Mailboxes(ranks, messages.target, messages.received),
    outboxes: new Mailboxes(ranks, messages.source, messages.sent),
  };
}
