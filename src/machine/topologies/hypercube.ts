import { MachineError } from "../machine-error.ts";
import { bitsFor, RoutedTopology, type TopologyShape } from "../topology.ts";

/** Link `node * dimensions + d` leaves `node` along dimension d. Routes are e-cube: lowest dimension first. */
export class Hypercube extends RoutedTopology {
  constructor(dimensions: number) {
    const nodes = 1 << dimensions;
    super(
      { kind: "hypercube", dimensions },
      { vertices: nodes, links: nodes * dimensions, diameter: dimensions, choices: dimensions },
    );
    for (let node = 0, link = 0; node < nodes; node++) {
      for (let dimension = 0; dimension < dimensions; dimension++, link++) {
        this.linkSource[link] = node;
        this.linkDimension[link] = dimension;
        this.linkTarget[link] = node ^ (1 << dimension);
      }
    }
  }

  distance(source: number, target: number): number {
    let hops = 0;
    for (let bits = source ^ target; bits !== 0; bits &= bits - 1) hops++;
    return hops;
  }

  nextLink(vertex: number, _source: number, target: number): number {
    const bits = vertex ^ target;
    return vertex * this.diameter + 31 - Math.clz32(bits & -bits);
  }

  choices(vertex: number, _source: number, target: number, links: Int32Array): number {
    let count = 0;
    for (let bits = vertex ^ target; bits !== 0; bits &= bits - 1)
      links[count++] = this.nextLink(vertex, 0, vertex ^ bits);
    return count;
  }
}

/** `details` is what follows the colon: nothing, or the number of dimensions. */
export function hypercubeShape(details: string, ranks: number): TopologyShape {
  if (!/^\d*$/.test(details)) throw new MachineError("Write hypercube, or hypercube:6 for six dimensions.");
  return { kind: "hypercube", dimensions: details ? Number(details) : bitsFor(ranks) };
}
