import type { MachineParameters } from "../../machine/machine.ts";
import type { Topology } from "../../machine/topology.ts";

/** What a program is compiled for. */
export interface Target {
  readonly machine: MachineParameters;
  readonly topology: Topology;
  /** Whether messages wait for busy links. */
  readonly contention: boolean;
  /** Whether the network cuts them into packets. */
  readonly inPackets?: boolean;
  /** The node of each rank, where the ranks form this grid. */
  nodesFor(grid: readonly number[]): Int32Array;
}
