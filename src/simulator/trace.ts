import type { TopologyShape } from "../machine/topology.ts";

/**
 * Packing counts as sending, unpacking as receiving, and combining as computing. A rank that waits counts as sending
 * while a message of its own is still leaving, and then as receiving while the one it waits for streams in.
 */
export const RankState = { idle: 0, compute: 1, send: 2, receive: 3 } as const;

/** Indexed by `RankState`. */
export const STATE_NAMES = ["idle", "compute", "send", "receive"] as const;

/** What happened in a simulation, as columns that can be transferred between threads. Times are seconds. */
export interface Trace {
  readonly ranks: number;
  readonly topology: TopologyShape;
  /** The node that each rank runs on. */
  readonly nodeOfRank: Int32Array;
  readonly time: number;
  readonly totals: Totals;
  /** Activities and messages are complete up to this time, which is less than `time` only past the trace limit. */
  readonly detailUntil: number;
  readonly activities: Activities;
  readonly messages: Messages;
  /** On the packet network, unless only totals were kept. */
  readonly load?: Load;
}

/** The whole run in frames of `interval` seconds. The columns go by frame, then link, and 255 means all. */
export interface Load {
  readonly frames: number;
  readonly interval: number;
  /** The share of the frame for which the link carried a packet. */
  readonly use: Uint8Array;
  /** The share of the buffers at its far end that was taken when the frame ended. */
  readonly fill: Uint8Array;
}

/** These cover the whole run, even past the trace limit. */
export interface Totals {
  readonly messages: number;
  readonly bytes: number;
  /** Seconds by rank. */
  readonly compute: Float64Array;
  readonly send: Float64Array;
  readonly receive: Float64Array;
  /** By the origin of the sending operation. */
  readonly messagesByOrigin: Float64Array;
  readonly bytesByOrigin: Float64Array;
  /** By the length of the route, from 0 to the topology's diameter. */
  readonly messagesByHops: Float64Array;
}

/** Rank r's activities are entries offsets[r] to offsets[r + 1] - 1, in time order. Between them it is idle. */
export interface Activities {
  readonly offsets: Uint32Array;
  readonly start: Float64Array;
  readonly end: Float64Array;
  readonly state: Uint8Array;
}

/** In order of `sent`. */
export interface Messages {
  readonly count: number;
  readonly source: Int32Array;
  readonly target: Int32Array;
  readonly bytes: Float64Array;
  readonly origin: Int32Array;
  readonly payload: Int32Array;
  /** The sender starts on it. */
  readonly sent: Float64Array;
  /** Its last byte reaches the target's node. */
  readonly arrived: Float64Array;
  /** The receiver has finished with it. */
  readonly received: Float64Array;
  /** Message m's hops are entries hopOffsets[m] to hopOffsets[m + 1] - 1 of the columns below. */
  readonly hopOffsets: Uint32Array;
  readonly hopLink: Int32Array;
  /** How long after `sent` its head enters the link. */
  readonly hopDelay: Float32Array;
  /** How long its head stood before the link because the way was busy. */
  readonly hopWait: Float32Array;
}
