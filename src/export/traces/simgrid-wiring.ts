import { nodeCount, product, type Topology, type TopologyShape } from "../../machine/topology.ts";
import type { Steps } from "./steps.ts";

export const CLUSTER = "network";

/** A topology as one of SimGrid's own clusters, so that the routes are SimGrid's too. */
export interface Wiring {
  readonly attributes: string;
  readonly nodes: number;
  /** SimGrid's number for a node. */
  readonly place: (node: number) => number;
}

const coordinateOf = (node: number, sides: readonly number[], axis: number): number =>
  Math.floor(node / product(sides.slice(0, axis))) % sides[axis];

export function wiringOf(shape: TopologyShape): Wiring {
  if (shape.kind === "fat-tree") {
    const { children, parents } = shape;
    const levels = [children.length, children.join(), parents.join(), children.map(() => 1).join()];
    const attributes = `topology="FAT_TREE" topo_parameters="${levels.join(";")}"`;
    return { attributes, nodes: nodeCount(shape), place: (node) => node };
  }
  const sides = shape.kind === "hypercube" ? Array<number>(shape.dimensions).fill(2) : shape.sides;
  // A mesh is the corner of a torus so large that no route goes round.
  const rings = shape.kind === "mesh" ? sides.map((side) => 2 * side - 1) : sides;
  return {
    attributes: `topology="TORUS" topo_parameters="${rings.filter((side) => side > 1).join() || 1}"`,
    nodes: product(rings),
    place: (node) => rings.reduceRight((place, ring, axis) => place * ring + coordinateOf(node, sides, axis), 0),
  };
}

/** From one rank to another, by the topology's links. */
export interface Route {
  readonly source: number;
  readonly target: number;
  readonly links: readonly number[];
}

/** The routes that the run uses, each once. */
export function* routesOf(
  steps: Steps,
  topology: Topology,
  nodeOfRank: Int32Array,
  includes: (from: number, to: number) => boolean = () => true,
): Generator<Route> {
  const route = new Int32Array(topology.diameter);
  for (let source = 0; source < steps.ranks; source++) {
    const targets = new Set<number>();
    for (const step of steps.of(source)) if (step.kind === "send") targets.add(step.peer);
    for (const target of targets) {
      const [from, to] = [nodeOfRank[source], nodeOfRank[target]];
      if (includes(from, to)) yield { source, target, links: [...route.subarray(0, topology.route(from, to, route))] };
    }
  }
}

/** SimGrid sends nearly all such traffic the same way round, where the machine splits it between the two. */
export function isHalfWay(shape: TopologyShape, from: number, to: number): boolean {
  if (shape.kind !== "torus") return false;
  const { sides } = shape;
  return sides.some(
    (side, axis) => 2 * Math.abs(coordinateOf(from, sides, axis) - coordinateOf(to, sides, axis)) === side,
  );
}

/** What a cluster calls a link of a torus. A cable's link up an axis is even, and the next comes back. */
export function torusLinkName({ linkSource, linkTarget }: Topology, link: number): string {
  return `${CLUSTER}_link_from_${linkSource[link & ~1]}_to_${linkTarget[link & ~1]}_${link & 1 ? "DOWN" : "UP"}`;
}
