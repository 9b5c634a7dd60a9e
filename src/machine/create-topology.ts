import { FatTree } from "./topologies/fat-tree.ts";
import { Grid } from "./topologies/grid.ts";
import { Hypercube } from "./topologies/hypercube.ts";
import type { Topology, TopologyShape } from "./topology.ts";

export function createTopology(shape: TopologyShape): Topology {
  switch (shape.kind) {
    case "hypercube":
      return new Hypercube(shape.dimensions);
    case "torus":
    case "mesh":
      return new Grid(shape.kind, shape.sides);
    case "fat-tree":
      return new FatTree(shape.children, shape.parents);
  }
}
