import { diagnosticsOf } from "../scenario/failure.ts";
import { describeDrift, describeEstimate, describeGain, figuresOf, GUESSED } from "../scenario/figures.ts";
import type { Configuration, ProgramScenario } from "../scenario/program-scenario.ts";
import { formatSeconds } from "../scenario/quantities.ts";
import { describeTopology, machineOf } from "../scenario/resolve-setting.ts";
import { listScenario, runScenario, verifyScenario, type Run, type Verification } from "../scenario/run-scenario.ts";
import { configurationOf, SIDES } from "../scenario/sides.ts";
import { translate } from "../scenario/translate.ts";
import { printHops } from "./collective-hops.ts";
import { EXIT, printDiagnostics, type Paths } from "./exit.ts";
import { exportIfAsked } from "./export-action.ts";
import type { ExportOptions } from "./export-options.ts";
import { finish } from "./progress.ts";
import { printJson, printTable } from "./report.ts";
import { printLink } from "./stored-scenario.ts";

export { sweep } from "./sweep-action.ts";

interface RunOptions extends ExportOptions {
  readonly verify?: boolean;
  readonly remarks?: boolean;
  readonly candidates?: boolean;
  readonly hops?: boolean;
  readonly json?: boolean;
}

interface Measurement {
  readonly configuration: Configuration;
  readonly run: Run;
  readonly verification?: Verification;
}

function measure(configuration: Configuration, options: RunOptions, paths?: Paths): Measurement {
  const run = finish(runScenario(configuration, { totalsOnly: true }));
  const verification = options.verify ? finish(verifyScenario(configuration)) : undefined;
  if (verification && !verification.verified) {
    const { message, span } = verification.failure ?? {};
    printDiagnostics([{ severity: "error", code: "runtime", message: `Verification failed: ${message}`, span }], paths);
    process.exitCode = EXIT.unverified;
  }
  return { configuration, run, verification };
}

function jsonOf({ run, verification }: Measurement): object {
  const { trace, serialTime, grid, remarks, estimate, candidates, strip, collectives } = run;
  return {
    time: trace.time,
    serialTime,
    messages: trace.totals.messages,
    bytes: trace.totals.bytes,
    messagesByHops: [...trace.totals.messagesByHops],
    procs: trace.ranks,
    grid,
    estimate: estimate ?? null,
    candidates: candidates.map(({ name, time, chosen }) => ({ name, estimate: time, chosen })),
    strip: strip?.size ?? null,
    algorithms: Object.fromEntries(collectives.map(({ operation, used }) => [operation, used])),
    verified: verification?.verified ?? null,
    output: verification?.output ?? null,
    errorOutput: verification?.errorOutput ?? null,
    drift: verification?.drift ?? null,
    remarks: remarks.map(({ pass, applied, span, message }) => ({
      pass,
      applied,
      file: span.file,
      line: span.line,
      column: span.column,
      message,
    })),
  };
}

function columnOf({ configuration, run, verification }: Measurement): Record<string, string> {
  return {
    // The name may come from a stranger's link, and must not steer the terminal.
    machine: machineOf(configuration)
      .name.replace(/\p{Cc}/gu, " ")
      .normalize()
      .trim(),
    topology: describeTopology(run.trace.topology),
    ranks: String(run.trace.ranks),
    "serial time": formatSeconds(run.serialTime),
    estimate: describeEstimate(run.estimate, run.trace.time),
    ...figuresOf(run),
    ...(verification && { verified: verification.verified ? "yes" : "NO" }),
  };
}

function rowsOf(measurements: readonly Measurement[]): string[][] {
  const columns = measurements.map(columnOf);
  return Object.keys(columns[0]).map((name) => [name, ...columns.map((column) => column[name])]);
}

function printCandidates({ candidates }: Run): void {
  if (candidates.length === 0) return console.log("\nThe compiler had no layout to choose.");
  console.log();
  printTable([
    ["  layout", "estimate"],
    ...candidates.map(({ name, time, chosen }) => [
      `${chosen ? "*" : " "} ${name}`,
      time === null ? "–" : formatSeconds(time),
    ]),
  ]);
}

function printDetails({ run, verification }: Measurement, options: RunOptions, paths?: Paths): void {
  if (run.estimate?.guessed) console.log(`\n${GUESSED}`);
  if (options.candidates) printCandidates(run);
  if (options.remarks) {
    console.log("\nRemarks:");
    for (const { pass, applied, span, message } of run.remarks) {
      const place = `${paths?.get(span.file) ?? span.file}:${span.line}:${span.column}`;
      console.log(`${place}: ${pass}${applied ? "" : " (not applied)"}: ${message}`);
    }
  }
  if (verification?.drift) console.log(`\n${describeDrift(verification.drift)}`);
  if (verification?.output) process.stdout.write(`\nOutput:\n${verification.output}`);
  if (verification?.errorOutput) process.stderr.write(verification.errorOutput);
}

export async function run(scenario: ProgramScenario, options: RunOptions, paths?: Paths): Promise<void> {
  const measurement = measure(configurationOf(scenario, "after"), options, paths);
  printDiagnostics(measurement.run.notes, paths);
  await exportIfAsked({ kind: "program", configuration: measurement.configuration }, options);
  if (options.json) return printJson(jsonOf(measurement));
  printTable(rowsOf([measurement]));
  if (options.hops) printHops(["messages"], [measurement.run.trace]);
  printDetails(measurement, options, paths);
}

export async function compare(scenario: ProgramScenario, options: RunOptions, paths?: Paths): Promise<void> {
  // The after side is the quick one, and the one whose options may be refused.
  const [after, before] = SIDES.toReversed().map((side) => measure(configurationOf(scenario, side), options, paths));
  printDiagnostics(after.run.notes, paths);
  await exportIfAsked({ kind: "program", configuration: after.configuration }, options);
  if (options.json) return printJson({ before: jsonOf(before), after: jsonOf(after) });
  printTable([["", ...SIDES], ...rowsOf([before, after])]);
  console.log(`\nAfter: ${describeGain(before.run.trace.time, after.run.trace.time)}`);
  if (options.hops) printHops(SIDES, [before.run.trace, after.run.trace]);
  printDetails(after, options, paths);
}

export async function compile(scenario: ProgramScenario, { emit }: { emit: string }): Promise<void> {
  if (emit === "mpi") {
    const { mpiSource } = await import("../scenario/mpi-source.ts");
    return void process.stdout.write(finish(mpiSource(configurationOf(scenario, "after"))));
  }
  console.log(
    finish(listScenario(configurationOf(scenario, "after")))
      .map(({ text }) => text)
      .join("\n"),
  );
}

export function link(scenario: ProgramScenario, { base, json }: { base: string; json?: boolean }, paths?: Paths): void {
  try {
    finish(translate(configurationOf(scenario, "after")));
  } catch (error) {
    // A faulty program may be an exercise, so it gets its link, and its author a warning. A faulty option does not.
    const diagnostics = diagnosticsOf(error);
    if (diagnostics.some(({ code }) => code === "option")) throw error;
    console.error("The link opens on this:");
    printDiagnostics(diagnostics, paths);
  }
  printLink(scenario, base, json);
}
