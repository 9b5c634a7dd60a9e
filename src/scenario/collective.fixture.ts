import { roundsOf, type Pattern, type Phase, type Transfer } from "../collectives/pattern.ts";
import { algorithmsOf, type Plan } from "../collectives/plan.ts";
import { scheduleOf, type Stage } from "../collectives/stage.ts";
import type { Design } from "../collectives/studies/design.ts";
import { verify } from "../collectives/verify.ts";
import type { Machine } from "../machine/machine.ts";
import { resolveTopology } from "../machine/resolve-topology.ts";
import { product } from "../machine/topology.ts";
import { simulateAtOnce } from "../simulator/simulate.ts";
import type { Trace } from "../simulator/trace.ts";
import { Bench } from "./collective-bench.ts";
import { collectiveScenarioOf, OPERATION_NAMES } from "./collective-scenario.ts";
import { complete } from "./work.ts";

type Given = Parameters<typeof collectiveScenarioOf>[0];

/** On the textbook machine without contention, unless told otherwise. */
export function benchOf(given: Given): Bench {
  return new Bench(collectiveScenarioOf({ machine: "textbook", network: "ideal", ...given }).shared);
}

export const planFor = (given: Given): Plan => complete(benchOf(given).plan());

export function timeFor(given: Given): number {
  const bench = benchOf(given);
  return complete(bench.time(complete(bench.plan())));
}

export function faultOf(plan: Plan): string | undefined {
  const rounds = verify(plan, 1);
  for (let next = rounds.next(); ; next = rounds.next()) if (next.done) return next.value;
}

/** Each with a topology on which it applies. */
export const everyAlgorithm = OPERATION_NAMES.flatMap((operation) =>
  algorithmsOf(operation).map((algorithm) => {
    const topology = algorithm.lacks?.(benchOf({}).problem) ? "torus" : "hypercube";
    return { operation, algorithm, name: algorithm.name, topology };
  }),
);

/** As if neither end knew of the first message between two ranks in a round. */
export function withoutMessage(pattern: Pattern, lostRound: number, source: number, target: number): Pattern {
  const phases = roundsOf(pattern).map((round, index): Phase => ({
    ...round,
    rounds: 1,
    step(rank) {
      const { sends, receives } = round.step(rank);
      const without = (transfers: readonly Transfer[], end: number, other: number): readonly Transfer[] =>
        index === lostRound && rank === end
          ? transfers.toSpliced(
              transfers.findIndex(({ peer }) => peer === other),
              1,
            )
          : transfers;
      return { sends: without(sends, source, target), receives: without(receives, target, source) };
    },
  }));
  return { ...pattern, phases };
}

/** For each stage that has messages, all the stages with rank 1's first one in it lost. */
export function withFirstMessageLost(stages: readonly Stage[]): Stage[][] {
  return stages.flatMap((stage, index) => {
    const [send] = stage.pattern.phases[0]?.step(1, 0).sends ?? [];
    return send ? [stages.with(index, { ...stage, pattern: withoutMessage(stage.pattern, 0, 1, send.peer) })] : [];
  });
}

export function simulateDesign({ grid, stages }: Design, machine: Machine): Trace {
  const ranks = product(grid);
  return simulateAtOnce(scheduleOf(ranks, stages), {
    machine,
    topology: resolveTopology(undefined, ranks, machine),
    network: "ideal",
  });
}
