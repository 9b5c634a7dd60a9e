import { spawnSync } from "node:child_process";
import { afterAll, describe, expect, test } from "vitest";
import { messageTime } from "../../src/machine/message-cost.ts";
import { runCollective } from "../../src/scenario/collective-run.ts";
import { collectiveScenarioOf, type CollectiveConfiguration } from "../../src/scenario/collective-scenario.ts";
import { EXAMPLES } from "../../src/scenario/examples.ts";
import type { Subject } from "../../src/scenario/export-formats.ts";
import { exportRun } from "../../src/scenario/export-run.ts";
import { machineOf } from "../../src/scenario/resolve-setting.ts";
import { runScenario } from "../../src/scenario/run-scenario.ts";
import { configurationOf } from "../../src/scenario/sides.ts";
import { complete } from "../../src/scenario/work.ts";
import type { Trace } from "../../src/simulator/trace.ts";
import { withReplay } from "./replay.ts";

function replayedTime(subject: Subject): number {
  const exported = complete(exportRun({ subject, format: "simgrid" }));
  if (!("files" in exported)) throw new Error("A replay is a folder.");
  const { stderr } = withReplay(exported.files, (script) => spawnSync("sh", [script], { encoding: "utf8" }));
  const stamp = /^\[([\d.]+)\] Simulation time/m.exec(stderr);
  if (!stamp) throw new Error(`SimGrid (Debian: libsimgrid-dev) did not finish the replay:\n${stderr}`);
  return Number(stamp[1]);
}

/** Our time over SimGrid's, less 1, and whether any message waited for a link or a port. */
function compare(subject: Subject): { gap: number; contended: boolean } {
  const { trace } = complete<{ trace: Trace }>(
    subject.kind === "program" ? runScenario(subject.configuration) : runCollective(subject.configuration),
  );
  const machine = machineOf(subject.configuration);
  const { sent, arrived, bytes, hopOffsets } = trace.messages;
  const contended = sent.some((start, at) => {
    const alone = messageTime(machine, bytes[at], hopOffsets[at + 1] - hopOffsets[at]) - machine.receiveOverhead;
    return arrived[at] - start > alone * (1 + 1e-6);
  });
  return { gap: trace.time / replayedTime(subject) - 1, contended };
}

const collective = (options: Partial<CollectiveConfiguration>): Subject => ({
  kind: "collective",
  configuration: collectiveScenarioOf(options).shared,
});

/** The gaps of 15% or more that docs/accuracy.md explains. The packet network, which interleaves, must close them. */
const EXPLAINED = new Set([
  "broadcast mst, 512 B on bgl torus",
  "broadcast mst, 65536 B on bgl torus",
  "broadcast scatter-allgather, 65536 B on bgl torus",
  "scatter mst, 65536 B on bgl torus",
  "alltoall pairwise, 65536 B on cluster torus",
  "allgather bruck, 65536 B on cluster torus",
]);

const table: Record<string, Record<string, string>> = {};
afterAll(() => console.table(table));

const percent = (gap: number): string => `${(100 * gap).toFixed(1).replace("-0.0", "0.0")}%`;

function check(name: string, platform: string, subject: Subject): void {
  const { gap, contended } = compare(subject);
  (table[name] ??= {})[platform] = percent(gap) + (contended ? " c" : "");
  if (!EXPLAINED.has(`${name} on ${platform}`))
    return expect(Math.abs(gap)).toBeLessThanOrEqual(contended ? 0.15 : 0.05);
  const inPackets = compare({ ...subject, configuration: { ...subject.configuration, network: "packets" } } as Subject);
  table[name][platform] += `, packets ${percent(inPackets.gap)}`;
  expect(Math.abs(gap)).toBeLessThanOrEqual(0.4);
  expect(Math.abs(inPackets.gap)).toBeLessThanOrEqual(0.15);
}

const PLATFORMS = [
  ["cluster", "fat-tree"],
  ["cm5", "fat-tree"],
  ["cluster", "torus"],
  ["bgl", "torus"],
];

const CALLS = [
  ["broadcast", "mst"],
  ["broadcast", "scatter-allgather"],
  ["reduce", "mst"],
  ["scatter", "mst"],
  ["gather", "linear"],
  ["allgather", "bucket"],
  ["allgather", "bruck"],
  ["allreduce", "exchange"],
  ["allreduce", "halving-doubling"],
  ["alltoall", "pairwise"],
  ["alltoall", "bruck"],
] as const;

describe.each(PLATFORMS)("SimGrid takes as long as the simulator for a %s %s", (machine, topology) => {
  const platform = `${machine} ${topology}`;
  test.each(EXAMPLES)("on $title", ({ scenario }) => {
    const configuration = { ...configurationOf(scenario, "after"), machine, topology };
    check(configuration.files[0].name, platform, { kind: "program", configuration });
  });

  describe.each([512, 65_536])("with %i bytes", (bytes) => {
    test.each(CALLS)("on %s by %s", (operation, algorithm) => {
      const subject = collective({ operation, algorithm, bytes, procs: 64, machine, topology });
      check(`${operation} ${algorithm}, ${bytes} B`, platform, subject);
    });
  });
});

test.each<Partial<CollectiveConfiguration>>([
  { machine: "ipsc860", topology: "hypercube", bytes: 100 },
  { machine: "ipsc860", topology: "hypercube", bytes: 104 },
  { machine: "paragon", topology: "mesh:5x3", procs: 15 },
  { machine: "textbook", topology: "torus", procs: 13, network: "ideal" },
  { machine: "cluster", topology: "fat-tree", procs: 11, network: "ideal", placement: "random" },
  { machine: "cm5", bytes: 0 },
  { machine: "cm5", procs: 600 },
])("the platform matches %o", (options) => {
  const { gap } = compare(collective({ operation: "broadcast", algorithm: "mst", ...options }));
  expect(Math.abs(gap)).toBeLessThan(1e-3);
});

test("two messages on one link take turns here and share it in SimGrid", () => {
  // On a line of 4, rank 0 sends to 2 and 1 by one link, and 2 passes it on to 3. In turns, 2 has it after one transfer
  // and all is done after two. Sharing, 2 has it only after two, and 3 after three.
  const parameters = { alpha: 0, beta: 1e-6, ports: "all" };
  const call = { operation: "broadcast", algorithm: "mst", bytes: 1000, topology: "mesh:4" } as const;
  const subject = collective({ ...call, machine: "textbook", parameters });
  expect(replayedTime(subject)).toBeCloseTo(3e-3, 7);
  expect(compare(subject).gap).toBeCloseTo(2 / 3 - 1, 4);
});
