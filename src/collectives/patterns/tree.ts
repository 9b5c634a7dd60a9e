import { bitsFor } from "../../machine/topology.ts";
import { range, single, wrapped } from "../blocks.ts";
import { fromRoot } from "../compose.ts";
import { COPY, IDLE, inRounds, MOVE, receiving, sending, type Pattern } from "../pattern.ts";

/** A tree broadcasts the whole vector, or scatters it by giving each subtree its ranks' shares. */
export type Load = "whole" | "shares";

/** In each round every stretch of ranks splits in two, and the part that has the data serves the other. */
function splittingTree(
  ranks: number,
  root: number,
  load: Load,
  lowerPart: (size: number, holder: number, level: number) => number,
): Pattern {
  const whole = load === "whole";
  return inRounds(whole ? 1 : ranks, bitsFor(ranks), whole ? COPY : MOVE, (rank, round) => {
    let [low, high, holder] = [0, ranks, root];
    for (let level = 0; level <= round; level++) {
      const part = lowerPart(high - low, holder - low, level);
      const middle = low + part;
      if (middle >= high) continue;
      const upward = holder < middle;
      const served = upward ? Math.min(high - 1, holder + part) : Math.min(middle - 1, holder - part);
      if (level === round) {
        if (rank !== holder && rank !== served) break;
        const blocks = whole ? single(0) : upward ? range(middle, high) : range(low, middle);
        return rank === holder ? sending(served, blocks) : receiving(holder, blocks);
      }
      if (rank < middle !== upward) holder = served;
      if (rank < middle) high = middle;
      else low = middle;
    }
    return IDLE;
  });
}

/** Halves the ranks where they lie, so no two messages share a link on a line. On a cube it is the binomial tree. */
export function spanningTree(ranks: number, root: number, load: Load): Pattern {
  // The holder keeps the larger half, so that the other is never the later to finish.
  return splittingTree(ranks, root, load, (size, holder) => (2 * holder < size ? Math.ceil(size / 2) : size >> 1));
}

/** MPICH's tree: it counts the ranks from the root and splits them at powers of two. */
export function binomialTree(ranks: number, root: number, load: Load): Pattern {
  const tree = splittingTree(ranks, 0, load, (_size, _holder, level) => 1 << (bitsFor(ranks) - 1 - level));
  return fromRoot(
    tree,
    ranks,
    root,
    load === "whole" ? undefined : (start, end) => wrapped(start + root, end - start, ranks),
  );
}
