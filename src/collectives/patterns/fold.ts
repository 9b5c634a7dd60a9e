import { range, single, type Blocks } from "../blocks.ts";
import { within, type Group } from "../compose.ts";
import { COPY, IDLE, inRounds, MOVE, receiving, sending, type Mode, type Pattern } from "../pattern.ts";
import { powerOfTwoIn } from "../powers.ts";

/**
 * Lets an algorithm for a power of two run on any p. Where p exceeds one by r, the first 2r ranks pair up, and one
 * of each pair stands in for both.
 */
export class Fold {
  /** How many ranks stay. */
  readonly core: number;
  private readonly ranks: number;
  private readonly pairs: number;
  private readonly parity: number;

  /** The odd ranks stay, unless an even `root` has to. */
  constructor(ranks: number, root = 1) {
    this.ranks = ranks;
    this.core = powerOfTwoIn(ranks);
    this.pairs = ranks - this.core;
    this.parity = root % 2;
  }

  memberOf(rank: number): number {
    return rank < 2 * this.pairs ? rank >> 1 : rank - this.pairs;
  }

  /** Runs a pattern on the ranks that stay. */
  onCore(pattern: Pattern): Pattern {
    return this.embed(pattern, pattern.blocks);
  }

  /** The same for a pattern with a block for each rank, in which a stand-in's block is both shares of its pair. */
  onCoreShares(pattern: Pattern): Pattern {
    const edge = (block: number): number => block + Math.min(block, this.pairs);
    return this.embed(pattern, this.ranks, (start, end) => range(edge(start), edge(end)));
  }

  /** Each stand-in gives its partner a copy of the vector. */
  copyOut(): Pattern {
    return this.unfold(1, COPY, () => single(0));
  }

  /** Each stand-in gives its partner that partner's share. */
  shareOut(): Pattern {
    return this.unfold(this.ranks, MOVE, single);
  }

  private stays(rank: number): boolean {
    return rank >= 2 * this.pairs || rank % 2 === this.parity;
  }

  private embed(pattern: Pattern, blocks: number, blocksOf?: Group["blocksOf"]): Pattern {
    if (this.pairs === 0) return pattern;
    const rankOf = (member: number): number => (member < this.pairs ? 2 * member + this.parity : member + this.pairs);
    return within(pattern, blocks, (rank) =>
      this.stays(rank) ? { member: this.memberOf(rank), rankOf, blocksOf } : undefined,
    );
  }

  private unfold(blocks: number, mode: Mode, blocksFor: (partner: number) => Blocks): Pattern {
    return inRounds(blocks, Math.min(1, this.pairs), mode, (rank) => {
      if (rank >= 2 * this.pairs) return IDLE;
      return this.stays(rank) ? sending(rank ^ 1, blocksFor(rank ^ 1)) : receiving(rank ^ 1, blocksFor(rank));
    });
  }
}
