import { counted, evaluate, formulaOf, type Formula } from "../formula/formula.ts";
import { upTo } from "./design.ts";

/** A processor that does one multiply-add a cycle, and has one path to memory. */
export interface Processor {
  readonly registers: number;
  /** Cycles to load or store a word. */
  readonly wordCycles: number;
  /** Cycles to start an inner loop. */
  readonly loopCycles: number;
}

/** One way to run a kernel. */
interface Counts {
  /** The rows and columns of what stays in registers through an inner loop. */
  readonly block: readonly [number, number];
  readonly multiplyAdds: number;
  readonly loads: number;
  readonly stores: number;
  readonly loops: number;
}

export interface KernelResult extends Counts {
  readonly kernel: string;
  readonly computes: string;
  readonly cycles: number;
  readonly peakFraction: number;
  readonly formula: Formula;
}

interface Kernel {
  readonly name: string;
  readonly computes: string;
  /** Every blocking that fits, for matrices P × Q and Q × R. */
  readonly blockings: (shape: readonly number[], registers: number) => Counts[];
}

const sizesUpTo = (...limits: number[]): number[] => upTo(Math.min(...limits)).map((size) => size + 1);

/** Strips of r rows keep r elements of a vector in registers; two more registers take what streams past. */
function strips([P, Q]: readonly number[], registers: number, held: { loads: number; stores: number }): Counts[] {
  return sizesUpTo(registers - 2, P).map((rows) => {
    const loops = Math.ceil(P / rows);
    return { block: [rows, 1], multiplyAdds: P * Q, loads: P * Q + Q * loops + held.loads, stores: held.stores, loops };
  });
}

const KERNELS: readonly Kernel[] = [
  {
    name: "axpy",
    computes: "y = y + a·x",
    blockings: ([P]) => [{ block: [1, 1], multiplyAdds: P, loads: 2 * P + 1, stores: P, loops: 1 }],
  },
  {
    name: "dot product",
    computes: "s = xᵀy",
    blockings: ([P]) => [{ block: [1, 1], multiplyAdds: P, loads: 2 * P, stores: 1, loops: 1 }],
  },
  {
    name: "rank-1 update",
    computes: "A = A + xyᵀ",
    blockings: (shape, registers) => strips(shape, registers, { loads: shape[0], stores: shape[0] * shape[1] }),
  },
  {
    name: "matrix-vector",
    computes: "y = Ax",
    blockings: (shape, registers) => strips(shape, registers, { loads: 0, stores: shape[0] }),
  },
  {
    name: "matrix product",
    computes: "C = AB",
    // An a × b block of C stays, and a column of A and a row of B pass: ab + a + b registers.
    blockings: ([P, Q, R], registers) =>
      sizesUpTo(Math.floor((registers - 1) / 2), P).flatMap((a) =>
        sizesUpTo(Math.floor((registers - a) / (a + 1)), R).map((b) => {
          const [down, across] = [Math.ceil(P / a), Math.ceil(R / b)];
          return {
            block: [a, b],
            multiplyAdds: P * Q * R,
            loads: Q * (P * across + R * down),
            stores: P * R,
            loops: down * across,
          };
        }),
      ),
  },
];

/** Each kernel with its fastest register blocking; of equally fast ones, that which loads least. */
export function localOperations(
  shape: readonly number[],
  { registers, wordCycles, loopCycles }: Processor,
): KernelResult[] {
  return KERNELS.map(({ name, computes, blockings }) => {
    const results = blockings(shape, registers).map((counts): KernelResult => {
      const formula = formulaOf("max(M, w(l + s)) + oi", {
        M: counted(counts.multiplyAdds, "multiply-adds"),
        w: counted(wordCycles, "cycles a word"),
        l: counted(counts.loads, "loads"),
        s: counted(counts.stores, "stores"),
        o: counted(loopCycles, "cycles to start a loop"),
        i: counted(counts.loops, "inner loops"),
      });
      const cycles = evaluate(formula);
      return { kernel: name, computes, ...counts, cycles, peakFraction: counts.multiplyAdds / cycles, formula };
    });
    return results.sort((a, b) => a.cycles - b.cycles || a.loads - b.loads)[0];
  });
}
