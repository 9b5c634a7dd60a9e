import type { MachineParameters } from "../../machine/machine.ts";
import { transferTime } from "../../machine/message-cost.ts";
import { platformOf, type Form, type PlacedSetting } from "./simgrid-platform.ts";
import type { Step, Steps } from "./steps.ts";
import type { TextFile } from "./text-file.ts";

/** SimGrid's number for MPI_BYTE. */
const BYTE = 6;

/** The files of a replay, which `sh replay.sh` starts. Further arguments go to smpirun. */
export function simGridFiles(
  steps: Steps,
  setting: PlacedSetting,
  form?: Form,
): { files: TextFile[]; notes: readonly string[] } {
  const { lines, hosts, notes } = platformOf(steps, setting, form);
  const ranks = hosts.map((_, rank) => ({
    name: `rank${rank}.txt`,
    lines: actionsOf(rank, steps.of(rank), setting.machine),
  }));
  const script = [
    "#!/bin/sh",
    '# Replays the run in SimGrid. The time stamp of the line "Simulation time" is the result, in seconds.',
    ...notes.map((note) => `# ${note}`),
    'cd "$(dirname "$0")" || exit',
    `exec smpirun -platform platform.xml -hostfile hosts.txt -np ${steps.ranks} -replay index.txt -no-privatize \\`,
    `  --cfg=surf/precision:1e-12 '--log=root.fmt:[%.12r]%e%m%n' "$@"`,
  ];
  const files = [
    { name: "replay.sh", lines: script },
    { name: "platform.xml", lines },
    { name: "hosts.txt", lines: hosts },
    { name: "index.txt", lines: ranks.map(({ name }) => name) },
    ...ranks,
  ];
  return { files, notes };
}

/**
 * SimGrid's messages share a port and never queue for it. So with one port, a send sleeps for what is left of the one
 * before, except after a receive, when nothing but the replay knows how much is left.
 */
function* actionsOf(rank: number, steps: Iterable<Step>, machine: MachineParameters): Generator<string> {
  yield `${rank} init`;
  let leaving = 0;
  for (const step of steps) {
    if (!("peer" in step)) {
      yield step.kind === "compute" ? `${rank} compute ${step.operations}` : `${rank} sleep ${step.seconds}`;
      leaving -= step.seconds;
    } else if (step.kind === "send") {
      if (leaving > 0) yield `${rank} sleep ${leaving}`;
      yield `${rank} send ${step.peer} 0 ${step.bytes} ${BYTE}`;
      leaving = machine.ports === "one" ? transferTime(machine, step.bytes) : 0;
    } else {
      yield `${rank} recv ${step.peer} 0 ${step.bytes} ${BYTE}`;
      leaving = 0;
    }
  }
  yield `${rank} finalize`;
}
