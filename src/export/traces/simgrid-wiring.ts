import { createTopology } from "../../machine/create-topology.ts";
import { nodeCount, product, type TopologyShape } from "../../machine/topology.ts";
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

/** From one rank to another, by SimGrid's names for the links. */
export interface Route {
  readonly source: number;
  readonly target: number;
  readonly links: readonly string[];
}

/**
 * The run's routes that go exactly half way round a torus. SimGrid sends nearly all of them the same way, where the
 * machine splits them between the two, so they have to be spelled out.
 */
export function* halfWayRoutes(steps: Steps, shape: TopologyShape, nodeOfRank: Int32Array): Generator<Route> {
  if (shape.kind !== "torus") return;
  const { sides } = shape;
  const topology = createTopology(shape);
  const route = new Int32Array(topology.diameter);
  // A cable's link up an axis is even, and the next comes back.
  const nameOf = (link: number): string =>
    `${CLUSTER}_link_from_${topology.linkSource[link & ~1]}_to_${topology.linkTarget[link & ~1]}_${link & 1 ? "DOWN" : "UP"}`;
  for (let source = 0; source < steps.ranks; source++) {
    const targets = new Set<number>();
    for (const step of steps.of(source)) if (step.kind === "send") targets.add(step.peer);
    for (const target of targets) {
      const [from, to] = [nodeOfRank[source], nodeOfRank[target]];
      const apart = (axis: number): number => Math.abs(coordinateOf(from, sides, axis) - coordinateOf(to, sides, axis));
      if (!sides.some((side, axis) => 2 * apart(axis) === side)) continue;
      yield { source, target, links: Array.from(route.subarray(0, topology.route(from, to, route)), nameOf) };
    }
  }
}
