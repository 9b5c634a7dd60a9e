import { elementsIn, single } from "../blocks.ts";
import { counted } from "../formula/formula.ts";
import { only, type Operation } from "../operation.ts";
import { elementBytes } from "../problem.ts";
import { boundFormula } from "../symbols.ts";
import * as algorithms from "./algorithms.ts";

export const scatter: Operation = {
  summary: "The root gives each rank its share of a vector.",
  rooted: true,
  startsWith: ({ root }, rank) => rank === root,
  endsWith: ({ ranks, root }, rank, block) => (block % ranks === rank ? only(root) : undefined),
  lowerBound(problem) {
    const { ranks, bytes, root } = problem;
    const size = elementBytes(problem);
    const kept = size * elementsIn(single(root), bytes / size, ranks);
    return boundFormula("max(Sα, fnβ/k)", problem, {
      f: counted(1 - kept / Math.max(1, bytes), "part that isn't the root's"),
    });
  },
  algorithms: Object.values(algorithms),
};
