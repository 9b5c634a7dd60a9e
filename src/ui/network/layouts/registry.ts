import type { TopologyShape } from "../../../machine/topology.ts";
import { layoutFatTree } from "./fat-tree.ts";
import { layoutHypercube } from "./hypercube.ts";
import { layoutLattice } from "./lattice.ts";
import type { Layout, Size } from "./layout.ts";

export function layoutOf(shape: TopologyShape, frame: Size): Layout {
  if (shape.kind === "hypercube") return layoutHypercube(shape.dimensions, frame);
  if (shape.kind === "fat-tree") return layoutFatTree(shape.children, shape.parents, frame);
  return layoutLattice(shape.sides, shape.kind === "torus", frame);
}
