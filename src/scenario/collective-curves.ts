import { FULL_EFFORT, type Effort } from "../collectives/choose.ts";
import { evaluate } from "../collectives/formula/formula.ts";
import { algorithmsOf, applicable, candidatesNamed, lowerBoundOf } from "../collectives/plan.ts";
import { fixedNodeCount } from "../machine/resolve-topology.ts";
import { Bench } from "./collective-bench.ts";
import { collectiveScenarioOf, type CollectiveConfiguration } from "./collective-scenario.ts";
import { machineOf } from "./resolve-setting.ts";
import type { Work } from "./work.ts";

export interface CurveRequest {
  readonly configuration: CollectiveConfiguration;
  readonly against: "bytes" | "procs";
  /** In rising order. By default 8 B to 8 MiB, or 2 to 256 ranks. */
  readonly values?: readonly number[];
  /** By default auto and every algorithm that applies anywhere. */
  readonly algorithms?: readonly string[];
  /** Simulates even what takes long. Otherwise such a point has only its model. */
  readonly thorough?: boolean;
}

export interface CurvePoint {
  /** Null where it was too long to simulate. */
  readonly time: number | null;
  readonly modelTime: number;
  /** What ran: auto's choice, a name with its numbers, or what a library's rules chose. */
  readonly chosen: string;
}

export interface Curve {
  readonly name: string;
  /** `choice` curves, those of auto and of libraries' rules, take no part in crossovers. */
  readonly kind: "algorithm" | "choice";
  /** Null where it doesn't apply. */
  readonly points: readonly (CurvePoint | null)[];
}

/** Where the fastest algorithm changes, interpolated linearly, which is exact for times of the form α + nβ. */
export interface Crossover {
  readonly at: number;
  readonly time: number;
  readonly from: string;
  readonly to: string;
}

export interface Curves {
  readonly against: CurveRequest["against"];
  readonly values: readonly number[];
  readonly curves: readonly Curve[];
  readonly lowerBound: readonly number[];
  readonly crossovers: readonly Crossover[];
}

const QUICK: Effort = { most: 1.5e5, spare: 3e4 };

const SIZES = Array.from({ length: 11 }, (_, step) => 8 << (2 * step));
const RANK_COUNTS = [2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256];

function defaultValues({ configuration, against }: CurveRequest): number[] {
  if (against === "bytes") return SIZES;
  const nodes = fixedNodeCount(configuration.topology ?? undefined, machineOf(configuration)) ?? Infinity;
  return [...new Set(RANK_COUNTS.map((ranks) => Math.min(ranks, nodes)))];
}

function* pointOf(bench: Bench, name: string, effort: Effort): Work<CurvePoint | null> {
  const {
    configuration: { operation },
    problem,
  } = bench;
  const [own] = name.split(":");
  const usable = applicable(operation, problem);
  const known = algorithmsOf(operation).find((algorithm) => algorithm.name === own);
  if (known ? !usable.includes(known) : usable.length === 0) return null;
  const plan = yield* bench.best(name, effort);
  if (plan)
    return { time: yield* bench.time(plan), modelTime: plan.modelTime, chosen: known?.uses?.(problem) ?? plan.name };
  const [{ algorithm, modelTime }] = candidatesNamed(operation, name, problem).sort(
    (a, b) => a.modelTime - b.modelTime,
  );
  return { time: null, modelTime, chosen: algorithm.uses?.(problem) ?? algorithm.name };
}

/** Time, model and bound against size or p. */
export function* compareAlgorithms(request: CurveRequest): Work<Curves> {
  const { configuration, against, values = defaultValues(request), thorough } = request;
  const all = algorithmsOf(configuration.operation);
  const names = request.algorithms ?? [...all.map(({ name }) => name), "auto"];
  const points = names.map((): (CurvePoint | null)[] => []);
  const lowerBound: number[] = [];
  for (const [step, value] of values.entries()) {
    const change =
      against === "bytes"
        ? { bytes: value }
        : { procs: value, grid: null, root: configuration.root < value ? configuration.root : 0 };
    const bench = new Bench(collectiveScenarioOf({ ...configuration, ...change }).shared);
    lowerBound.push(evaluate(lowerBoundOf(configuration.operation, bench.problem)));
    for (const [index, name] of names.entries()) {
      const work = pointOf(bench, name, thorough ? FULL_EFFORT : QUICK);
      let next = work.next();
      for (; !next.done; next = work.next())
        yield { ...next.value, fraction: (step + index / names.length) / values.length };
      points[index].push(next.value);
      // A name that was asked for and applied nowhere is refused, with the names of those that do apply.
      const nowhere = step === values.length - 1 && points[index].every((point) => point === null);
      if (nowhere && (request.algorithms || name === "auto"))
        candidatesNamed(configuration.operation, name, bench.problem);
    }
  }
  const isChoice = (name: string): boolean =>
    name === "auto" || all.some((algorithm) => algorithm.name === name && algorithm.uses);
  const curves = names
    .map((name, index): Curve => ({ name, kind: isChoice(name) ? "choice" : "algorithm", points: points[index] }))
    .filter((curve) => curve.points.some((point) => point !== null));
  return { against, values, curves, lowerBound, crossovers: crossoversOf(values, curves) };
}

/** Times this close count as equal, and the algorithm that was ahead stays so. */
const TIE = 1 + 1e-9;

function crossoversOf(values: readonly number[], curves: readonly Curve[]): Crossover[] {
  const timeOf = ({ points }: Curve, step: number): number => points[step]?.time ?? Infinity;
  const rivals = curves.filter(({ kind }) => kind === "algorithm");
  if (rivals.length < 2) return [];
  const crossovers: Crossover[] = [];
  let [leader] = rivals;
  values.forEach((value, step) => {
    const from = leader;
    for (const rival of rivals) if (timeOf(rival, step) * TIE < timeOf(leader, step)) leader = rival;
    // An algorithm that only applies at some p takes the lead there and gives it back, but its curve crosses none.
    const lead = (at: number): number => timeOf(from, at) - timeOf(leader, at);
    const last = values.slice(0, step).findLastIndex((_, at) => Number.isFinite(lead(at)));
    if (leader === from || last < 0 || !Number.isFinite(lead(step))) return;
    if (timeOf(leader, last) * TIE < timeOf(from, last)) return;
    const share = Math.max(0, lead(last) / (lead(last) - lead(step)));
    const between = (low: number, high: number): number => low + (high - low) * share;
    const time = between(timeOf(leader, last), timeOf(leader, step));
    crossovers.push({ at: between(values[last], value), time, from: from.name, to: leader.name });
  });
  return crossovers;
}
