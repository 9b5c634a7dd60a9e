import { forEachBlock, single } from "./blocks.ts";
import { CollectiveError } from "./collective-error.ts";
import { BlockMemory, deliver } from "./deliver.ts";
import type { Ranks } from "./operation.ts";
import { roundsOf } from "./pattern.ts";
import type { Plan } from "./plan.ts";

/** Whose values are in a block. */
export interface Sum {
  /** In rising order. */
  readonly stretches: readonly Ranks[];
  /** How many ranks that is. */
  readonly terms: number;
}

interface RoundMessage {
  readonly source: number;
  readonly target: number;
  readonly blocks: readonly number[];
  readonly bytes: number;
}

/** What every rank holds between two rounds. The columns have a cell for each rank and block: rank × blocks + block. */
export interface Holdings {
  /** How many rounds are done. */
  readonly round: number;
  readonly ranks: number;
  readonly blocks: number;
  readonly blockBytes: Float64Array;
  /** An index into `sums`, or −1 where the rank doesn't hold the block. */
  readonly sum: Int32Array;
  readonly sums: readonly Sum[];
  /** 0 if the cell is no part of the result, 1 if it is but isn't right yet, 2 if it is. */
  readonly result: Uint8Array;
  /** 1 if the last round wrote the cell. */
  readonly received: Uint8Array;
  /** Those of the last round, and whether their receivers added them. */
  readonly messages: readonly RoundMessage[];
  readonly combines: boolean;
}

const MOST_CELLS = 2 ** 18;

export const canShowHoldings = ({ problem, pattern }: Plan): boolean => problem.ranks * pattern.blocks <= MOST_CELLS;

/** A set of ranks is a number with their bits set. */
const setOf = ({ first, last }: Ranks): bigint => ((1n << BigInt(last - first + 1)) - 1n) << BigInt(first);

function sumOf(set: bigint): Sum {
  const bits = set.toString(2);
  const stretches = [...bits.matchAll(/1+/g)].reverse().map(({ index, 0: ones }) => ({
    first: bits.length - index - ones.length,
    last: bits.length - 1 - index,
  }));
  return { stretches, terms: stretches.reduce((count, { first, last }) => count + last - first + 1, 0) };
}

/** Runs the first `count` rounds on the names of the values instead of on numbers. */
export function holdingsAfter(plan: Plan, count: number): Holdings {
  const { operation, problem, pattern } = plan;
  const [{ ranks }, { blocks }] = [problem, pattern];
  if (!canShowHoldings(plan)) {
    throw new CollectiveError(
      "limit",
      `${ranks} ranks of ${blocks} blocks are more than the ${MOST_CELLS} cells that can be shown.`,
    );
  }
  const memory = new BlockMemory<bigint>(ranks, (own, received) => own | received);
  memory.held.forEach((held, rank) => {
    const own = 1n << BigInt(rank);
    for (let block = 0; block < blocks; block++)
      if (operation.startsWith?.(problem, rank, block) !== false) held.set(block, own);
  });
  const rounds = roundsOf(pattern).slice(0, count);
  for (const round of rounds) deliver(ranks, round, memory);

  const indexOfSet = new Map<bigint, number>();
  const sum = new Int32Array(ranks * blocks).fill(-1);
  const result = new Uint8Array(ranks * blocks);
  const received = new Uint8Array(ranks * blocks);
  const messages: RoundMessage[] = [];
  const last = rounds.at(-1);
  memory.held.forEach((held, rank) => {
    for (const [block, set] of held) {
      if (!indexOfSet.has(set)) indexOfSet.set(set, indexOfSet.size);
      sum[rank * blocks + block] = indexOfSet.get(set) ?? -1;
    }
    for (let block = 0; block < blocks; block++) {
      const wanted = operation.endsWith(problem, rank, block, pattern);
      if (wanted) result[rank * blocks + block] = held.get(block) === setOf(wanted) ? 2 : 1;
    }
    for (const transfer of last?.step(rank).receives ?? []) {
      const carried: number[] = [];
      forEachBlock(transfer.blocks, (block) => carried.push(block));
      forEachBlock(
        [...transfer.blocks, ...(transfer.alsoInto ?? [])],
        (block) => (received[rank * blocks + block] = 1),
      );
      messages.push({ source: transfer.peer, target: rank, blocks: carried, bytes: plan.bytesOf(transfer.blocks) });
    }
  });
  const blockBytes = new Float64Array(blocks).map((_, block) => plan.bytesOf(single(block)));
  const sums = [...indexOfSet.keys()].map(sumOf);
  return {
    round: rounds.length,
    ranks,
    blocks,
    blockBytes,
    sum,
    sums,
    result,
    received,
    messages,
    combines: last?.combines ?? false,
  };
}
