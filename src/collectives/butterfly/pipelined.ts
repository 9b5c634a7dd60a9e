import { bitsFor } from "../../machine/topology.ts";
import { lacksCube, type Algorithm } from "../algorithm.ts";
import { single } from "../blocks.ts";
import { inRounds, merged, MOVE, passing, type Step } from "../pattern.ts";
import { PACKETS } from "../tuning.ts";
import { transfersByStage } from "./exchange.ts";

export const pipelined: Algorithm = {
  name: "pipelined",
  summary: "Packets follow each other through the stages, so that with all ports every dimension of the cube is busy.",
  lacks: lacksCube,
  tuning: PACKETS,
  pattern({ ranks }, [packets]) {
    const stages = bitsFor(ranks);
    return inRounds(packets, packets + stages - 1, MOVE, (rank, round) =>
      merged(packetsInStages(stages, packets, round).map(({ packet, stage }) => swapPacket(rank, stage, packet))),
    );
  },
  cost(problem) {
    const transfers = transfersByStage(problem);
    if (problem.machine.ports === "one") return `${transfers.reduce((sum, each) => sum + each)}(Kα + nβ)`;
    const most = Math.max(...transfers);
    return `${most === 1 ? "" : most}(K + L − 1)(α + nβ/K)`;
  },
};

/** Which packet is in which stage in a round. */
export function packetsInStages(stages: number, packets: number, round: number): { packet: number; stage: number }[] {
  return Array.from({ length: stages }, (_, stage) => ({ packet: round - stage, stage })).filter(
    ({ packet }) => packet >= 0 && packet < packets,
  );
}

export function swapPacket(rank: number, dimension: number, packet: number): Step {
  const partner = rank ^ (1 << dimension);
  return passing(partner, single(packet), partner, single(packet));
}
