import { MachineError } from "./machine-error.ts";
import type { Machine } from "./machine.ts";
import { fatTreeShape } from "./topologies/fat-tree.ts";
import { gridShape } from "./topologies/grid.ts";
import { hypercubeShape } from "./topologies/hypercube.ts";
import { nodeCount, type TopologyShape } from "./topology.ts";

export type TopologyKind = TopologyShape["kind"];

const SHAPES: Record<TopologyKind, (details: string, ranks: number) => TopologyShape> = {
  hypercube: hypercubeShape,
  torus: (details, ranks) => gridShape("torus", details, ranks),
  mesh: (details, ranks) => gridShape("mesh", details, ranks),
  "fat-tree": fatTreeShape,
};

export const TOPOLOGY_KINDS = Object.keys(SHAPES) as readonly TopologyKind[];

export const MOST_RANKS = 131_072;

/** Leaves room for the unused nodes of a shape that is fitted to the most ranks. */
const MOST_NODES = 2 * MOST_RANKS;

/** The shape that a `--topology` text means for so many ranks. With no text it is the machine's own. */
export function resolveTopology(text: string | undefined, ranks: number, machine: Machine): TopologyShape {
  if (!Number.isInteger(ranks) || ranks < 1 || ranks > MOST_RANKS) {
    throw new MachineError(`The number of ranks must be a whole number from 1 to ${MOST_RANKS}, not ${ranks}.`);
  }
  const { kind, details } = choose(text, machine);
  const shape = SHAPES[kind](details, ranks);
  const nodes = nodeCount(shape);
  if (nodes > MOST_NODES) throw new MachineError(`${kind}:${details} has more than the limit of ${MOST_NODES} nodes.`);
  if (nodes < ranks) {
    throw new MachineError(
      `${kind}:${details} has ${nodes} nodes, too few for ${ranks} ranks. Enlarge it or use fewer.`,
    );
  }
  return shape;
}

/** The number of nodes where the text fixes it, as torus:8x4 does. Other topologies grow to fit the ranks. */
export function fixedNodeCount(text: string | undefined, machine: Machine): number | undefined {
  const nodes = nodeCount(resolveTopology(text, 1, machine));
  const { kind, details } = choose(text, machine);
  return nodes === nodeCount(SHAPES[kind](details, 2)) ? nodes : undefined;
}

/** A short name for people, such as "8×4 torus". */
export function describeTopology(shape: TopologyShape): string {
  if (shape.kind === "hypercube") return `${shape.dimensions}-cube`;
  if (shape.kind !== "fat-tree") return `${shape.sides.join("×")} ${shape.kind}`;
  const tapered = shape.parents.slice(1).some((parents) => parents < shape.children[0]);
  return `${tapered ? "tapered " : ""}fat-tree of ${shape.children.join("×")} nodes`;
}

interface Choice {
  readonly kind: TopologyKind;
  readonly details: string;
}

/** A text that only begins the machine's own, as fat-tree:4 begins fat-tree:4:2,2, means the whole of it. */
function choose(text: string | undefined, machine: Machine): Choice {
  const own = split(machine.topology);
  if (text === undefined) return own;
  const asked = split(text);
  const begins = asked.details === "" || own.details.startsWith(`${asked.details}:`);
  return asked.kind === own.kind && begins ? own : asked;
}

function split(text: string): Choice {
  const [name, ...details] = text.trim().toLowerCase().split(":");
  const kind = TOPOLOGY_KINDS.find((known) => known === name);
  if (!kind) throw new MachineError(`There is no topology "${name}". Use ${TOPOLOGY_KINDS.join(", ")}.`);
  return { kind, details: details.join(":") };
}
