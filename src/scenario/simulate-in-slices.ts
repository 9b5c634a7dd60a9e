import type { Schedule } from "../schedule/schedule.ts";
import type { Setting } from "../simulator/setting.ts";
import { simulate } from "../simulator/simulate.ts";
import type { Trace } from "../simulator/trace.ts";
import { formatCount } from "./quantities.ts";
import type { Work } from "./work.ts";

/** A schedule is made as it is consumed, so the number of messages to come is not known. */
export function* simulateInSlices(schedule: Schedule, setting: Setting): Work<Trace> {
  const slices = simulate(schedule, setting);
  for (let next = slices.next(); ; next = slices.next()) {
    if (next.done) return next.value;
    yield { text: `Simulating: ${formatCount(next.value.messages)} messages` };
  }
}
