/** A network's shape, as plain data. */
export type TopologyShape =
  | { readonly kind: "hypercube"; readonly dimensions: number }
  | {
      readonly kind: "torus" | "mesh";
      /** Node numbers run fastest along the first side. */ readonly sides: readonly number[];
    }
  | {
      readonly kind: "fat-tree";
      /** How many children a switch has, from the lowest level of switches up. */
      readonly children: readonly number[];
      /** How many parents a vertex has, from the nodes up. Fewer parents than children taper the tree. */
      readonly parents: readonly number[];
    };

/** Vertices are numbered nodes first, then switches level by level. Links are one-way, so a cable is two. */
export interface Topology {
  readonly shape: TopologyShape;
  readonly nodes: number;
  readonly vertices: number;
  readonly linkSource: Int32Array;
  readonly linkTarget: Int32Array;
  /** The most links on any route. */
  readonly diameter: number;
  /** Writes the links from one node to another into `links`, and returns their number. */
  route(source: number, target: number, links: Int32Array): number;
}
