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
} as const;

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
