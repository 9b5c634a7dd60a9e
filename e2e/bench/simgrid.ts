import { spawnSync } from "node:child_process";
import { simGridFiles } from "../../src/export/traces/simgrid.ts";
import { collectSteps } from "../../src/export/traces/steps.ts";
import { placeRanks } from "../../src/machine/placement.ts";
import { PRESETS } from "../../src/machine/presets.ts";
import type { TopologyShape } from "../../src/machine/topology.ts";
import { complete } from "../../src/scenario/work.ts";
import type { Schedule } from "../../src/schedule/schedule.ts";
import { withReplay } from "../peers/replay.ts";
import { timed } from "./cpu-time.ts";

const FASTEST_SETTINGS = [
  "--cfg=smpi/simulate-computation:no",
  "--cfg=network/model:CM02",
  "--cfg=smpi/async-small-thresh:0",
  "--cfg=surf/precision:1e-9",
  "--cfg=contexts/stack-size:64",
];

/** SimGrid is spared the overheads and the port, each of which would cost it further events. */
const machine = { ...PRESETS.cluster, sendOverhead: 0, receiveOverhead: 0, ports: "all" } as const;

export function hasSimGrid(): boolean {
  return spawnSync("smpirun", ["-version"]).status === 0;
}

/** CPU seconds for SimGrid to replay a schedule on the `cluster` machine. Writing its input is not counted. */
export function timeSimGrid(schedule: Schedule, topology: TopologyShape): number {
  const nodeOfRank = placeRanks("binary", [schedule.ranks], topology, 0);
  const steps = complete(collectSteps(schedule, machine));
  const { files } = simGridFiles(steps, { machine, topology, network: "links", nodeOfRank }, "bare");
  return withReplay(files, (script) => timed("sh", script, ...FASTEST_SETTINGS).seconds);
}
