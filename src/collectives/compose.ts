import { product } from "../machine/topology.ts";
import { forEachRange, range, type Blocks, type Run } from "./blocks.ts";
import { dual, IDLE, merged, type Pattern, type Phase, type Transfer } from "./pattern.ts";

/** A group of ranks, as one of its members sees it. */
export interface Group {
  /** This rank's number within the group. */
  readonly member: number;
  readonly rankOf: (member: number) => number;
  /** The blocks of the whole vector that the group's blocks `start` to `end` − 1 stand for, if not the same. */
  readonly blocksOf?: (start: number, end: number) => Blocks;
}

/** Runs a pattern in several disjoint groups at once, on a vector of `blocks` blocks. A rank in no group waits. */
export function within(pattern: Pattern, blocks: number, groupOf: (rank: number) => Group | undefined): Pattern {
  const phases = pattern.phases.map((phase): Phase => ({
    ...phase,
    step(rank, round) {
      const group = groupOf(rank);
      const step = group ? phase.step(group.member, round) : IDLE;
      if (!group || step === IDLE) return IDLE;
      const translate = (transfer: Transfer): Transfer => ({
        peer: group.rankOf(transfer.peer),
        blocks: translated(transfer.blocks, group),
        alsoInto: transfer.alsoInto && translated(transfer.alsoInto, group),
      });
      return { sends: step.sends.map(translate), receives: step.receives.map(translate) };
    },
  }));
  return { ...pattern, blocks, phases };
}

function translated(blocks: Blocks, { blocksOf }: Group): Blocks {
  if (!blocksOf) return blocks;
  const runs: Run[] = [];
  forEachRange(blocks, (start, end) => runs.push(...blocksOf(start, end)));
  return runs;
}

/** The ranks that differ from `rank` along one axis of a grid alone: a row or a column. */
export function lineThrough(rank: number, sides: readonly number[], axis: number): Group {
  const stride = product(sides.slice(0, axis));
  const member = Math.floor(rank / stride) % sides[axis];
  return { member, rankOf: (other) => rank + (other - member) * stride };
}

/** Numbers the ranks from `root`, for a pattern that starts at rank 0. */
export function fromRoot(pattern: Pattern, ranks: number, root: number, blocksOf?: Group["blocksOf"]): Pattern {
  if (root === 0) return pattern;
  const rankOf = (member: number): number => (member + root) % ranks;
  return within(pattern, pattern.blocks, (rank) => ({ member: (rank - root + ranks) % ranks, rankOf, blocksOf }));
}

/** One after the other. A pattern of a single block moves the whole of the others' vector. */
export function sequence(...patterns: readonly Pattern[]): Pattern {
  const blocks = Math.max(1, ...patterns.map((pattern) => pattern.blocks));
  const whole = range(0, blocks);
  const widened = (pattern: Pattern): Pattern =>
    pattern.blocks === blocks
      ? pattern
      : within(pattern, blocks, (member) => ({ member, rankOf: (rank) => rank, blocksOf: () => whole }));
  return { blocks, phases: patterns.flatMap((pattern) => widened(pattern).phases) };
}

/** All at the same time, each on its own part of the vector. They must have the same phases and as many blocks. */
export function together(patterns: readonly Pattern[]): Pattern {
  const [first] = patterns;
  const phases = first.phases.map((phase, index): Phase => ({
    ...phase,
    step: (rank, round) =>
      merged(
        patterns.map((pattern, part) => {
          const { sends, receives } = pattern.phases[index].step(rank, round);
          const shift = ({ peer, blocks }: Transfer): Transfer => ({
            peer,
            blocks: blocks.map((run) => ({ ...run, start: run.start + part * first.blocks })),
          });
          return { sends: sends.map(shift), receives: receives.map(shift) };
        }),
      ),
  }));
  return { ...first, blocks: first.blocks * patterns.length, phases };
}

/** An allreduce from an allgather: backwards it sums each share at one rank, and forwards it spreads the sums. */
export const thereAndBack = (spread: Pattern): Pattern => sequence(dual(spread), spread);
