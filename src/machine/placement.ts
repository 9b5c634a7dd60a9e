import { randomPermutation } from "./random.ts";
import { bitsFor, nodeCount, product, type TopologyShape } from "./topology.ts";

export const PLACEMENTS = ["binary", "gray", "random"] as const;

export type Placement = (typeof PLACEMENTS)[number];

/** The node of each rank. `grid` is the sides of the processor grid, and ranks run fastest along the first. */
export function placeRanks(
  placement: Placement,
  grid: readonly number[],
  shape: TopologyShape,
  seed: number,
): Int32Array {
  const ranks = product(grid);
  switch (placement) {
    case "binary":
      return new Int32Array(ranks).map((_, rank) => rank);
    case "gray":
      return grayPlacement(grid, nodeCount(shape));
    case "random":
      return randomPermutation(nodeCount(shape), seed).slice(0, ranks);
  }
}

/** Each axis gets address bits of its own. If the nodes are too few for that, the codes close up, in their order. */
function grayPlacement(grid: readonly number[], nodes: number): Int32Array {
  const padded = grid.map((side) => 1 << bitsFor(side));
  const fits = product(padded) <= nodes;
  const nodeOfRank = new Int32Array(product(grid));
  let [rankStride, nodeStride] = [1, 1];
  grid.forEach((side, axis) => {
    const codes = new Int32Array(side).map((_, index) => index ^ (index >> 1));
    const places = fits ? codes : closedUp(codes, padded[axis]);
    for (let rank = 0; rank < nodeOfRank.length; rank++) {
      nodeOfRank[rank] += places[Math.floor(rank / rankStride) % side] * nodeStride;
    }
    rankStride *= side;
    nodeStride *= fits ? padded[axis] : side;
  });
  return nodeOfRank;
}

function closedUp(codes: Int32Array, bound: number): Int32Array {
  const placeOfCode = new Int32Array(bound);
  codes.toSorted().forEach((code, place) => (placeOfCode[code] = place));
  return codes.map((code) => placeOfCode[code]);
}
