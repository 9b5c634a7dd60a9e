import { bitsFor } from "../../machine/topology.ts";
import { byPorts, lacksCube, type Algorithm } from "../algorithm.ts";
import { translatedTo } from "../patterns/cube.ts";
import { pipeline, type Tree } from "../patterns/pipeline.ts";
import { highestBit, powerOfTwoIn } from "../powers.ts";
import { PACKETS } from "../tuning.ts";

export const pipelinedBinomial: Algorithm = {
  name: "pipelined-binomial",
  summary: "Streams packets down the cube's spanning binomial tree. Packets pay only with all ports.",
  lacks: lacksCube,
  tuning: PACKETS,
  pattern({ ranks, root, machine }, [packets]) {
    const tree: Tree = (rank) => ({ parent: rank - powerOfTwoIn(rank), round: highestBit(rank) });
    return translatedTo(root, pipeline(ranks, [tree], packets, machine.ports === "one" ? bitsFor(ranks) : 1));
  },
  cost: byPorts("KL(α + nβ/K)", "(K + L − 1)(α + nβ/K)"),
};
