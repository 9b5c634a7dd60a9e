// One measurement in a process of its own: trial.mjs WORKLOAD even|uneven NETWORK trace|totals REPEATS
import { PRESETS } from "../../src/machine/presets.ts";
import type { NetworkName } from "../../src/simulator/setting.ts";
import { simulateAtOnce } from "../../src/simulator/simulate.ts";
import { scheduleOf, WORKLOADS, type WorkloadName } from "./workloads.ts";

const [name, evenness, network, detail, repeats] = process.argv.slice(2);
const workload = WORKLOADS[name as WorkloadName];
const setting = {
  machine: PRESETS.cluster,
  topology: workload.topology,
  network: network as NetworkName,
  traceLimit: detail === "trace" ? undefined : 0,
};

const bytesOf = (...columns: unknown[]): number =>
  columns.reduce<number>((sum, column) => sum + (ArrayBuffer.isView(column) ? column.buffer.byteLength : 0), 0);

const runs = Array.from({ length: Number(repeats) }, () => {
  const before = process.cpuUsage();
  const { messages, activities, totals } = simulateAtOnce(scheduleOf(workload, evenness === "uneven"), setting);
  const { user, system } = process.cpuUsage(before);
  const hopBytes = bytesOf(messages.hopOffsets, messages.hopLink, messages.hopDelay, messages.hopWait);
  const traceBytes = bytesOf(...Object.values(messages), ...Object.values(activities)) - hopBytes;
  return {
    seconds: (user + system) / 1e6,
    messages: detail === "trace" ? messages.count : totals.messages,
    traceBytes,
  };
});

console.log(JSON.stringify(runs.toSorted((a, b) => a.seconds - b.seconds)[runs.length >> 1]));
