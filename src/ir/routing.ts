export const COLLECTIVE_NAMES = [
  "broadcast",
  "allgather",
  "alltoall",
  "reduce",
  "reduce-scatter",
  "allreduce",
] as const;

export type CollectiveName = (typeof COLLECTIVE_NAMES)[number];

/** How a message's packets travel, where an algorithm does not leave that to the machine. */
export type Path = "usual" | "deterministic" | "adaptive" | "paced" | "relayed";

/** An algorithm's messages among the members of a group, who are numbered from 0. */
export interface Routing {
  readonly algorithm: string;
  /** It was asked for by name, or chosen for what the cost model cannot see, so it is used whatever the estimate. */
  readonly firm?: boolean;
  /** Into how many slices each member's data is cut. */
  readonly slices: number;
  readonly rounds: readonly { readonly combines: boolean; readonly hops: readonly Hop[]; readonly path?: Path }[];
}

export interface Hop {
  readonly from: number;
  readonly to: number;
  /** Each is item × slices + slice. An item is a member's data; in an all-to-all, sender × members + receiver. */
  readonly pieces: readonly number[];
}

export interface CollectiveCall {
  readonly operation: CollectiveName;
  /** Ranks, in rising order. */
  readonly members: readonly number[];
  /** A member's number. */
  readonly root: number;
  /** The whole vector; in an all-to-all, one pair's message. */
  readonly bytes: number;
}

/** A reduce comes as the broadcast, and a reduce-scatter as the allgather, that it is when run backwards. */
export type Router = (call: CollectiveCall) => Routing;
