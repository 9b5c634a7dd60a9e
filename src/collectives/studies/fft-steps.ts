import { packetsInStages } from "../butterfly/pipelined.ts";
import { upTo, type Allocation } from "./design.ts";

/**
 * A point's address is its rank above its place in that rank's memory. Entry b is the bit of the address that holds
 * bit b of the point's index.
 */
export type Addressing = readonly number[];

/** Decimation in frequency: one stage of butterflies for each bit of the index, from the highest. */
export type FftStep = { readonly addressing: Addressing } & (
  | { readonly kind: "local"; readonly bit: number }
  /** Partners swap packets whole, and each computes its own half of their butterflies. */
  | { readonly kind: "across"; readonly packets: number; readonly swaps: readonly { packet: number; bit: number }[] }
  /** Bits of the rank, from `firstRankBit` on, change places with bits of the place. `addressing` is the one after. */
  | { readonly kind: "transpose"; readonly firstRankBit: number; readonly placeBits: readonly number[] }
);

export interface FftShape {
  readonly indexBits: number;
  readonly placeBits: number;
  /** In more dimensions than one: the lowest bit of each axis within an index, rising from 0. */
  readonly axisStarts?: readonly number[];
  readonly allocation: Allocation;
}

export function firstAddressing({ indexBits, placeBits, allocation }: FftShape): Addressing {
  return upTo(indexBits).map((bit) => (allocation === "consecutive" ? bit : (bit + placeBits) % indexBits));
}

/** The points stay where they are. The stages across ranks are consecutive, and packets follow each other through them. */
export function inPlace(shape: FftShape, packets: number): FftStep[] {
  const addressing = firstAddressing(shape);
  const stages = shape.indexBits - shape.placeBits;
  const highest = addressing.findLastIndex((address) => address >= shape.placeBits);
  return upTo(shape.indexBits)
    .reverse()
    .flatMap((bit): FftStep[] => {
      if (addressing[bit] < shape.placeBits) return [{ kind: "local", bit, addressing }];
      if (bit !== highest) return [];
      return upTo(packets + stages - 1).map((round) => {
        const swaps = packetsInStages(stages, packets, round).map(({ packet, stage }) => ({
          packet,
          bit: highest - stage,
        }));
        return { kind: "across", packets, swaps, addressing };
      });
    });
}

/** Every butterfly is local: when a bit of the rank is due, `width` bits of the rank change places with local ones. */
export function transposing(shape: FftShape, width: number): FftStep[] {
  let addressing = firstAddressing(shape);
  const steps: FftStep[] = [];
  for (let bit = shape.indexBits - 1; bit >= 0; bit--) {
    if (addressing[bit] >= shape.placeBits) {
      const firstRankBit = width === 1 ? addressing[bit] - shape.placeBits : 0;
      // Those that leave are done with or, failing that, due last.
      const bits = upTo(shape.indexBits);
      const leaving = [...bits.slice(bit + 1), ...bits.slice(0, bit)]
        .filter((each) => addressing[each] < shape.placeBits)
        .slice(0, width);
      const placeBits = leaving.map((each) => addressing[each]);
      const rankBits = placeBits.map((_, index) => shape.placeBits + firstRankBit + index);
      const [before, after] = [
        [...placeBits, ...rankBits],
        [...rankBits, ...placeBits],
      ];
      addressing = addressing.map((address) => after[before.indexOf(address)] ?? address);
      steps.push({ kind: "transpose", firstRankBit, placeBits, addressing });
    }
    steps.push({ kind: "local", bit, addressing });
  }
  return steps;
}
