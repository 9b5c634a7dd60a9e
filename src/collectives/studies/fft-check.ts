import { seededRandom } from "../../machine/random.ts";
import { sourceIn } from "../pattern.ts";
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

function perform(step: FftStep, stage: Stage, memories: readonly Points[], axisStarts: readonly number[]): Points[] {
  const [ranks, local] = [memories.length, memories[0].length / 2];
  const results = memories.map((points) => points.slice());
  // A butterfly's twiddle depends only on the position along its own axis, so the bits of lower axes are cleared.
  const index = (rank: number, place: number, start: number): number =>
    indexAt(step.addressing, rank * local + place) & (-1 << start);
  const startOf = (bit: number): number => axisStarts.findLast((start) => start <= bit) ?? 0;
  const missing = new Float64Array(2 * local).fill(NaN);
  if (step.kind === "local") {
    const [partner, start] = [1 << step.addressing[step.bit], startOf(step.bit)];
    memories.forEach((own, rank) => {
      for (let place = 0; place < local; place++)
        butterfly(results[rank], place, index(rank, place, start), step.bit, own, own, place ^ partner);
    });
  } else if (step.kind === "across") {
    const size = local / step.packets;
    const packetsOf = (rank: number): [number, Points][] =>
      step.swaps.map(({ packet }) => [packet, memories[rank].slice(2 * packet * size, 2 * (packet + 1) * size)]);
    carryOut(stage, ranks, packetsOf).forEach((received, rank) => {
      for (const { packet, bit } of step.swaps) {
        for (let at = 0, place = packet * size; at < size; at++, place++) {
          butterfly(
            results[rank],
            place,
            index(rank, place, startOf(bit)),
            bit,
            memories[rank],
            received.get(packet) ?? missing,
            at,
          );
        }
      }
    });
  } else {
    // What comes from a rank takes the places of the points that went to it.
    const slots = 1 << step.placeBits.length;
    const placesFor = upTo(slots).map((): number[] => []);
    for (let place = 0; place < local; place++)
      placesFor[indexAt(step.placeBits, place)].push(2 * place, 2 * place + 1);
    const memberOf = (rank: number): number => (rank >> step.firstRankBit) % slots;
    const sourceOf = (member: number, slot: number): number => sourceIn(stage.pattern, slots, member, slot);
    const targets = upTo(slots).map(() => new Int32Array(slots));
    for (const member of upTo(slots)) for (const slot of upTo(slots)) targets[sourceOf(member, slot)][slot] = member;
    const slotsOf = (rank: number): [number, Points][] =>
      upTo(slots).map((slot) => [
        slot,
        Float64Array.from(placesFor[targets[memberOf(rank)][slot]], (at) => memories[rank][at]),
      ]);
    carryOut(stage, ranks, slotsOf).forEach((received, rank) => {
      for (let slot = 0; slot < slots; slot++)
        placesFor[sourceOf(memberOf(rank), slot)].forEach(
          (to, at) => (results[rank][to] = (received.get(slot) ?? missing)[at]),
        );
    });
  }
  return results;
}

type Complex = readonly [number, number];

const times = ([a, b]: Complex, [c, d]: Complex): Complex => [a * c - b * d, a * d + b * c];

/**
 * One axis's factor of the data: the spiral zʲ, for a z just inside the unit circle. As a geometric series its transform
 * is known: (1 − zᴺ)/(1 − zω) at each root of unity ω. Neither has a zero anywhere.
 */
function spiral(bits: number, turn: number): Record<"given" | "wanted", (index: number) => Complex> {
  const points = 1 << bits;
  const power = (exponent: number, further = 0): Complex => {
    const [size, angle] = [Math.exp(-exponent / points), exponent * turn + further];
    return [size * Math.cos(angle), size * Math.sin(angle)];
  };
  const [endReal, endImaginary] = power(points);
  return {
    given: (index) => power(index),
    wanted(index) {
      const [real, imaginary] = power(1, (-2 * Math.PI * reverseBits(index, bits)) / points);
      const scale = (1 - real) * (1 - real) + imaginary * imaginary;
      return times([1 - endReal, -endImaginary], [(1 - real) / scale, imaginary / scale]);
    },
  };
}

/** Transforms a product of seeded spirals, one along each axis. The result is the product of their transforms. */
export function checkFft(shape: FftShape, steps: readonly FftStep[], stages: readonly Stage[], seed: number): number {
  const { indexBits, placeBits, axisStarts = [0] } = shape;
  const local = 1 << placeBits;
  const random = seededRandom(seed);
  const axes = axisStarts.map((start, axis) => {
    const bits = (axisStarts[axis + 1] ?? indexBits) - start;
    return { start, mask: (1 << bits) - 1, ...spiral(bits, 2 * Math.PI * random()) };
  });
  const valueAt = (which: "given" | "wanted", index: number): Complex =>
    axes.reduce((value: Complex, axis) => times(value, axis[which]((index >> axis.start) & axis.mask)), [1, 0]);
  let addressing = firstAddressing(shape);
  let memories: Points[] = upTo(1 << (indexBits - placeBits)).map((rank) =>
    Float64Array.from(upTo(local).flatMap((place) => valueAt("given", indexAt(addressing, rank * local + place)))),
  );
  steps.forEach((step, at) => {
    memories = perform(step, stages[at], memories, axisStarts);
    addressing = step.addressing;
  });
  let [error, largest] = [0, 0];
  memories.forEach((own, rank) => {
    for (let place = 0; place < local; place++) {
      const [real, imaginary] = valueAt("wanted", indexAt(addressing, rank * local + place));
      error = Math.max(error, Math.hypot(own[2 * place] - real, own[2 * place + 1] - imaginary));
      largest = Math.max(largest, Math.hypot(real, imaginary));
    }
  });
  return error / largest;
}
