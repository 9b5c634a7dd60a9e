import { STUDY_NAMES, studyScenarioOf, type StudyConfiguration } from "../scenario/collective-scenario.ts";
import { runLocalStudy, runStudy, verifyStudy } from "../scenario/collective-studies.ts";
import { refuse } from "../scenario/failure.ts";
import { formatBytes, formatCount, formatSeconds } from "../scenario/quantities.ts";
import { configurationOf, withChange } from "../scenario/sides.ts";
import { formatShape } from "../scenario/typed-values.ts";
import { readOperand, type OutputOptions } from "./collective-operand.ts";
import { EXIT, printDiagnostics } from "./exit.ts";
import { finish } from "./progress.ts";
import { printJson, printTable } from "./report.ts";
import { given, settingFrom } from "./setting-options.ts";
import { printLink } from "./stored-scenario.ts";

interface Options
  extends
    OutputOptions,
    Partial<Pick<StudyConfiguration, "shape" | "points" | "dimensions" | "registers" | "wordCycles" | "loopCycles">> {
  readonly all?: boolean;
}

const SHORT_TABLE = 16;

export async function study(operand: string, options: Options): Promise<void> {
  const { name, stored } = await readOperand(operand, STUDY_NAMES, "study");
  if (options.placement) refuse("option", "A study tries both binary and Gray placement, so it takes no --placement.");
  const { shape, points, dimensions, registers, wordCycles, loopCycles } = options;
  const earlier = stored ?? studyScenarioOf({ study: name });
  const changes = {
    ...settingFrom(options, configurationOf(earlier, "after")),
    ...given({ shape, points, dimensions, registers, wordCycles, loopCycles }),
  };
  const changed = withChange(earlier, changes);
  const scenario = { ...changed, shared: studyScenarioOf(changed.shared).shared };
  const configuration = configurationOf(scenario, "after");
  if (options.link) printLink(scenario, options.link, options.json);
  else if (configuration.study === "local") printLocal(configuration, options);
  else printDesigns(configuration, options);
}

function printLocal(configuration: StudyConfiguration, { json, verify }: Options): void {
  if (verify) refuse("option", "The local study counts cycles and computes no values, so there is nothing to verify.");
  const { kernels, byRegisters } = finish(runLocalStudy(configuration));
  if (json)
    return printJson({ kernels: kernels.map(({ model, ...rest }) => ({ ...rest, formula: model.text })), byRegisters });
  printTable([
    ["kernel", "block", "multiply-adds", "loads", "stores", "cycles", "share of peak"],
    ...kernels.map(({ kernel, block, multiplyAdds, loads, stores, cycles, peakFraction }) => [
      kernel,
      formatShape(block),
      ...[multiplyAdds, loads, stores, cycles].map(formatCount),
      `${(100 * peakFraction).toFixed(1)}%`,
    ]),
  ]);
}

function printDesigns(configuration: StudyConfiguration, { json, verify, all }: Options): void {
  const rows = finish(runStudy(configuration));
  const [best] = rows;
  const verification = verify ? finish(verifyStudy({ ...configuration, design: best.name })) : undefined;
  if (verification?.verified === false) {
    printDiagnostics([
      { severity: "error", code: "runtime", message: `Verification failed: ${verification.failed.join("; ")}` },
    ]);
    process.exitCode = EXIT.unverified;
  }
  if (json) {
    const entries = rows.map(({ name, choices, model, simulated }) => ({
      name,
      choices,
      ...(simulated ?? { time: null, messages: null, bytes: null }),
      modelTime: model.value,
      formula: model.text,
      verified: verification?.checked.includes(name) ? !verification.failed.includes(name) : null,
    }));
    return printJson({
      best: entries[0],
      verified: verification?.verified ?? null,
      largestError: verification?.largestError ?? null,
      rows: entries,
    });
  }
  const shown = all ? rows : rows.slice(0, SHORT_TABLE);
  printTable([
    [...Object.keys(best.choices), "time", "model", "messages", "bytes"],
    ...shown.map(({ choices, model, simulated }) => [
      ...Object.values(choices),
      simulated ? formatSeconds(simulated.time) : "–",
      formatSeconds(model.value),
      ...(simulated ? [formatCount(simulated.messages), formatBytes(simulated.bytes)] : ["–", "–"]),
    ]),
  ]);
  if (shown.length < rows.length) console.log(`… and ${rows.length - shown.length} more (--all)`);
  console.log(`\nBest: ${best.name}\n${best.model.text} = ${best.model.textWithNumbers}`);
  if (verification?.verified) {
    const { checked, largestError } = verification;
    console.log(`Verified ${checked.length} of ${rows.length} on real numbers, to ${largestError.toExponential(0)}.`);
  }
}
