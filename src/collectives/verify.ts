import { seededRandom } from "../machine/random.ts";
import { elementsIn, forEachRange, single, type Blocks } from "./blocks.ts";
import { CollectiveError } from "./collective-error.ts";
import { deliver, type Memory } from "./deliver.ts";
import { roundsOf } from "./pattern.ts";
import type { Plan } from "./plan.ts";

/** Sums are taken modulo this prime, so they are exact in any order, and so is a product of two values. */
const PRIME = 67_108_859;
const ABSENT = -1;

/** Up to this many numbers over all ranks, every one is checked. Beyond it, the first ones of each block are. */
const WHOLE_CHECK = 2 ** 22;
const MOST_BLOCKS = 2 ** 26;

class Vectors implements Memory<number[]> {
  readonly byRank: Int32Array[];
  private readonly edges: Int32Array;

  constructor(ranks: number, edges: Int32Array) {
    this.edges = edges;
    this.byRank = Array.from({ length: ranks }, () => new Int32Array(edges[edges.length - 1]).fill(ABSENT));
  }

  read(rank: number, blocks: Blocks): number[] {
    const vector = this.byRank[rank];
    const message: number[] = [];
    forEachRange(blocks, (start, end) => {
      for (let at = this.edges[start]; at < this.edges[end]; at++) message.push(vector[at]);
    });
    return message;
  }

  forget(rank: number, blocks: Blocks): void {
    forEachRange(blocks, (start, end) => this.byRank[rank].fill(ABSENT, this.edges[start], this.edges[end]));
  }

  write(rank: number, blocks: Blocks, message: number[], combines: boolean): void {
    const vector = this.byRank[rank];
    let next = 0;
    forEachRange(blocks, (start, end) => {
      for (let at = this.edges[start]; at < this.edges[end]; at++) {
        const received = message[next++];
        if (!combines) vector[at] = received;
        else vector[at] = vector[at] === ABSENT || received === ABSENT ? ABSENT : (vector[at] + received) % PRIME;
      }
    });
  }
}

/** Where each block starts in the vectors that are checked. An empty block has one number, as its message must arrive. */
function edgesOf({ pattern: { blocks }, problem: { ranks }, elements, name }: Plan): Int32Array {
  if (ranks * blocks > MOST_BLOCKS) {
    throw new CollectiveError(
      "limit",
      `Verifying ${name} on ${ranks} ranks takes ${ranks * blocks} blocks, past the limit of ${MOST_BLOCKS}. Use fewer ranks.`,
    );
  }
  const most = Math.ceil(WHOLE_CHECK / (ranks * blocks));
  const edges = new Int32Array(blocks + 1);
  for (let block = 0; block < blocks; block++) {
    edges[block + 1] = edges[block] + Math.max(1, Math.min(most, elementsIn(single(block), elements, blocks)));
  }
  return edges;
}

/**
 * Runs a plan's own steps on seeded numbers, in a private memory for each rank. Yields the share of rounds done, and
 * returns what went wrong, or undefined if every rank ends with what the operation promises.
 */
export function* verify(plan: Plan, seed: number): Generator<number, string | undefined, void> {
  const { operation, problem, pattern } = plan;
  const { ranks } = problem;
  const edges = edgesOf(plan);
  const memory = new Vectors(ranks, edges);

  // A value is its rank's factor times its place's, so the sum over any stretch of ranks is known at once.
  const random = seededRandom(seed);
  const factors = (count: number): Int32Array => new Int32Array(count).map(() => 1 + random() * (PRIME - 1));
  const byPlace = factors(edges[pattern.blocks]);
  const buffer = byPlace.length / (pattern.buffers ?? 1);
  const byRank = factors(ranks);
  const sumBelow = new Float64Array(ranks + 1);
  byRank.forEach((factor, rank) => (sumBelow[rank + 1] = sumBelow[rank] + factor));
  const valueAt = (at: number, factor: number): number => (byPlace[at % buffer] * factor) % PRIME;

  memory.byRank.forEach((vector, rank) => {
    for (let block = 0; block < pattern.blocks; block++) {
      if (operation.startsWith?.(problem, rank, block) === false) continue;
      for (let at = edges[block]; at < edges[block + 1]; at++) vector[at] = valueAt(at, byRank[rank]);
    }
  });
  const rounds = roundsOf(pattern);
  for (const [index, round] of rounds.entries()) {
    const fault = deliver(ranks, round, memory);
    if (fault) return `In round ${index + 1}, ${fault}.`;
    yield (index + 1) / rounds.length;
  }
  for (const [rank, vector] of memory.byRank.entries()) {
    for (let block = 0; block < pattern.blocks; block++) {
      const wanted = operation.endsWith(problem, rank, block, pattern);
      if (!wanted) continue;
      const factor = (sumBelow[wanted.last + 1] - sumBelow[wanted.first]) % PRIME;
      for (let at = edges[block]; at < edges[block + 1]; at++) {
        if (vector[at] === valueAt(at, factor)) continue;
        return `Rank ${rank} ends ${vector[at] === ABSENT ? "without" : "with wrong values in"} block ${block}.`;
      }
    }
  }
  return undefined;
}
