import type { Algorithm } from "./algorithm.ts";
import { elementsIn } from "./blocks.ts";
import { CollectiveError } from "./collective-error.ts";
import { evaluate, type Formula } from "./formula/formula.ts";
import type { Operation } from "./operation.ts";
import type { OperationName } from "./operation-names.ts";
import type { Pattern } from "./pattern.ts";
import { elementBytes, type Problem } from "./problem.ts";
import { OPERATIONS } from "./registry.ts";
import type { Stage } from "./stage.ts";
import { costFormula, sizeSymbols } from "./symbols.ts";

/** One algorithm, with its numbers fixed, on one problem. */
export interface Plan extends Stage {
  readonly operation: Operation;
  readonly problem: Problem;
  readonly algorithm: Algorithm;
  /** With its numbers, as in hybrid:4x4. Asking for it gives this plan again. */
  readonly name: string;
  readonly formula: Formula;
  readonly modelTime: number;
  /** How many numbers a rank's blocks hold in all. */
  readonly elements: number;
}

const NOTHING: Formula = { text: "0", symbols: {} };

function formulaFor(algorithm: Algorithm, problem: Problem, numbers: readonly number[]): Formula {
  if (problem.ranks === 1) return NOTHING;
  const packets = { K: { value: numbers[0], unit: "", meaning: "packets" } } as const;
  return costFormula(
    algorithm.cost(problem, numbers),
    { ...sizeSymbols(problem), ...packets, ...algorithm.symbols?.(problem, numbers) },
    problem.machine,
  );
}

export function planOf(
  name: OperationName,
  algorithm: Algorithm,
  problem: Problem,
  numbers: readonly number[] = [],
): Plan {
  const operation = OPERATIONS[name];
  const pattern: Pattern = problem.ranks === 1 ? { blocks: 1, phases: [] } : algorithm.pattern(problem, numbers);
  const size = elementBytes(problem);
  const elements = ((operation.vectorBytes?.(problem) ?? problem.bytes) * (pattern.buffers ?? 1)) / size;
  const formula = formulaFor(algorithm, problem, numbers);
  return {
    operation,
    problem,
    algorithm,
    name: numbers.length === 0 ? algorithm.name : `${algorithm.name}:${numbers.join("x")}`,
    pattern,
    elements,
    bytesOf: (blocks) => size * elementsIn(blocks, elements, pattern.blocks),
    formula,
    modelTime: evaluate(formula),
  };
}

export function lowerBoundOf(name: OperationName, problem: Problem): Formula {
  return problem.ranks === 1 ? NOTHING : OPERATIONS[name].lowerBound(problem);
}

/** A plan that is not yet made: a pipeline's trees cost memory, and most candidates are never tried. */
export interface Candidate {
  readonly algorithm: Algorithm;
  readonly numbers: readonly number[];
  readonly modelTime: number;
  /** False for the further choices of a tuned algorithm. */
  readonly likely: boolean;
}

export function candidatesOf(algorithm: Algorithm, problem: Problem): Candidate[] {
  const modelTime = (numbers: readonly number[]): number => evaluate(formulaFor(algorithm, problem, numbers));
  const candidate = (likely: boolean) => (numbers: readonly number[]) => ({
    algorithm,
    numbers,
    modelTime: modelTime(numbers),
    likely,
  });
  if (!algorithm.tuning || problem.ranks === 1) return [candidate(true)([])];
  const { likely, others } = algorithm.tuning.choices(problem, modelTime);
  return [...likely.map(candidate(true)), ...others.map(candidate(false))];
}

export function applicable(name: OperationName, problem: Problem): Algorithm[] {
  return algorithmsOf(name).filter((algorithm) => !algorithm.lacks?.(problem));
}

/** Plain algorithms, then tuned ones, then libraries' rules; where times tie, the earlier is the better answer. */
export function algorithmsOf(name: OperationName): Algorithm[] {
  const group = ({ uses, tuning }: Algorithm): number => (uses ? 2 : tuning ? 1 : 0);
  return OPERATIONS[name].algorithms.toSorted((a, b) => group(a) - group(b) || (a.name < b.name ? -1 : 1));
}

/** What a name such as auto, bucket, chain or hybrid:4x4 leaves to choose from. */
export function candidatesNamed(name: OperationName, text: string, problem: Problem): Candidate[] {
  const usable = applicable(name, problem);
  if (usable.length === 0) {
    const lacks = algorithmsOf(name)[0].lacks?.(problem);
    throw new CollectiveError("option", `No ${name} algorithm applies here: a ${name} needs ${lacks}.`);
  }
  const [, own, rest] = /^([^:]*)(?::(.*))?$/s.exec(text.trim().toLowerCase()) ?? [];
  if (own === "auto" && rest === undefined) return usable.flatMap((algorithm) => candidatesOf(algorithm, problem));
  const algorithm = usable.find((each) => each.name === own);
  if (algorithm) return rest === undefined ? candidatesOf(algorithm, problem) : [tunedBy(rest, algorithm, problem)];
  const lacks = algorithmsOf(name)
    .find((each) => each.name === own)
    ?.lacks?.(problem);
  const cause = lacks ? `${own} doesn't apply here: it needs ${lacks}` : `There is no ${name} algorithm "${text}"`;
  const names = ["auto", ...usable.map((each) => each.name)].join(", ");
  throw new CollectiveError("option", `${cause}. These apply: ${names}.`);
}

function tunedBy(text: string, algorithm: Algorithm, problem: Problem): Candidate {
  const { name, tuning } = algorithm;
  if (!tuning) throw new CollectiveError("option", `${name} takes nothing after a colon.`);
  const numbers = text.split(/[x×]/).map((part) => (/^\d+$/.test(part) ? Number(part) : 0));
  if (numbers.includes(0) || !tuning.accepts(numbers, problem)) {
    throw new CollectiveError("option", `${name}: must be followed by ${tuning.wants(problem)}, not "${text}".`);
  }
  return { algorithm, numbers, modelTime: evaluate(formulaFor(algorithm, problem, numbers)), likely: true };
}
