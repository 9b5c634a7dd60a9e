import fc from "fast-check";
import { expect, test } from "vitest";
import { elementsIn, forEachBlock, isContiguous, subcube, withBit, wrapped, type Blocks } from "./blocks.ts";
import { rotateBits } from "./powers.ts";

function listed(blocks: Blocks) {
  const all: number[] = [];
  forEachBlock(blocks, (block) => all.push(block));
  return all;
}

const below = (count: number) => [...Array(count).keys()];

test("a wrapped range goes round the end of the vector, and then is not contiguous", () => {
  expect(listed(wrapped(5, 4, 7))).toEqual([5, 6, 0, 1]);
  expect([wrapped(5, 2, 7), wrapped(5, 3, 7)].map(isContiguous)).toEqual([true, false]);
});

test("a subcube holds the blocks that agree with its corner, for every cyclic stretch of free bits", () => {
  for (const corner of [0, 13, 22]) {
    for (const width of below(6)) {
      for (const turns of below(5)) {
        const free = rotateBits((1 << width) - 1, turns, 5);
        expect(listed(subcube(corner, free))).toEqual(below(32).filter((block) => ((block ^ corner) & ~free) === 0));
      }
    }
  }
});

test("the size of strided blocks is that of dealing the elements one by one", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 70 }), fc.nat(5), fc.nat(300), (total, position, elements) => {
      const bit = 1 << position;
      expect(listed(withBit(bit, total))).toEqual(below(total).filter((block) => block & bit));
      expect(elementsIn(withBit(bit, total), elements, total)).toBe(
        below(elements).filter((at) => (at % total) & bit).length,
      );
    }),
    { seed: 4, numRuns: 300 },
  );
});
