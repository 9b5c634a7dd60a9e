import { product } from "../machine/topology.ts";
import { elementBytes, type Problem } from "./problem.ts";

type Numbers = readonly number[];

/** The numbers that may follow an algorithm's name, and how they are found when none do. */
export interface Tuning {
  readonly kind: "packets" | "factors";
  readonly accepts: (numbers: Numbers, problem: Problem) => boolean;
  /** The same, in words. */
  readonly wants: (problem: Problem) => string;
  /** `likely` ones are always considered, and `others` as far as time allows. */
  readonly choices: (
    problem: Problem,
    modelTime: (numbers: Numbers) => number,
  ) => { likely: Numbers[]; others: Numbers[] };
}

const MOST_PACKETS = 4096;

export const PACKETS: Tuning = {
  kind: "packets",
  accepts: (numbers) => numbers.length === 1 && numbers[0] <= MOST_PACKETS,
  wants: () => `a number of packets from 1 to ${MOST_PACKETS}`,
  choices(problem, modelTime) {
    const most = Math.max(1, Math.min(MOST_PACKETS, problem.bytes / elementBytes(problem)));
    let [best, least] = [1, modelTime([1])];
    // The time is flat near its least, so steps of 3% are fine enough.
    for (let packets = 2; packets <= most; packets += Math.ceil(packets / 32)) {
      const time = modelTime([packets]);
      if (time < least) [best, least] = [packets, time];
    }
    // Where a processor starts one packet while another is on the wire, the model's best is not quite the machine's.
    const others = new Set([0.5, 0.7, 1.4, 2, 2.8, 4].map((scale) => Math.min(most, Math.ceil(best * scale))));
    others.delete(best);
    return { likely: [[best]], others: [...others].map((packets) => [packets]) };
  },
};

/** Beyond this many, only factorings with few factors are listed. */
const MOST_FACTORINGS = 256;

/** `withInnermost`: the last factor runs another algorithm than the rest, and may be 1 to leave that out. */
export function factorTuning(withInnermost: boolean): Tuning {
  const variants = (factors: Numbers): Numbers[] => (withInnermost ? [factors, [...factors, 1]] : [factors]);
  return {
    kind: "factors",
    accepts: (numbers, { ranks }) => product(numbers) === ranks && !numbers.slice(0, -1).includes(1),
    wants: ({ ranks }) => `factors of ${ranks} joined by x, of which only the last may be 1`,
    choices(problem) {
      const primes = primeFactors(problem.ranks);
      const likely = distinct([...networkFactors(problem), primes, primes.toReversed()].flatMap(variants));
      const all = distinct([...likely, ...factorings(problem.ranks).flatMap(variants)]);
      return { likely, others: all.slice(likely.length) };
    },
  };
}

/** The length of a row and of a column. The squarest start the fewest messages, and rows that are boxes share no links. */
export const TWO_FACTORS: Tuning = {
  kind: "factors",
  accepts: (numbers, { ranks }) => numbers.length === 2 && product(numbers) === ranks,
  wants: ({ ranks }) => `two factors of ${ranks} joined by x`,
  choices(problem) {
    const { ranks } = problem;
    const [sides = [ranks]] = networkFactors(problem);
    const strides = [...sides.map((_, axis) => product(sides.slice(0, axis))), ranks];
    const shapes = divisorsOf(ranks)
      .filter((row) => sides.some((_, axis) => row % strides[axis] === 0 && strides[axis + 1] % row === 0))
      .map((row) => [row, ranks / row])
      .toSorted(([a, b], [c, d]) => a + b - (c + d) || c - a);
    return { likely: shapes.slice(0, 1), others: shapes.slice(1, 4).filter((shape) => !shape.includes(1)) };
  },
};

const distinct = (lists: readonly Numbers[]): Numbers[] => [
  ...new Map(lists.map((list) => [list.join(), list])).values(),
];

function networkFactors({ ranks, topology: { shape } }: Problem): Numbers[] {
  if (shape.kind === "hypercube") return [];
  const factors = (shape.kind === "fat-tree" ? shape.children : shape.sides).filter((factor) => factor > 1);
  return product(factors) === ranks ? [factors] : [];
}

export function divisorsOf(count: number): number[] {
  const small: number[] = [];
  for (let divisor = 1; divisor * divisor <= count; divisor++) if (count % divisor === 0) small.push(divisor);
  return [...new Set([...small, ...small.map((divisor) => count / divisor).reverse()])];
}

function primeFactors(count: number): number[] {
  const [, least] = divisorsOf(count);
  return count === 1 ? [] : [least, ...primeFactors(count / least)];
}

/** Ordered factorings, with the fewest factors first. */
function factorings(count: number): Numbers[] {
  const all: Numbers[] = [];
  let next: Numbers[] = [[count]];
  while (next.length > 0 && all.length + next.length <= MOST_FACTORINGS) {
    all.push(...next);
    next = next.flatMap((factors) => {
      const last = factors[factors.length - 1];
      const splits = divisorsOf(last).slice(1, -1);
      return splits.map((divisor) => [...factors.slice(0, -1), divisor, last / divisor]);
    });
  }
  return all;
}
