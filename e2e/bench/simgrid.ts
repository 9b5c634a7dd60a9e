import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PRESETS } from "../../src/machine/presets.ts";
import type { TopologyShape } from "../../src/machine/topology.ts";
import { Operation, type Schedule } from "../../src/schedule/schedule.ts";
import { timed } from "./cpu-time.ts";

const FASTEST_SETTINGS = [
  "-no-privatize",
  "--cfg=smpi/simulate-computation:no",
  "--cfg=network/model:CM02",
  "--cfg=network/crosstraffic:0",
  "--cfg=contexts/stack-size:64",
];

/** SimGrid's number for MPI_BYTE. */
const BYTE = 6;

export function hasSimGrid(): boolean {
  return spawnSync("smpirun", ["-version"]).status === 0;
}

/** CPU seconds for SimGrid to replay a schedule on the `cluster` machine. Writing its input is not counted. */
export function timeSimGrid(schedule: Schedule, shape: TopologyShape): number {
  const folder = mkdtempSync(join(tmpdir(), "haloscope-bench-"));
  const file = (name: string, lines: string[]): string => {
    writeFileSync(join(folder, name), `${lines.join("\n")}\n`);
    return join(folder, name);
  };
  try {
    const traces = actionsOf(schedule).map((actions, rank) =>
      file(
        `${rank}.txt`,
        actions.map((action) => `${rank} ${action}`),
      ),
    );
    const hosts = file(
      "hosts.txt",
      traces.map((_, rank) => `node${rank}`),
    );
    const platform = file("platform.xml", platformOf(shape, schedule.ranks));
    const places = ["-platform", platform, "-hostfile", hosts, "-np", `${schedule.ranks}`];
    return timed("smpirun", ...FASTEST_SETTINGS, ...places, "-replay", file("index.txt", traces)).seconds;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** A rank waits for its open sends and receives before it computes again. */
function actionsOf(schedule: Schedule): string[][] {
  const actions = Array.from({ length: schedule.ranks }, () => ["init"]);
  const open = new Int32Array(schedule.ranks);
  const wait = (rank: number): void => {
    if (open[rank] > 0) actions[rank].push(`waitall ${open[rank]}`);
    open[rank] = 0;
  };
  for (let chunk = schedule.pull(0); chunk; chunk = schedule.pull(0)) {
    for (let at = 0; at < chunk.length; at++) {
      const [rank, kind, amount] = [chunk.rank[at], chunk.kind[at], chunk.amount[at]];
      if (kind === Operation.compute) {
        wait(rank);
        actions[rank].push(`compute ${amount}`);
      } else {
        open[rank]++;
        actions[rank].push(`${kind === Operation.send ? "isend" : "irecv"} ${chunk.peer[at]} 0 ${amount} ${BYTE}`);
      }
    }
  }
  actions.forEach((list, rank) => {
    wait(rank);
    list.push("finalize");
  });
  return actions;
}

function platformOf(shape: TopologyShape, ranks: number): string[] {
  const { flop, beta, hop } = PRESETS.cluster;
  return [
    '<?xml version="1.0"?>',
    '<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">',
    '<platform version="4.1">',
    `<cluster id="cluster" prefix="node" suffix="" radical="0-${ranks - 1}" ${wiringOf(shape)}`,
    `  speed="${1 / flop}f" bw="${1 / beta}Bps" lat="${hop}s"/>`,
    "</platform>",
  ];
}

function wiringOf(shape: TopologyShape): string {
  if (shape.kind === "torus") return `topology="TORUS" topo_parameters="${shape.sides.join()}"`;
  if (shape.kind !== "fat-tree") throw new Error(`SimGrid has no ${shape.kind} cluster.`);
  const { children, parents } = shape;
  const levels = [children.length, children.join(), parents.join(), children.map(() => 1).join()];
  return `topology="FAT_TREE" topo_parameters="${levels.join(";")}"`;
}
