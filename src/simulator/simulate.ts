import type { Schedule } from "../schedule/schedule.ts";
import { Engine } from "./engine.ts";
import type { Setting } from "./setting.ts";
import type { Trace } from "./trace.ts";

export interface Progress {
  /** Messages sent so far. */
  readonly messages: number;
  /** Simulated seconds so far. */
  readonly time: number;
}

/** A few milliseconds' worth of events. */
const SLICE = 1 << 16;

/** Yields between slices of the run. To cancel it, stop asking for more. */
export function* simulate(schedule: Schedule, setting: Setting): Generator<Progress, Trace> {
  const engine = new Engine(schedule, setting);
  while (engine.run(SLICE)) yield { messages: engine.recorder.messageCount, time: engine.events.now };
  return engine.finish();
}

export function simulateAtOnce(schedule: Schedule, setting: Setting): Trace {
  const engine = new Engine(schedule, setting);
  while (engine.run(SLICE));
  return engine.finish();
}
