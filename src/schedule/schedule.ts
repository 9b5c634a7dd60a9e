/** A rank carries out its operations in order. */
export const Operation = {
  /** `amount` arithmetic operations. */
  compute: 0,
  /** Packs `amount` bytes, or unpacks them if it directly follows a receive of the same origin. */
  copy: 1,
  /** Combines `amount` received bytes with its own. */
  combine: 2,
  /** Hands `amount` bytes for `peer` to the network, and goes on without waiting for them to arrive. */
  send: 3,
  /** Waits for the oldest message from `peer` that it has not yet received. */
  receive: 4,
  /** Makes `amount` the Routing of the rank's further sends. */
  route: 5,
} as const;

/** How a message's packets find their way. Only the packet network tells these apart. */
export const Routing = {
  /** As the machine's `routing` says. */
  usual: 0,
  /** In dimension order, on the escape channel. */
  deterministic: 1,
  /** By any shortest way. */
  adaptive: 2,
  /** Adaptive, and injected no faster than the links of a torus or mesh can carry an all-to-all. */
  paced: 3,
  /** Along the longest side of a torus or mesh to the target's plane, where that node injects it again, adaptively. */
  relayed: 4,
} as const;

export type RoutingName = keyof typeof Routing;

/** The first `length` entries of each column are operations, of any ranks. */
export interface Chunk {
  readonly length: number;
  readonly rank: Int32Array;
  readonly kind: Uint8Array;
  readonly peer: Int32Array;
  readonly amount: Float64Array;
  /** What caused the operation, as a number that the schedule's maker can explain; -1 for none. */
  readonly origin: Int32Array;
  /** What a message holds, likewise. */
  readonly payload: Int32Array;
}

export interface Schedule {
  readonly ranks: number;
  /**
   * More operations, asked for because `rank` has none left; they may belong to any ranks. Returns undefined when
   * `rank` has no more. A chunk is valid until the next call.
   */
  pull(rank: number): Chunk | undefined;
}
