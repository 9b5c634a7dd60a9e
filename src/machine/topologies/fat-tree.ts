import { MachineError } from "../machine-error.ts";
import { product, RoutedTopology, type TopologyShape } from "../topology.ts";

/** A switch with more parents offers a packet only so many of them. */
const MOST_CHOICES = 16;

/**
 * Level 0 is the nodes. A level is a row of groups, each above its own run of nodes, and the vertices of a group are
 * numbered consecutively. Routes are d-mod-k: a message climbs to the member of each group that its target's number
 * picks, modulo the group's size, until the target is below it. Even links go up, and the next odd one comes back.
 */
export class FatTree extends RoutedTopology {
  /** By level: how many nodes are below a group, how many vertices it has, and the level's first cable upward. */
  private readonly span: Int32Array;
  private readonly width: Int32Array;
  private readonly firstCable: Int32Array;
  /** By vertex. */
  private readonly level: Uint8Array;
  private readonly group: Int32Array;
  private readonly member: Int32Array;

  constructor(children: readonly number[], parents: readonly number[]) {
    const nodes = product(children);
    const span = runningProducts(children);
    const width = runningProducts(parents);
    const firstVertex = runningSums(span.map((below, level) => (nodes / below) * width[level]));
    const firstCable = runningSums(children.map((_, level) => (nodes / span[level]) * width[level + 1]));
    const top = children.length;
    const diameter = 2 * (children.findLastIndex((count) => count > 1) + 1);
    super(
      { kind: "fat-tree", children, parents },
      {
        vertices: firstVertex[top + 1],
        links: 2 * firstCable[top],
        diameter,
        choices: Math.min(MOST_CHOICES, Math.max(...parents)),
      },
    );
    this.span = Int32Array.from(span);
    this.width = Int32Array.from(width);
    this.firstCable = Int32Array.from(firstCable);
    this.level = new Uint8Array(this.vertices);
    this.group = new Int32Array(this.vertices);
    this.member = new Int32Array(this.vertices);
    for (let level = 0; level <= top; level++) {
      for (let vertex = firstVertex[level]; vertex < firstVertex[level + 1]; vertex++) {
        this.level[vertex] = level;
        this.member[vertex] = (vertex - firstVertex[level]) % width[level];
        this.group[vertex] = Math.floor((vertex - firstVertex[level]) / width[level]);
      }
    }
    for (let level = 0; level < top; level++) {
      for (let group = 0; group < nodes / span[level]; group++) {
        const firstParent = firstVertex[level + 1] + Math.floor(group / children[level]) * width[level + 1];
        for (let member = 0; member < width[level + 1]; member++) {
          const up = this.upLink(level, group, member);
          const child = firstVertex[level] + group * width[level] + (member % width[level]);
          this.linkDimension[up] = this.linkDimension[up + 1] = level;
          this.linkSource[up] = this.linkTarget[up + 1] = child;
          this.linkTarget[up] = this.linkSource[up + 1] = firstParent + member;
        }
      }
    }
  }

  /** A group has exactly one cable to each member of the group above. */
  private upLink(level: number, group: number, member: number): number {
    return 2 * (this.firstCable[level] + group * this.width[level + 1] + member);
  }

  private groupAbove(node: number, level: number): number {
    return (node / this.span[level]) | 0;
  }

  distance(source: number, target: number): number {
    let level = 0;
    while (this.groupAbove(source, level) !== this.groupAbove(target, level)) level++;
    return 2 * level;
  }

  nextLink(vertex: number, _source: number, target: number): number {
    const level = this.level[vertex];
    const group = this.group[vertex];
    const member = this.member[vertex];
    const offset = target - group * this.span[level];
    if (offset >= 0 && offset < this.span[level])
      return this.upLink(level - 1, this.groupAbove(target, level - 1), member) + 1;
    // A vertex's parents are the members above that equal its own number, modulo the size of its group.
    const picked = target % this.width[level + 1];
    return this.upLink(level, group, picked - (picked % this.width[level]) + member);
  }

  /** Any parent will do on the way up. There is only one way down. */
  choices(vertex: number, source: number, target: number, links: Int32Array): number {
    const first = (links[0] = this.nextLink(vertex, source, target));
    if (first % 2 === 1) return 1;
    const level = this.level[vertex];
    const below = this.width[level];
    const above = this.width[level + 1];
    const base = this.upLink(level, this.group[vertex], 0);
    const count = Math.min(this.mostChoices, above / below);
    for (let choice = 1; choice < count; choice++)
      links[choice] = base + ((first - base + 2 * choice * below) % (2 * above));
    return count;
  }
}

function runningProducts(factors: readonly number[]): number[] {
  return factors.reduce((products, factor, at) => [...products, products[at] * factor], [1]);
}

function runningSums(terms: readonly number[]): number[] {
  return terms.reduce((sums, term, at) => [...sums, sums[at] + term], [0]);
}

const MOST_ARITY = 256;

/**
 * `details` is what follows the colon: the arity, then perhaps a colon and the taper of each level of switches from the
 * lowest. A taper of 2 gives a switch half as many parents as children. The top level has only the children it needs.
 */
export function fatTreeShape(details: string, ranks: number): TopologyShape {
  const match = /^(\d+)(?::(\d+(?:,\d+)*))?$/.exec(details || "4");
  if (!match)
    throw new MachineError("Write fat-tree, fat-tree:4 for the arity, or fat-tree:4:2,2 to taper two levels.");
  const arity = Number(match[1]);
  if (arity < 2 || arity > MOST_ARITY) throw new MachineError(`A fat-tree's arity must be from 2 to ${MOST_ARITY}.`);
  const tapers = match[2]?.split(",").map(Number) ?? [];
  const uneven = tapers.find((taper) => arity % taper !== 0);
  if (uneven !== undefined) throw new MachineError(`A taper of ${uneven} does not divide the arity, ${arity}.`);
  const children: number[] = [];
  do children.push(Math.min(arity, Math.ceil(ranks / product(children))));
  while (product(children) < ranks);
  const parents = children.map((_, level) => (level === 0 ? 1 : arity / (tapers[level - 1] ?? 1)));
  return { kind: "fat-tree", children, parents };
}
