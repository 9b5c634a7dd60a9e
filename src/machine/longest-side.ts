import { product, type TopologyShape } from "./topology.ts";

/** The side of a torus or mesh whose links limit an all-to-all. */
export interface LongestSide {
  readonly length: number;
  /** How far apart the numbers of neighbours along it are. */
  readonly stride: number;
  /** Under uniform traffic, how many packets cross the middle links of this side for each that a node sends. */
  readonly load: number;
}

export function longestSide(shape: TopologyShape): LongestSide | undefined {
  if (shape.kind !== "torus" && shape.kind !== "mesh") return undefined;
  const length = Math.max(...shape.sides);
  return {
    length,
    stride: product(shape.sides.slice(0, shape.sides.indexOf(length))),
    load: (length - (length % 2) / length) / (shape.kind === "torus" ? 8 : 4),
  };
}
