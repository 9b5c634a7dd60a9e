import type { Configuration } from "../../scenario/program-scenario.ts";
import { machineOf } from "../../scenario/resolve-setting.ts";
import type { Run } from "../../scenario/run-scenario.ts";
import { criticalPath } from "../../simulator/queries/critical-path.ts";
import { once, postIn } from "../playback/trace-facts.ts";

export const criticalPathIn = once(
  ({ configuration, result: { trace } }: { configuration: Configuration; result: Run }) =>
    criticalPath(trace, postIn(trace), machineOf(configuration).receiveOverhead),
);
