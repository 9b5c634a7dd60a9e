/** `count` stretches of `length` consecutive blocks, `stride` apart: an MPI vector type. */
export interface Run {
  readonly start: number;
  readonly length: number;
  readonly stride: number;
  readonly count: number;
}

/** Which blocks of a vector a message holds. Runs don't overlap. */
export type Blocks = readonly Run[];

/** Blocks `start` to `end` − 1. */
export function range(start: number, end: number): Blocks {
  return end > start ? [{ start, length: end - start, stride: end - start, count: 1 }] : [];
}

export const single = (block: number): Blocks => range(block, block + 1);

export const modulo = (value: number, period: number): number => ((value % period) + period) % period;

/** `length` blocks from `start` on, going round a vector of `total` blocks. */
export function wrapped(start: number, length: number, total: number): Blocks {
  const first = modulo(start, total);
  const end = first + length;
  return end <= total ? range(first, end) : [...range(first, total), ...range(0, end - total)];
}

/** The blocks that agree with `corner` outside the bits of `free`, which are one cyclic stretch of bits. */
export function subcube(corner: number, free: number): Blocks {
  const length = ~free & (free + 1);
  const upper = free - (length - 1);
  const stride = upper === 0 ? length : upper & -upper;
  return [{ start: corner & ~free, length, stride, count: upper / stride + 1 }];
}

/** The blocks below `total` whose number has `bit` set. */
export function withBit(bit: number, total: number): Blocks {
  const count = Math.floor(total / (2 * bit));
  const rest = range(count * 2 * bit + bit, total);
  return count === 0 ? rest : [{ start: bit, length: bit, stride: 2 * bit, count }, ...rest];
}

export function forEachRange(blocks: Blocks, visit: (start: number, end: number) => void): void {
  for (const { start, length, stride, count } of blocks) {
    for (let index = 0; index < count; index++) visit(start + index * stride, start + index * stride + length);
  }
}

export function forEachBlock(blocks: Blocks, visit: (block: number) => void): void {
  forEachRange(blocks, (start, end) => {
    for (let block = start; block < end; block++) visit(block);
  });
}

/** Anything else has to be packed before it is sent. */
export function isContiguous(blocks: Blocks): boolean {
  return blocks.length <= 1 && blocks.every((run) => run.count === 1 || run.stride === run.length);
}

/** How many of `elements`, dealt as evenly as can be to `total` blocks with the larger first, lie in `blocks`. */
export function elementsIn(blocks: Blocks, elements: number, total: number): number {
  const least = Math.floor(elements / total);
  const larger = elements - least * total;
  let sum = 0;
  for (const { start, length, stride, count } of blocks) {
    sum += least * length * count;
    if (larger <= start) continue;
    const whole = Math.min(count, Math.floor((larger - start) / stride));
    sum += whole * length + (whole < count ? Math.min(length, larger - start - whole * stride) : 0);
  }
  return sum;
}
