import { compareAlgorithms, type CurveRequest } from "../scenario/collective-curves.ts";
import { listAlgorithms, runCollective, verifyCollective, type CollectiveRun } from "../scenario/collective-run.ts";
import {
  collectiveScenarioOf,
  OPERATION_NAMES,
  type CollectiveConfiguration,
  type CollectiveScenario,
} from "../scenario/collective-scenario.ts";
import { refuse } from "../scenario/failure.ts";
import { describeGain } from "../scenario/figures.ts";
import { formatBytes, formatCount, formatSeconds } from "../scenario/quantities.ts";
import { describeTopology, machineOf } from "../scenario/resolve-setting.ts";
import { configurationOf, withChange } from "../scenario/sides.ts";
import { printHops } from "./collective-hops.ts";
import { readOperand, type OutputOptions } from "./collective-operand.ts";
import { EXIT, printDiagnostics } from "./exit.ts";
import { exportIfAsked } from "./export-action.ts";
import type { ExportOptions } from "./export-options.ts";
import { finish } from "./progress.ts";
import { printJson, printTable } from "./report.ts";
import { given, settingFrom } from "./setting-options.ts";
import { printLink } from "./stored-scenario.ts";

interface Options
  extends
    OutputOptions,
    ExportOptions,
    Partial<Pick<CollectiveConfiguration, "algorithm" | "bytes" | "root" | "grid" | "distance">> {
  readonly versus?: string;
  readonly hops?: boolean;
  readonly list?: boolean;
  readonly against?: CurveRequest["against"];
  readonly values?: readonly number[];
}

interface Measurement extends CollectiveRun {
  readonly configuration: CollectiveConfiguration;
  readonly verified: boolean | null;
}

async function scenarioFrom(operand: string, options: Options): Promise<CollectiveScenario> {
  const { name: operation, stored } = await readOperand(operand, OPERATION_NAMES, "collective");
  const { algorithm, bytes, root, grid, distance, versus } = options;
  const earlier = stored ?? collectiveScenarioOf({ operation });
  const changes = {
    ...settingFrom(options, configurationOf(earlier, "after")),
    ...given({ algorithm, bytes, root, grid, distance }),
  };
  const { shared, before, after } = withChange(earlier, changes);
  return { ...collectiveScenarioOf(shared, { ...before, ...given({ algorithm: versus }) }), after };
}

export async function collective(operand: string, options: Options): Promise<void> {
  const scenario = await scenarioFrom(operand, options);
  const configuration = configurationOf(scenario, "after");
  if (options.values && !options.against) refuse("option", "--values needs --against bytes or --against procs.");
  if (options.list) return list(configuration, options);
  if (options.against) return compare(configuration, options.against, options);
  const after = measure(configuration, options);
  const before = options.versus === undefined ? undefined : measure(configurationOf(scenario, "before"), options);
  await exportIfAsked({ kind: "collective", configuration: { ...configuration, algorithm: after.algorithm } }, options);
  if (options.link) return printLink(scenario, options.link, options.json);
  if (options.json) return printJson(before ? { before: jsonOf(before), after: jsonOf(after) } : jsonOf(after));
  print(before ? [after, before] : [after], options);
}

function measure(configuration: CollectiveConfiguration, { verify }: Options): Measurement {
  const run = finish(runCollective(configuration, { totalsOnly: true }));
  const verification = verify ? finish(verifyCollective({ ...configuration, algorithm: run.algorithm })) : undefined;
  if (verification?.verified === false) {
    printDiagnostics([{ severity: "error", code: "runtime", message: `Verification failed: ${verification.failure}` }]);
    process.exitCode = EXIT.unverified;
  }
  return { ...run, configuration, verified: verification?.verified ?? null };
}

function jsonOf({ algorithm, uses, trace, rounds, verified, model, lowerBound, peakFraction }: Measurement): object {
  return {
    algorithm,
    uses,
    time: trace.time,
    messages: trace.totals.messages,
    bytes: trace.totals.bytes,
    verified,
    modelTime: model.value,
    lowerBound: lowerBound.value,
    peakFraction,
    procs: trace.ranks,
    rounds: rounds.start.length,
    formula: model.text,
    lowerBoundFormula: lowerBound.text,
    messagesByHops: [...trace.totals.messagesByHops],
  };
}

function columnOf({
  configuration,
  algorithm,
  uses,
  trace,
  rounds,
  verified,
  model,
  lowerBound,
  peakFraction,
}: Measurement): Record<string, string> {
  return {
    algorithm: uses ? `${algorithm} (${uses})` : algorithm,
    machine: machineOf(configuration).name,
    topology: describeTopology(trace.topology),
    ranks: formatCount(trace.ranks),
    time: formatSeconds(trace.time),
    model: formatSeconds(model.value),
    "lower bound": formatSeconds(lowerBound.value),
    ...(peakFraction !== null && { "share of peak": `${(100 * peakFraction).toFixed(1)}%` }),
    rounds: formatCount(rounds.start.length),
    messages: formatCount(trace.totals.messages),
    bytes: formatBytes(trace.totals.bytes),
    ...(verified !== null && { verified: verified ? "yes" : "NO" }),
  };
}

function print(measurements: readonly Measurement[], { hops }: Options): void {
  const [first, second] = measurements;
  const columns = measurements.map(columnOf);
  printTable(Object.keys(columns[0]).map((name) => [name, ...columns.map((column) => column[name] ?? "–")]));
  console.log();
  for (const { algorithm, model } of measurements)
    console.log(`${algorithm}: ${model.text} = ${model.textWithNumbers}`);
  console.log(`lower bound: ${first.lowerBound.text} = ${first.lowerBound.textWithNumbers}`);
  if (second)
    console.log(
      `\n${first.algorithm} against ${second.algorithm}: ${describeGain(second.trace.time, first.trace.time)}`,
    );
  if (hops)
    printHops(
      second ? [first.algorithm, second.algorithm] : ["messages"],
      measurements.map(({ trace }) => trace),
    );
}

function list(configuration: CollectiveConfiguration, { json }: Options): void {
  const catalogue = finish(listAlgorithms(configuration));
  if (json) return printJson(catalogue);
  console.log(`${configuration.operation}: ${catalogue.summary}\n`);
  const entries = catalogue.algorithms.map(({ name, tuning, summary, lacks }) => [
    tuning ? `${name}[:${tuning.toUpperCase()}]` : name,
    lacks ? `${summary} (Doesn't apply here: it needs ${lacks}.)` : summary,
  ]);
  const width = Math.max(...entries.map(([name]) => name.length));
  for (const [name, summary] of [["auto", "The fastest of those that apply."], ...entries])
    console.log(`${name.padEnd(width)}  ${summary}`);
}

function compare(configuration: CollectiveConfiguration, against: CurveRequest["against"], options: Options): void {
  const values = options.values && [...new Set(options.values)].sort((a, b) => a - b);
  const algorithms = options.algorithm?.split(",").map((name) => name.trim().toLowerCase());
  const result = finish(compareAlgorithms({ configuration, against, values, algorithms, thorough: true }));
  if (options.json) return printJson(result);
  const label = (value: number): string => formatCount(value) + (against === "bytes" ? " B" : " ranks");
  const auto = result.curves.find(({ name }) => name === "auto");
  printTable([
    ["", ...result.values.map(label)],
    ...result.curves.map(({ name, points }) => [
      name,
      ...points.map((point) =>
        point ? (point.time === null ? `~${formatSeconds(point.modelTime)}` : formatSeconds(point.time)) : "–",
      ),
    ]),
    ...(auto ? [["auto chose", ...auto.points.map((point) => point?.chosen ?? "–")]] : []),
    ["lower bound", ...result.lowerBound.map(formatSeconds)],
  ]);
  if (result.curves.some(({ points }) => points.some((point) => point?.time === null)))
    console.log("\n~ The model's time: too long to simulate.");
  if (result.crossovers.length > 0) console.log();
  for (const { at, from, to } of result.crossovers)
    console.log(`Near ${label(Number(at.toPrecision(2)))}, ${to} overtakes ${from}.`);
}
