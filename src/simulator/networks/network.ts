import type { MachineParameters } from "../../machine/machine.ts";
import type { Topology } from "../../machine/topology.ts";
import type { EventQueue } from "../event-queue.ts";
import type { Flights } from "../flights.ts";
import type { Recorder } from "../recorder.ts";
import type { Load } from "../trace.ts";

/** Carries flights between two different nodes. It records their waits, and reports each departure and arrival once. */
export interface Network {
  /** The sender's processor is done with the flight at `time`, which is now or later. */
  inject(flight: number, time: number, bytes: number, routing: number): void;
  /** An event that this network pushed is due. Its events are the numbers from 0 up. */
  handle(event: number): void;
  /** How its links and buffers were used in a run that took `time`, if it keeps that. */
  load?(time: number): Load | undefined;
}

/** What a network works with. It may report a time before that time has come, but never after. */
export interface NetworkHost {
  readonly machine: MachineParameters;
  readonly topology: Topology;
  readonly events: EventQueue;
  readonly flights: Flights;
  readonly recorder: Recorder;
  readonly traceLimit: number;
  readonly memoryLimit: number;
  /** Counts events that the network handled by itself towards the present slice of the run. */
  worked(events: number): void;
  /** The flight's last byte leaves its source at `time`. */
  departs(flight: number, time: number): void;
  /** The flight's last byte reaches its target at `time`. The network must not touch the flight again. */
  arrives(flight: number, time: number): void;
}
