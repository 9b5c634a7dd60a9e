import { bitsFor } from "../../machine/topology.ts";
import { subcube } from "../blocks.ts";
import { together, within } from "../compose.ts";
import type { Pattern } from "../pattern.ts";
import { rotateBits } from "../powers.ts";

/**
 * Cuts the vector into a part for each dimension of a cube, and runs a pattern on each with the dimensions turned one
 * place further. If the pattern uses one dimension in a round, together they use each dimension once.
 */
export function rotations(ranks: number, root: number, patternFrom: (root: number) => Pattern): Pattern {
  const dimensions = bitsFor(ranks);
  const turned = Array.from({ length: dimensions }, (_, turns) => {
    const rankOf = (member: number): number => rotateBits(member, turns, dimensions);
    const memberOf = (rank: number): number => rotateBits(rank, dimensions - turns, dimensions);
    const pattern = patternFrom(memberOf(root));
    const blocksOf =
      pattern.blocks === 1
        ? undefined
        : (start: number, end: number) => subcube(rankOf(start), rankOf(end - start - 1));
    return within(pattern, pattern.blocks, (rank) => ({ member: memberOf(rank), rankOf, blocksOf }));
  });
  return together(turned);
}

/** Moves a pattern that starts at corner 0 of a cube to another corner. */
export function translatedTo(root: number, pattern: Pattern): Pattern {
  if (root === 0) return pattern;
  const rankOf = (member: number): number => member ^ root;
  return within(pattern, pattern.blocks, (rank) => ({ member: rank ^ root, rankOf }));
}
