import { FULL_EFFORT } from "../collectives/choose.ts";
import { evaluate } from "../collectives/formula/formula.ts";
import { countRounds } from "../collectives/pattern.ts";
import type { Problem } from "../collectives/problem.ts";
import { effortOf, scheduleOf } from "../collectives/stage.ts";
import type { Design } from "../collectives/studies/design.ts";
import { ffts } from "../collectives/studies/fft.ts";
import { localOperations, type KernelResult } from "../collectives/studies/local-operations.ts";
import { matrixProducts } from "../collectives/studies/matrix-product.ts";
import { volumeFfts } from "../collectives/studies/volume-fft.ts";
import type { Trace } from "../simulator/trace.ts";
import { Bench } from "./collective-bench.ts";
import { showFormula, type ShownFormula } from "./collective-formula.ts";
import { roundTimes, type RoundTimes } from "./collective-run.ts";
import { collectiveScenarioOf, type StudyConfiguration } from "./collective-scenario.ts";
import { refuse } from "./failure.ts";
import { formatCount } from "./quantities.ts";
import { machineOf, ranksOf, resolveSetting } from "./resolve-setting.ts";
import { simulateInSlices } from "./simulate-in-slices.ts";
import type { Work } from "./work.ts";

export interface StudyRow {
  /** Its choices in one text, for a configuration's `design`. */
  readonly name: string;
  /** By the name of the choice; all rows have the same ones. */
  readonly choices: Readonly<Record<string, string>>;
  readonly model: ShownFormula;
  /** Null where the model rules it out and there was no time to spare. */
  readonly simulated: { readonly time: number; readonly messages: number; readonly bytes: number } | null;
}

interface Entry {
  readonly name: string;
  readonly design: Design;
  /** Absent where the study does not vary it. */
  readonly encoding?: "binary" | "gray";
}

const MOST_STUDY_RANKS = 4096;

/** Steps and messages for rows whose model is already slower than the best; a few seconds. */
const SPARE_EFFORT = 3e6;

/** The machine and its network, with the ranks in plain order. */
function siteOf(configuration: StudyConfiguration): Problem {
  const { machine, parameters, topology, network, procs } = configuration;
  return new Bench(collectiveScenarioOf({ machine, parameters, topology, network, procs }).shared).problem;
}

function entriesOf(configuration: StudyConfiguration): Entry[] {
  const [ranks, machine] = [ranksOf(configuration), machineOf(configuration)];
  if (configuration.study === "local")
    refuse("option", "The study of local operations has one processor, so no messages.");
  if (ranks > MOST_STUDY_RANKS) refuse("limit", `A study takes at most ${formatCount(MOST_STUDY_RANKS)} ranks.`);
  if (configuration.study === "fft" && configuration.dimensions === 3) {
    const designs = volumeFfts(configuration.points, siteOf(configuration));
    return designs.map((design) => ({ name: Object.values(design.choices).join(", "), design }));
  }
  const designs =
    configuration.study === "fft"
      ? ffts(configuration.points, ranks, machine)
      : matrixProducts(configuration.shape, ranks, machine);
  return designs.flatMap((design) =>
    (["binary", "gray"] as const).map((encoding) => ({
      name: [...Object.values(design.choices), encoding].join(", "),
      design,
      encoding,
    })),
  );
}

function simulateEntry(
  configuration: StudyConfiguration,
  { design, encoding }: Entry,
  traceLimit?: number,
): Work<Trace> {
  const setting = resolveSetting({ ...configuration, placement: encoding ?? "binary" }, design.grid);
  return simulateInSlices(scheduleOf(ranksOf(configuration), design.stages), { ...setting, traceLimit });
}

/** Every way to do the matrix product or the FFT, fastest first. */
export function* runStudy(configuration: StudyConfiguration): Work<StudyRow[]> {
  const entries = entriesOf(configuration).sort((a, b) => evaluate(a.design.formula) - evaluate(b.design.formula));
  const rows: StudyRow[] = [];
  const site = siteOf(configuration);
  let [best, spare] = [Infinity, SPARE_EFFORT];
  for (const entry of entries) {
    const { name, design, encoding } = entry;
    yield { text: `Simulating: ${name}`, fraction: rows.length / entries.length };
    const model = showFormula(design.formula);
    const effort = effortOf(site, design.stages);
    const due = model.value <= best;
    let simulated: StudyRow["simulated"] = null;
    if (effort <= (due ? FULL_EFFORT.most : spare)) {
      const { time, totals } = yield* simulateEntry(configuration, entry, 0);
      simulated = { time, messages: totals.messages, bytes: totals.bytes };
      best = Math.min(best, time);
      if (!due) spare -= effort;
    }
    rows.push({ name, choices: { ...design.choices, ...(encoding && { encoding }) }, model, simulated });
  }
  const timeOf = ({ simulated, model }: StudyRow): number => Number((simulated?.time ?? model.value).toPrecision(10));
  return rows.sort((a, b) => timeOf(a) - timeOf(b));
}

function* chosenEntry(configuration: StudyConfiguration): Work<Entry> {
  const name = configuration.design ?? (yield* runStudy(configuration))[0].name;
  const entries = entriesOf(configuration);
  return (
    entries.find((entry) => entry.name === name) ??
    refuse("option", `This study has no design "${name}". One of its designs is "${entries[0].name}".`)
  );
}

/** The trace of one row. A message's origin is its round. */
export function* traceStudy(
  configuration: StudyConfiguration,
): Work<{ name: string; trace: Trace; rounds: RoundTimes }> {
  const entry = yield* chosenEntry(configuration);
  const trace = yield* simulateEntry(configuration, entry);
  const rounds = entry.design.stages.reduce((sum, { pattern }) => sum + countRounds(pattern), 0);
  return { name: entry.name, trace, rounds: roundTimes(trace, rounds) };
}

export interface StudyVerification {
  readonly verified: boolean;
  /** The names of the rows that were checked, and of those that failed. */
  readonly checked: readonly string[];
  readonly failed: readonly string[];
  /** Relative to the largest number in the result. */
  readonly largestError: number;
}

/** Far above the rounding of either computation, and far below the effect of one wrong number. */
const TOLERANCE = 1e-8;

/** In arithmetic operations: for the chosen row, and for the others together. */
const [MOST_CHECK_EFFORT, SPARE_CHECK_EFFORT] = [2e10, 8e9];

/** Computes on real numbers with the messages that were timed: the chosen row, and as many others as time allows. */
export function* verifyStudy(configuration: StudyConfiguration, spare = SPARE_CHECK_EFFORT): Work<StudyVerification> {
  const chosen = yield* chosenEntry(configuration);
  if (chosen.design.checkEffort > MOST_CHECK_EFFORT)
    refuse("limit", "This study is too large to compute on real numbers. Verify a smaller size.");
  const entries = entriesOf(configuration).sort(
    (a, b) => Number(b.name === chosen.name) - Number(a.name === chosen.name),
  );
  // The encoding moves ranks to other nodes and changes no message, so rows that differ only in it share a check.
  const errors = new Map<Design, number>();
  for (const { name, design } of entries) {
    if (errors.has(design) || (errors.size > 0 && design.checkEffort > spare)) continue;
    yield { text: `Verifying: ${name}` };
    errors.set(design, design.check(design.stages, configuration.seed));
    spare -= design.checkEffort;
  }
  const checked = entries.filter(({ design }) => errors.has(design));
  const failed = checked.filter(({ design }) => !((errors.get(design) ?? NaN) <= TOLERANCE));
  const names = (some: readonly Entry[]): string[] => some.map(({ name }) => name);
  return {
    verified: failed.length === 0,
    checked: names(checked),
    failed: names(failed),
    largestError: Math.max(...errors.values()),
  };
}

/** The chosen row alone, for where someone is waiting. */
export const verifyDesign = (configuration: StudyConfiguration): Work<StudyVerification> =>
  verifyStudy(configuration, 0);

export interface LocalStudy {
  readonly kernels: readonly (Omit<KernelResult, "formula"> & { readonly model: ShownFormula })[];
  /** The kernels' shares of peak, in the same order, with other numbers of registers. */
  readonly byRegisters: readonly { readonly registers: number; readonly peakFractions: readonly number[] }[];
}

const REGISTER_COUNTS = [3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128];

export function* runLocalStudy(configuration: StudyConfiguration): Work<LocalStudy> {
  yield { text: "Counting loads and stores" };
  const withRegisters = (registers: number): KernelResult[] =>
    localOperations(configuration.shape, { ...configuration, registers });
  return {
    kernels: withRegisters(configuration.registers).map(({ formula, ...rest }) => ({
      ...rest,
      model: showFormula(formula),
    })),
    byRegisters: REGISTER_COUNTS.map((registers) => ({
      registers,
      peakFractions: withRegisters(registers).map(({ peakFraction }) => peakFraction),
    })),
  };
}
