import type { MachineParameters } from "../machine/machine.ts";
import { handshakeTime, messageTime } from "../machine/message-cost.ts";
import { bitsFor } from "../machine/topology.ts";
import { parseExpression } from "./formula/expression.ts";
import { counted, formulaOf, valueOf, type Formula, type Symbols } from "./formula/formula.ts";
import { mostTransfers, portCount, type Problem } from "./problem.ts";

export function sizeSymbols({ ranks, bytes }: Problem): Symbols {
  return {
    p: counted(ranks, "ranks"),
    L: counted(bitsFor(ranks), "⌈log₂ p⌉"),
    f: counted((ranks - 1) / ranks, "(p − 1)/p"),
    n: { value: bytes, unit: "B", meaning: "size" },
  };
}

function rateSymbols(
  startUp: number,
  startUpMeaning: string,
  perByte: number,
  { gamma, flop }: MachineParameters,
): Symbols {
  return {
    α: { value: startUp, unit: "s", meaning: startUpMeaning },
    β: { value: perByte, unit: "s/B", meaning: "time to send a byte" },
    γ: { value: gamma, unit: "s/B", meaning: "time to combine a byte" },
    τ: { value: flop, unit: "s", meaning: "time of an operation" },
  };
}

/** A cost that is linear in α and β. They are those of the protocol that its average message uses, over one hop. */
export function costFormula(text: string, sizes: Symbols, machine: MachineParameters): Formula {
  const expression = parseExpression(text);
  const coefficient = (rate: string): number =>
    valueOf(expression, (name) => sizes[name]?.value ?? Number(name === rate));
  const bytes = coefficient("β") / coefficient("α");
  const startUp = messageTime(machine, 0, 1) + handshakeTime(machine, bytes);
  const perByte = bytes > machine.shortLimit ? machine.beta : machine.shortBeta;
  return formulaOf(text, { ...sizes, ...rateSymbols(startUp, "start-up of a message", perByte, machine) });
}

/** A bound that no algorithm beats, so its α is only what two messages of one rank can't overlap. */
export function boundFormula(text: string, problem: Problem, own: Symbols = {}): Formula {
  const { machine } = problem;
  const overhead = Math.min(machine.sendOverhead, machine.receiveOverhead);
  const perByte = machine.shortLimit > 0 ? Math.min(machine.beta, machine.shortBeta) : machine.beta;
  return formulaOf(text, {
    ...sizeSymbols(problem),
    k: counted(portCount(problem), "ports at work"),
    S: counted(fewestSteps(problem, machine.alpha >= overhead), "fewest steps to reach every rank"),
    ...rateSymbols(Math.max(machine.alpha, overhead), "start-up that can't be overlapped", perByte, machine),
    ...own,
  });
}

function fewestSteps(problem: Problem, hopsPayStartUp: boolean): number {
  const growth = portCount(problem) + 1;
  let steps = 0;
  for (let reached = 1; reached < problem.ranks; reached *= growth) steps++;
  const farthest = hopsPayStartUp ? mostTransfers(problem, () => problem.root) : 0;
  return Math.max(steps, farthest);
}

/** The cost of sending the whole vector so many times for each of several steps. */
export function wholeTransfers(counts: readonly number[]): string {
  const count = counts.reduce((sum, each) => sum + each, 0);
  return count === 1 ? "α + nβ" : `${count}(α + nβ)`;
}
