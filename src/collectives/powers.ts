export const isPowerOfTwo = (count: number): boolean => (count & (count - 1)) === 0;

/** The largest power of two that is at most `count`. */
export const powerOfTwoIn = (count: number): number => 1 << highestBit(count);

/** Turns the lowest `width` bits `by` places towards the high end. */
export function rotateBits(value: number, by: number, width: number): number {
  return ((value << by) | (value >>> (width - by))) & ((1 << width) - 1);
}

export function reverseBits(value: number, width: number): number {
  let reversed = 0;
  for (let bit = 0; bit < width; bit++) reversed = (reversed << 1) | ((value >>> bit) & 1);
  return reversed;
}

/** The position of the highest bit that is set. */
export const highestBit = (value: number): number => 31 - Math.clz32(value);
