import { byPorts, reversed } from "../algorithm.ts";
import { pipelinedBinomial as broadcast } from "../broadcast/pipelined-binomial.ts";

export const pipelinedBinomial = reversed(broadcast, {
  summary: "Streams packets up the cube's spanning binomial tree. Packets pay only with all ports.",
  cost: byPorts("KL(α + n(β + γ)/K)", "(K + L − 1)(α + nβ/K) + Lnγ"),
});
