import type { MachineParameters } from "../machine/machine.ts";
import type { Topology, TopologyShape } from "../machine/topology.ts";

export const NETWORKS = ["ideal", "links", "packets"] as const;

export type NetworkName = (typeof NETWORKS)[number];

export const TRACE_LIMIT = 1 << 21;

export const MEMORY_LIMIT = 1 << 30;

export interface Setting {
  readonly machine: MachineParameters;
  /** Many runs on one shape can share a Topology. */
  readonly topology: TopologyShape | Topology;
  readonly network: NetworkName;
  /** By default rank r runs on node r. */
  readonly nodeOfRank?: Int32Array;
  /** The most messages to keep in detail. With 0 there are only totals. */
  readonly traceLimit?: number;
  /** The most bytes for operations that wait their turn, and again for messages not yet received. */
  readonly memoryLimit?: number;
}
