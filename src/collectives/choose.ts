import type { OperationName } from "./operation-names.ts";
import { planOf, type Candidate, type Plan } from "./plan.ts";
import { portCount, type Problem } from "./problem.ts";
import { OPERATIONS } from "./registry.ts";
import { effortOf } from "./stage.ts";

/** Simulates a plan in slices and gives its time. Once past `deadline` it may stop, with any later time. */
export type Evaluator<Progress> = (plan: Plan, deadline: number) => Generator<Progress, number, void>;

/** In steps and messages, of which about a million and a half are simulated in a second. */
export interface Effort {
  /** For any one simulation. */
  readonly most: number;
  /** For all the candidates that are unlikely to win, together. */
  readonly spare: number;
}

export const FULL_EFFORT: Effort = { most: 2 ** 28, spare: 1.5e6 };

/** Enough for an all-to-all on the whole of a Blue Gene/L partition. */
export const PACKET_EFFORT: Effort = { ...FULL_EFFORT, most: 2 ** 32 };

/**
 * Contention only adds to a formula's time. But a formula takes rounds in lockstep and a message as one cost, while a
 * machine overlaps overheads, wire time and ports, so a candidate may beat its model by up to this factor a port.
 */
const MOST_OVERLAP = 4;

/** By the ports: a likely candidate whose model is within this factor of the best time is simulated at any cost. */
const CLOSE = { one: 1.1, all: 2.2 };

/** So is the leader with a few more or fewer packets, which lets the search climb to the machine's own best number. */
function isNextTo(leader: Candidate | undefined, { algorithm, numbers: [packets] }: Candidate): boolean {
  if (leader?.algorithm !== algorithm || algorithm.tuning?.kind !== "packets") return false;
  return Math.max(packets / leader.numbers[0], leader.numbers[0] / packets) < 1.5;
}

/**
 * The fastest candidate: the model puts them in order, and those that could still win are simulated. Undefined if all
 * would take more effort than allowed.
 */
export function* choose<Progress>(
  operation: OperationName,
  problem: Problem,
  candidates: readonly Candidate[],
  evaluate: Evaluator<Progress>,
  allowed: Effort,
): Generator<Progress, Plan | undefined, void> {
  const planned = ({ algorithm, numbers }: Candidate): Plan => planOf(operation, algorithm, problem, numbers);
  // Today's MPICH is the rival that must not be lost to. Where it only names an algorithm, that one stands for it.
  const named = (name?: string): Candidate | undefined => candidates.find(({ algorithm }) => algorithm.name === name);
  const mpich = named("mpich");
  const rival = named(mpich?.algorithm.uses?.(problem)) ?? mpich;
  const queue = shortlisted(operation, problem, candidates, allowed)
    .filter(({ algorithm }) => !algorithm.uses || !named(algorithm.uses(problem)))
    .toSorted((a, b) => Number(b.likely) - Number(a.likely) || rounded(a.modelTime) - rounded(b.modelTime));

  let best: Candidate | undefined;
  let bestTime = Infinity;
  let spare = allowed.spare;
  for (const candidate of queue) {
    if (candidate.modelTime > bestTime * MOST_OVERLAP * portCount(problem)) continue;
    const plan = planned(candidate);
    const effort = effortOf(problem, [plan]);
    const close = candidate.likely && candidate.modelTime < bestTime * CLOSE[problem.machine.ports];
    const due = close || candidate === rival || isNextTo(best, candidate);
    if (effort > (due ? allowed.most : spare)) continue;
    if (queue.length === 1) return plan;
    if (!due) spare -= effort;
    const time = yield* evaluate(plan, bestTime);
    if (rounded(time) < rounded(bestTime)) [best, bestTime] = [candidate, time];
  }
  return best && planned(best);
}

/** Formulas that are further apart than this decide without a simulation. */
const DECISIVE = 1.5;

/** Where one simulation alone takes much of the spare effort, only the operation's shortlist, if it has one. */
function shortlisted(
  operation: OperationName,
  problem: Problem,
  candidates: readonly Candidate[],
  allowed: Effort,
): readonly Candidate[] {
  const names = OPERATIONS[operation].shortlist?.(problem) ?? [];
  const listed = candidates.filter(({ algorithm, likely }) => likely && names.includes(algorithm.name));
  if (listed.length < 2) return candidates;
  const plans = listed.map(({ algorithm, numbers }) => planOf(operation, algorithm, problem, numbers));
  if (plans.every((plan) => effortOf(problem, [plan]) < allowed.spare / 4)) return candidates;
  const least = Math.min(...listed.map(({ modelTime }) => modelTime));
  return listed.filter(({ modelTime }) => modelTime <= least * DECISIVE);
}

/** Times that differ only by rounding are a tie. */
const rounded = (time: number): number => Number(time.toPrecision(10));
