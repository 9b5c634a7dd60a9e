import type { MachineParameters } from "../../machine/machine.ts";
import { bitsFor } from "../../machine/topology.ts";
import { swapSlots } from "../alltoall/slots.ts";
import { swapPacket } from "../butterfly/pipelined.ts";
import { CollectiveError } from "../collective-error.ts";
import { lineThrough, within } from "../compose.ts";
import { counted, evaluate, type Formula } from "../formula/formula.ts";
import { inRounds, merged, MOVE } from "../pattern.ts";
import { isPowerOfTwo } from "../powers.ts";
import type { Stage } from "../stage.ts";
import { costFormula } from "../symbols.ts";
import { ALLOCATIONS, upTo, type Design } from "./design.ts";
import { checkFft } from "./fft-check.ts";
import { inPlace, transposing, type FftShape, type FftStep } from "./fft-steps.ts";

export const POINT_BYTES = 16;

/** Operations of a butterfly: a complex sum for one point, and a difference and a product for the other. */
const [SUM, DIFFERENCE] = [2, 8];

const MOST_PACKET_BITS = 8;

export function stageOf(step: FftStep, { indexBits, placeBits }: FftShape): Stage {
  const [local, ranks] = [1 << placeBits, 1 << (indexBits - placeBits)];
  switch (step.kind) {
    case "local":
      return { pattern: { blocks: 1, phases: [] }, bytesOf: () => 0, work: () => ((SUM + DIFFERENCE) * local) / 2 };
    case "across": {
      const size = local / step.packets;
      const swaps = step.swaps.map(({ packet, bit }) => ({ packet, dimension: step.addressing[bit] - placeBits }));
      return {
        pattern: inRounds(step.packets, 1, MOVE, (rank) =>
          merged(swaps.map(({ packet, dimension }) => swapPacket(rank, dimension, packet))),
        ),
        bytesOf: () => POINT_BYTES * size,
        work: (rank) =>
          swaps.reduce((sum, { dimension }) => sum + size * ((rank >> dimension) & 1 ? DIFFERENCE : SUM), 0),
      };
    }
    case "transpose": {
      const slots = 1 << step.placeBits.length;
      return {
        pattern: within(swapSlots(slots), slots, (rank) =>
          lineThrough(rank, [1 << step.firstRankBit, slots, ranks], 1),
        ),
        bytesOf: () => (POINT_BYTES * local) / slots,
        strided: Math.min(...step.placeBits) < placeBits - step.placeBits.length,
      };
    }
  }
}

function designsFor(shape: FftShape, machine: MachineParameters): Design[] {
  const { indexBits, placeBits, allocation } = shape;
  const rankBits = indexBits - placeBits;
  const formulaOf = (text: string, own = {}): Formula =>
    costFormula(
      text,
      {
        K: counted(1 << placeBits, "points of a rank"),
        M: counted(indexBits, "log₂ of the points"),
        p: counted(1 << rankBits, "ranks"),
        L: counted(rankBits, "log₂ p"),
        ...own,
      },
      machine,
    );
  const design = (variant: string, steps: readonly FftStep[], formula: Formula): Design => ({
    choices: { variant, allocation },
    grid: [1 << rankBits],
    stages: steps.map((step) => stageOf(step, shape)),
    formula,
    check: (stages, seed) => checkFft(shape, steps, stages, seed),
    checkEffort: checkEffortOf(shape),
  });
  const transposed = (variant: string, width: number, text: string): Design => {
    const steps = transposing(shape, width);
    const t = counted(steps.filter(({ kind }) => kind === "transpose").length, "times that points are regrouped");
    return design(variant, steps, formulaOf(text, { t }));
  };
  const work = "K(5M + 3L)τ";
  const designs = [design("butterfly", inPlace(shape, 1), formulaOf(`L(α + 16Kβ) + ${work}`))];
  if (rankBits === 0) return designs;
  if (machine.ports === "all") {
    const [formula] = upTo(Math.min(placeBits, MOST_PACKET_BITS) + 1)
      .map((bits) => formulaOf(`(J + L − 1)(α + 16Kβ/J) + ${work}`, { J: counted(1 << bits, "packets") }))
      .sort((a, b) => evaluate(a) - evaluate(b));
    designs.push(design("pipelined", inPlace(shape, formula.symbols.J.value), formula));
  }
  if (placeBits >= 1) designs.push(transposed("half exchange", 1, "t(α + 8Kβ) + 5KMτ"));
  if (placeBits >= rankBits) designs.push(transposed("transpose", rankBits, "t(p − 1)(α + 16Kβ/p) + 5KMτ"));
  return designs;
}

export function bitsOf(points: number, ranks: number): Pick<FftShape, "indexBits" | "placeBits"> {
  if (!isPowerOfTwo(points) || !isPowerOfTwo(ranks) || points < ranks) {
    throw new CollectiveError(
      "option",
      `The FFT needs powers of two for its points and ranks, and a point for each rank, not ${points} points on ${ranks} ranks.`,
    );
  }
  return { indexBits: bitsFor(points), placeBits: bitsFor(points / ranks) };
}

export const checkEffortOf = ({ indexBits }: FftShape): number => 100 * indexBits * 2 ** indexBits;

/** Every way to do a complex radix-2 FFT of so many points on so many ranks. The result is left in bit-reversed order. */
export function ffts(points: number, ranks: number, machine: MachineParameters): Design[] {
  return ALLOCATIONS.flatMap((allocation) => designsFor({ ...bitsOf(points, ranks), allocation }, machine));
}
