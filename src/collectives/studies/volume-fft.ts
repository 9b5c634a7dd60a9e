import { CollectiveError } from "../collective-error.ts";
import { counted } from "../formula/formula.ts";
import { applicable, candidatesOf, planOf } from "../plan.ts";
import type { Problem } from "../problem.ts";
import { costFormula } from "../symbols.ts";
import type { Design } from "./design.ts";
import { checkFft } from "./fft-check.ts";
import { transposing, type FftShape } from "./fft-steps.ts";
import { bitsOf, checkEffortOf, POINT_BYTES, stageOf } from "./fft.ts";

/**
 * A 3-D FFT on a box as near to a cube as its points allow, once with each all-to-all algorithm. Points are dealt
 * cyclically, so one transpose among all the ranks is enough.
 */
export function volumeFfts(points: number, site: Problem): Design[] {
  const { ranks, machine } = site;
  const { indexBits, placeBits } = bitsOf(points, ranks);
  if (ranks < 2 || points < ranks * ranks) {
    throw new CollectiveError(
      "option",
      `The 3-D FFT needs two ranks or more and a point for each pair of ranks, not ${points} points on ${ranks} ranks.`,
    );
  }
  const axisStarts = [0, 1, 2].map((axis) => Math.ceil((axis * indexBits) / 3));
  const shape: FftShape = { indexBits, placeBits, axisStarts, allocation: "cyclic" };
  const steps = transposing(shape, indexBits - placeBits);
  const problem = { ...site, bytes: (POINT_BYTES * points) / (ranks * ranks) };
  const sizes = { K: counted(points / ranks, "points of a rank"), M: counted(indexBits, "log₂ of the points") };
  const work = costFormula("5KMτ", sizes, machine);
  return applicable("alltoall", problem)
    .map((algorithm) => planOf("alltoall", algorithm, problem, candidatesOf(algorithm, problem)[0].numbers))
    .filter(({ pattern }) => pattern.blocks === ranks)
    .map(({ name, pattern, bytesOf, formula }) => ({
      choices: { "all-to-all": name },
      grid: [ranks],
      stages: steps.map((step) => ({
        ...stageOf(step, shape),
        ...(step.kind === "transpose" && { pattern, bytesOf }),
      })),
      formula: { text: `${formula.text} + ${work.text}`, symbols: { ...formula.symbols, ...work.symbols } },
      check: (stages, seed) => checkFft(shape, steps, stages, seed),
      checkEffort: checkEffortOf(shape),
    }));
}
