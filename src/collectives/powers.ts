/** ⌈log₂ count⌉. */
export const doublings = (count: number): number => 32 - Math.clz32(count - 1);

export const isPowerOfTwo = (count: number): boolean => (count & (count - 1)) === 0;

/** The largest power of two that is at most `count`. */
export const powerOfTwoIn = (count: number): number => 1 << (31 - Math.clz32(count));

/** Turns the lowest `width` bits `by` places towards the high end. */
export function rotateBits(value: number, by: number, width: number): number {
  return ((value << by) | (value >>> (width - by))) & ((1 << width) - 1);
}

export function reverseBits(value: number, width: number): number {
  let reversed = 0;
  for (let bit = 0; bit < width; bit++) reversed = (reversed << 1) | ((value >>> bit) & 1);
  return reversed;
}
