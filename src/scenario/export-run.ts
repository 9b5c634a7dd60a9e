import { scheduleOf } from "../collectives/stage.ts";
import { mainGrid } from "../compiler/partition/layouts.ts";
import { csvLines } from "../export/traces/csv.ts";
import { goalLines } from "../export/traces/goal.ts";
import { perfettoLines } from "../export/traces/perfetto.ts";
import type { Recording } from "../export/traces/recording.ts";
import type { PlacedSetting } from "../export/traces/simgrid-platform.ts";
import { simGridFiles } from "../export/traces/simgrid.ts";
import { collectSteps } from "../export/traces/steps.ts";
import { svgLines } from "../export/traces/svg.ts";
import type { TextFile } from "../export/traces/text-file.ts";
import { describePayload } from "../ir/legend.ts";
import { createTopology } from "../machine/create-topology.ts";
import { lower } from "../runtime/lower.ts";
import type { Schedule } from "../schedule/schedule.ts";
import { Bench } from "./collective-bench.ts";
import type { ExportRequest, Subject } from "./export-formats.ts";
import { formatSeconds } from "./quantities.ts";
import { describeTopology, machineOf, resolveSetting } from "./resolve-setting.ts";
import { simulateInSlices } from "./simulate-in-slices.ts";
import { translate } from "./translate.ts";
import type { Work } from "./work.ts";

export { piecesOf } from "../export/traces/text-file.ts";

/** One file or a folder of them, and what its reader should know. */
export type Exported = { readonly notes: readonly string[] } & (
  { readonly lines: Iterable<string> } | { readonly files: readonly TextFile[] }
);

interface Prepared extends Pick<Recording, "causeOf"> {
  readonly name: string;
  readonly schedule: Schedule;
  readonly setting: PlacedSetting;
  readonly describe: (origin: number, payload: number) => string;
}

function* prepare({ kind, configuration }: Subject): Work<Prepared> {
  if (kind === "collective") {
    const bench = new Bench(configuration);
    const plan = yield* bench.plan();
    return {
      name: `${configuration.operation} by ${plan.name}`,
      schedule: scheduleOf(bench.problem.ranks, [plan]),
      setting: resolveSetting(configuration, bench.problem.grid),
      describe: () => "",
      causeOf: (round) => `round ${round + 1}`,
    };
  }
  const { spmd, createSystem } = yield* translate(configuration);
  const { schedule, legend } = lower(spmd, createSystem());
  const causes: string[] = [];
  const placesOf = (origin: number): string[] =>
    legend.origins[origin].map((at) => legend.references[at].span).map(({ file, line }) => `${file}:${line}`);
  return {
    name: configuration.files[0].name,
    schedule,
    setting: resolveSetting(configuration, mainGrid(spmd)),
    describe: (origin, payload) => describePayload(legend, origin, payload),
    causeOf: (origin) => (causes[origin] ??= [...new Set(placesOf(origin))].join(" ")),
  };
}

const WRITERS = { perfetto: perfettoLines, csv: csvLines, svg: svgLines };

/** Other simulators get the operations, to time for themselves. Viewers get the simulated trace. */
export function* exportRun({ subject, format }: ExportRequest): Work<Exported> {
  const { name, schedule, setting, describe, causeOf } = yield* prepare(subject);
  if (format === "simgrid") return simGridFiles(yield* collectSteps(schedule, setting.machine), setting);
  if (format === "goal") {
    const topology = createTopology(setting.topology);
    const hopsBetween = (source: number, target: number): number =>
      topology.distance(setting.nodeOfRank[source], setting.nodeOfRank[target]);
    return {
      lines: goalLines(yield* collectSteps(schedule, setting.machine), setting.machine, hopsBetween),
      notes: [],
    };
  }
  const trace = yield* simulateInSlices(schedule, setting);
  const { origin, payload } = trace.messages;
  const place = `${machineOf(subject.configuration).name}, ${describeTopology(trace.topology)}`;
  const [detail, whole] = [trace.detailUntil, trace.time].map(formatSeconds);
  const cut = trace.detailUntil < trace.time;
  const title = `${name} on ${place}: ${cut ? `the first ${detail} of ${whole}` : whole}`;
  return {
    lines: WRITERS[format]({ title, trace, causeOf, payloadOf: (at) => describe(origin[at], payload[at]) }),
    notes: cut ? [`This run passes the trace limit, so the file holds only its first ${detail} of ${whole}.`] : [],
  };
}
