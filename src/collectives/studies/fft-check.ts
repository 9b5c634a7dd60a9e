import { seededRandom } from "../../machine/random.ts";
import { reverseBits } from "../powers.ts";
import type { Stage } from "../stage.ts";
import { carryOut, upTo } from "./design.ts";
import { firstAddressing, type Addressing, type FftShape, type FftStep } from "./fft-steps.ts";

/** Real and imaginary parts alternate. */
type Points = Float64Array;

const indexAt = (addressing: Addressing, address: number): number =>
  addressing.reduce((index, from, bit) => index | (((address >> from) & 1) << bit), 0);

/** One rank's half of a butterfly on bit `bit`, for the point with this index. */
function butterfly(
  into: Points,
  place: number,
  index: number,
  bit: number,
  own: Points,
  other: Points,
  otherPlace: number,
): void {
  const [ownReal, ownImaginary] = [own[2 * place], own[2 * place + 1]];
  const [otherReal, otherImaginary] = [other[2 * otherPlace], other[2 * otherPlace + 1]];
  if (((index >> bit) & 1) === 0) {
    into[2 * place] = ownReal + otherReal;
    into[2 * place + 1] = ownImaginary + otherImaginary;
    return;
  }
  const angle = (-Math.PI * (index & ((1 << bit) - 1))) / (1 << bit);
  const [real, imaginary, cos, sin] = [
    otherReal - ownReal,
    otherImaginary - ownImaginary,
    Math.cos(angle),
    Math.sin(angle),
  ];
  into[2 * place] = real * cos - imaginary * sin;
  into[2 * place + 1] = real * sin + imaginary * cos;
}

function perform(step: FftStep, stage: Stage, memories: readonly Points[]): Points[] {
  const [ranks, local] = [memories.length, memories[0].length / 2];
  const results = memories.map((points) => points.slice());
  const index = (rank: number, place: number): number => indexAt(step.addressing, rank * local + place);
  const missing = new Float64Array(2 * local).fill(NaN);
  if (step.kind === "local") {
    const partner = 1 << step.addressing[step.bit];
    memories.forEach((own, rank) => {
      for (let place = 0; place < local; place++)
        butterfly(results[rank], place, index(rank, place), step.bit, own, own, place ^ partner);
    });
  } else if (step.kind === "across") {
    const size = local / step.packets;
    const packetsOf = (rank: number): [number, Points][] =>
      step.swaps.map(({ packet }) => [packet, memories[rank].slice(2 * packet * size, 2 * (packet + 1) * size)]);
    carryOut(stage, ranks, packetsOf).forEach((received, rank) => {
      for (const { packet, bit } of step.swaps) {
        for (let at = 0, place = packet * size; at < size; at++, place++) {
          butterfly(results[rank], place, index(rank, place), bit, memories[rank], received.get(packet) ?? missing, at);
        }
      }
    });
  } else {
    // Slot s has the points for the rank that differs in the bits of s. What comes back takes their places.
    const slots = 1 << step.placeBits.length;
    const placesFor = upTo(slots).map((): number[] => []);
    for (let place = 0; place < local; place++)
      placesFor[indexAt(step.placeBits, place)].push(2 * place, 2 * place + 1);
    const placesOf = (rank: number, slot: number): number[] => placesFor[((rank >> step.firstRankBit) % slots) ^ slot];
    const slotsOf = (rank: number): [number, Points][] =>
      upTo(slots).map((slot) => [slot, Float64Array.from(placesOf(rank, slot), (at) => memories[rank][at])]);
    carryOut(stage, ranks, slotsOf).forEach((received, rank) => {
      for (let slot = 0; slot < slots; slot++)
        placesOf(rank, slot).forEach((to, at) => (results[rank][to] = (received.get(slot) ?? missing)[at]));
    });
  }
  return results;
}

/**
 * Transforms the spiral zʲ, for a seeded z just inside the unit circle. As a geometric series its transform is known:
 * (1 − zᴺ)/(1 − zω) at each root of unity ω. Neither has a zero anywhere.
 */
export function checkFft(shape: FftShape, steps: readonly FftStep[], stages: readonly Stage[], seed: number): number {
  const [points, local] = [1 << shape.indexBits, 1 << shape.placeBits];
  const turn = 2 * Math.PI * seededRandom(seed)();
  const power = (exponent: number, further = 0): [number, number] => {
    const [size, angle] = [Math.exp(-exponent / points), exponent * turn + further];
    return [size * Math.cos(angle), size * Math.sin(angle)];
  };
  let addressing = firstAddressing(shape);
  let memories: Points[] = upTo(points / local).map((rank) =>
    Float64Array.from(upTo(local).flatMap((place) => power(indexAt(addressing, rank * local + place)))),
  );
  steps.forEach((step, at) => {
    memories = perform(step, stages[at], memories);
    addressing = step.addressing;
  });
  const [endReal, endImaginary] = power(points);
  let [error, largest] = [0, 0];
  memories.forEach((own, rank) => {
    for (let place = 0; place < local; place++) {
      const frequency = reverseBits(indexAt(addressing, rank * local + place), shape.indexBits);
      const [real, imaginary] = power(1, (-2 * Math.PI * frequency) / points);
      const scale = (1 - real) * (1 - real) + imaginary * imaginary;
      const wantedReal = ((1 - endReal) * (1 - real) + endImaginary * imaginary) / scale;
      const wantedImaginary = ((1 - endReal) * imaginary - endImaginary * (1 - real)) / scale;
      error = Math.max(error, Math.hypot(own[2 * place] - wantedReal, own[2 * place + 1] - wantedImaginary));
      largest = Math.max(largest, Math.hypot(wantedReal, wantedImaginary));
    }
  });
  return error / largest;
}
