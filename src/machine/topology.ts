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
  /** By link: its axis, among those longer than 1, or its dimension of the cube, or its level in the tree. */
  readonly linkDimension: Uint8Array;
  /** The most that `choices` gives. */
  readonly mostChoices: number;
  /** The most links on any route. */
  readonly diameter: number;
  /** The number of links on the route from one node to another. */
  distance(source: number, target: number): number;
  /** The link by which a message between two nodes leaves `vertex`, which is on its route and is not its end. */
  nextLink(vertex: number, source: number, target: number): number;
  /** Likewise writes into `links` those that lead on by a shortest way, `nextLink` first, and returns their number. */
  choices(vertex: number, source: number, target: number, links: Int32Array): number;
  /** Writes the links from one node to another into `links`, and returns their number. */
  route(source: number, target: number, links: Int32Array): number;
}

/** What the topologies share: a route is the links that `nextLink` gives, one after another. */
export abstract class RoutedTopology implements Topology {
  readonly shape: TopologyShape;
  readonly nodes: number;
  readonly vertices: number;
  readonly linkSource: Int32Array;
  readonly linkTarget: Int32Array;
  readonly linkDimension: Uint8Array;
  readonly mostChoices: number;
  readonly diameter: number;

  constructor(shape: TopologyShape, size: { vertices: number; links: number; diameter: number; choices: number }) {
    this.shape = shape;
    this.nodes = nodeCount(shape);
    this.vertices = size.vertices;
    this.linkSource = new Int32Array(size.links);
    this.linkTarget = new Int32Array(size.links);
    this.linkDimension = new Uint8Array(size.links);
    this.mostChoices = Math.max(1, size.choices);
    this.diameter = size.diameter;
  }

  abstract distance(source: number, target: number): number;

  abstract nextLink(vertex: number, source: number, target: number): number;

  abstract choices(vertex: number, source: number, target: number, links: Int32Array): number;

  route(source: number, target: number, links: Int32Array): number {
    let hops = 0;
    for (let vertex = source; vertex !== target; vertex = this.linkTarget[links[hops++]]) {
      links[hops] = this.nextLink(vertex, source, target);
    }
    return hops;
  }
}

export function nodeCount(shape: TopologyShape): number {
  if (shape.kind === "hypercube") return 2 ** shape.dimensions;
  return product(shape.kind === "fat-tree" ? shape.children : shape.sides);
}

export function product(factors: readonly number[]): number {
  return factors.reduce((result, factor) => result * factor, 1);
}

/** The fewest bits that can number `count` things. */
export function bitsFor(count: number): number {
  return 32 - Math.clz32(count - 1);
}
