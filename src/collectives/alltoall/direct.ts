import { longestSide } from "../../machine/longest-side.ts";
import type { RoutingName } from "../../schedule/schedule.ts";
import { byPorts, lacksGrid, type Algorithm } from "../algorithm.ts";
import { counted } from "../formula/formula.ts";
import { linkBytes } from "./peak.ts";
import { shuffled } from "./shuffled.ts";

/** These send the same messages, and differ in how the packets travel. The processor or the busiest links limit them. */
function strategy(name: string, routing: RoutingName, summary: string): Algorithm {
  return {
    name,
    summary,
    lacks: lacksGrid,
    forPackets: true,
    pattern: ({ ranks }) => shuffled(ranks, routing),
    cost: byPorts("max((p − 1)(α + nβ), pCwβ)", "max((p − 1)α, pCwβ)"),
    symbols: (problem) => ({
      C: counted(longestSide(problem.topology.shape)?.load ?? 0, "messages on the busiest link, for each of p"),
      w: { value: linkBytes(problem, problem.bytes), unit: "B", meaning: "a message on a link, with its headers" },
    }),
  };
}

export const directAdaptive = strategy(
  "direct-adaptive",
  "adaptive",
  "Direct messages in random order. Each packet takes any shortest way that has room.",
);

export const directDeterministic = strategy(
  "direct-deterministic",
  "deterministic",
  "Direct messages in random order. Packets go in dimension order, on one channel.",
);

export const throttled = strategy(
  "throttled",
  "paced",
  "Direct adaptive messages, injected no faster than the busiest links can carry them.",
);

export const twoPhase = strategy(
  "two-phase",
  "relayed",
  "Along the longest side to the target's plane, where a node takes the message in and sends it on. The phases overlap.",
);
