import fc from "fast-check";
import { expect, test } from "vitest";
import { ownerMapOf } from "./owner-map.ts";

const arrayOf = (dimensions, axes) => ({ name: "a", dimensions, layout: { axes, grid: [], text: "" } });

test("every element of a stripe has the stripe's owner, under any alignment", () => {
  const scales = fc.constantFrom(-3, -1, 1, 2);
  const small = (min: number, max: number) => fc.integer({ min, max });
  fc.assert(
    fc.property(scales, small(-5, 5), small(1, 6), small(2, 5), small(-4, 4), (scale, offset, block, size, lower) => {
      const axis = { dimension: 0, scale, offset, block, size, stride: 1 };
      const map = ownerMapOf(arrayOf([{ lower, upper: lower + 29 }], [axis]));
      const drawn = map.columns.flatMap((stripe) =>
        Array(stripe.last - stripe.first + 1).fill(map.owner(map.rows[0], stripe)),
      );
      const dealt = Array.from(
        { length: 30 },
        (_, i) => (Math.floor((scale * (lower + i) + offset) / block) + 300 * size) % size,
      );
      expect(drawn).toEqual(dealt);
    }),
    { seed: 1 },
  );
});

test("of three dimensions the distributed one is drawn, and only the start of a long cyclic side", () => {
  const side = { lower: 1, upper: 1e6 };
  const map = ownerMapOf(
    arrayOf([side, side, side], [{ dimension: 2, scale: 1, offset: -1, block: 1, size: 4, stride: 1 }]),
  );
  expect(map.dimensions).toEqual([0, 2]);
  expect(map.columns.at(-1)).toEqual({ first: 256, last: 256 });
});
