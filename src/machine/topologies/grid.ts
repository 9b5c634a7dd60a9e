import { MachineError } from "../machine-error.ts";
import { product, RoutedTopology, type TopologyShape } from "../topology.ts";

type GridKind = "torus" | "mesh";

/**
 * A torus or mesh, routed in dimension order, first side first, the shortest way. A torus joins the two nodes of a
 * side of 2 by two cables, as a ring does. Even links lead up an axis, and the next odd one comes back.
 */
export class Grid extends RoutedTopology {
  private readonly wraps: boolean;
  private readonly sides: Int32Array;
  /** By axis, the length of its rings. On a mesh, more than twice any distance, so that no way leads round. */
  private readonly roundTrips: Int32Array;
  /** By node, then axis. */
  private readonly coordinates: Int32Array;
  /** By node, then axis, then up or down. */
  private readonly exits: Int32Array;

  constructor(kind: GridKind, sides: readonly number[]) {
    const wraps = kind === "torus";
    const nodes = product(sides);
    const axes = sides.filter((side) => side > 1);
    const links = axes.reduce((sum, side) => sum + 2 * (wraps ? nodes : nodes - nodes / side), 0);
    const diameter = axes.reduce((sum, side) => sum + (wraps ? side >> 1 : side - 1), 0);
    super({ kind, sides }, { vertices: nodes, links, diameter, choices: axes.length });
    this.wraps = wraps;
    this.sides = Int32Array.from(axes);
    this.roundTrips = this.sides.map((side) => (wraps ? side : 2 * side));
    this.coordinates = new Int32Array(nodes * axes.length);
    this.exits = new Int32Array(2 * nodes * axes.length);
    this.connect();
  }

  private connect(): void {
    const axes = this.sides.length;
    for (let node = 0, link = 0; node < this.nodes; node++) {
      for (let axis = 0, stride = 1; axis < axes; stride *= this.sides[axis++]) {
        const side = this.sides[axis];
        const coordinate = Math.floor(node / stride) % side;
        this.coordinates[node * axes + axis] = coordinate;
        if (coordinate === side - 1 && !this.wraps) continue;
        const above = coordinate === side - 1 ? node - coordinate * stride : node + stride;
        this.linkSource[link] = this.linkTarget[link + 1] = node;
        this.linkTarget[link] = this.linkSource[link + 1] = above;
        this.linkDimension[link] = this.linkDimension[link + 1] = axis;
        this.exits[2 * (node * axes + axis)] = link++;
        this.exits[2 * (above * axes + axis) + 1] = link++;
      }
    }
  }

  distance(source: number, target: number): number {
    const { sides, coordinates } = this;
    const axes = sides.length;
    let hops = 0;
    for (let axis = 0; axis < axes; axis++) {
      const apart = Math.abs(coordinates[target * axes + axis] - coordinates[source * axes + axis]);
      hops += this.wraps ? Math.min(apart, sides[axis] - apart) : apart;
    }
    return hops;
  }

  nextLink(vertex: number, source: number, target: number): number {
    const { sides, coordinates } = this;
    const here = vertex * sides.length;
    const there = target * sides.length;
    let axis = 0;
    while (coordinates[here + axis] === coordinates[there + axis]) axis++;
    return this.exitAlong(axis, here, coordinates[there + axis] - coordinates[here + axis], source, target);
  }

  choices(vertex: number, source: number, target: number, links: Int32Array): number {
    const { coordinates } = this;
    const axes = this.sides.length;
    let count = 0;
    for (let axis = 0; axis < axes; axis++) {
      const ahead = coordinates[target * axes + axis] - coordinates[vertex * axes + axis];
      // Writing in any case, and counting only a real step, spares a branch that cannot be predicted.
      links[count] = this.exitAlong(axis, vertex * axes, ahead, source, target);
      count += (ahead | -ahead) >>> 31;
    }
    return count;
  }

  /** `here` is where the vertex's coordinates start, and the target's is `ahead` more along the axis. */
  private exitAlong(axis: number, here: number, ahead: number, source: number, target: number): number {
    const pastHalf = 2 * Math.abs(ahead) - this.roundTrips[axis];
    const down = pastHalf === 0 ? this.halfWayDirection(source, target, axis) : (ahead ^ -pastHalf) >>> 31;
    return this.exits[2 * (here + axis) + down];
  }

  /** Alternates along the ring, and with the offsets on other axes, so that shifts and all-to-all both split evenly. */
  private halfWayDirection(source: number, target: number, axis: number): number {
    const axes = this.sides.length;
    let sum = this.coordinates[target * axes + axis];
    for (let each = 0; each < axes; each++) {
      sum += this.coordinates[source * axes + each] + this.coordinates[target * axes + each];
    }
    return sum & 1;
  }
}

const MOST_SIDES = 18;

/** `details` is what follows the colon: sides such as 8x4x4, a number of sides such as 3d, or nothing. */
export function gridShape(kind: GridKind, details: string, ranks: number): TopologyShape {
  const fitted = /^([1-9]\d*)d$/.exec(details || "2d");
  const given = details.split(/[x×]/);
  if (!fitted && !given.every((side) => /^0*[1-9]\d*$/.test(side))) {
    throw new MachineError(`Write ${kind}, ${kind}:3d, or sides of at least 1 such as ${kind}:8x4x4.`);
  }
  const count = fitted ? Number(fitted[1]) : given.length;
  if (count > MOST_SIDES) throw new MachineError(`A ${kind} can have at most ${MOST_SIDES} sides.`);
  return { kind, sides: fitted ? fittedSides(ranks, count) : given.map(Number) };
}

/** Beyond this ratio of longest to shortest side, a few unused nodes are better than an exact fit. */
const MOST_ELONGATION = 4;

function fittedSides(ranks: number, count: number): number[] {
  for (let nodes = ranks; ; nodes++) {
    const sides = evenestFactors(nodes, count, nodes);
    if (sides && sides[0] <= MOST_ELONGATION * sides[count - 1]) return sides;
  }
}

/** `count` factors of `nodes`, none above `most`, in falling order, each as small as can be. */
function evenestFactors(nodes: number, count: number, most: number): number[] | undefined {
  if (count === 1) return nodes <= most ? [nodes] : undefined;
  for (let first = 1; first <= Math.min(most, nodes); first++) {
    const rest = nodes % first === 0 && evenestFactors(nodes / first, count - 1, first);
    if (rest) return [first, ...rest];
  }
  return undefined;
}
