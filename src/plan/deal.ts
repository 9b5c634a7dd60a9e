import { gcd } from "../ir/integers.ts";
import { coordinateOf, type GridAxis } from "../ir/layout.ts";
import { rangeOf, type Range } from "../ir/range.ts";

export interface Share {
  readonly coordinate: number;
  readonly range: Range;
}

/** Splits a range by the coordinate of scale × value + offset. A coordinate may get several pieces. */
export function deal({ first, count, step }: Range, scale: number, offset: number, axis: GridAxis): Share[] {
  const [start, stride] = [scale * first + offset, scale * step];
  const round = axis.block * axis.size;
  const period = round / gcd(stride, round);
  const blocks = Math.abs((count - 1) * stride) / axis.block + 1;
  const shares: Share[] = [];
  if (period <= blocks) {
    for (let i = 0; i < Math.min(period, count); i++) {
      const range = rangeOf(first + i * step, Math.ceil((count - i) / period), step * period);
      shares.push({ coordinate: coordinateOf(start + i * stride, axis), range });
    }
    return shares;
  }
  for (let i = 0; i < count;) {
    const position = start + i * stride;
    const run = Math.min(count - i, 1 + stepsInBlock(position, stride, axis.block));
    shares.push({ coordinate: coordinateOf(position, axis), range: rangeOf(first + i * step, run, step) });
    i += run;
  }
  return shares;
}

/** How many steps of `stride` a position can take without leaving its block. */
export function stepsInBlock(position: number, stride: number, block: number): number {
  const into = position - Math.floor(position / block) * block;
  return stride === 0 ? Infinity : Math.floor((stride > 0 ? block - 1 - into : into) / Math.abs(stride));
}
