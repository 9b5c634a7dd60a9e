import fc from "fast-check";
import { expect, test } from "vitest";
import { checked } from "../compiler/compile.fixture.ts";

const EXTENT = 30;
const small = (min: number, max: number) => fc.integer({ min, max });
/** Coefficients of i and j, and a constant that keeps the subscript inside the array. */
const subscript = fc.tuple(small(-1, 2), fc.constantFrom(0, 0, 1, -1), small(0, 3)).map(([p, q, c]) => [p, q, 11 + c]);
const format = fc.constantFrom(0, 1, 2, 3);

test("a vectorized, coalesced fetch holds exactly the remote elements that the references read, counted one by one", () => {
  const reference = fc.tuple(subscript, subscript);
  const property = fc.property(
    fc.array(reference, { minLength: 1, maxLength: 3 }),
    format,
    format,
    small(1, 3),
    small(1, 3),
    small(1, 2),
    (references, f1, f2, p1, p2, step) => {
      const coordinate = (index: number, k: number, size: number) =>
        Math.floor((index - 1) / (k || Math.ceil(EXTENT / size))) % size;
      const owner = (i: number, j: number) => coordinate(i, f1, p1) + p1 * coordinate(j, f2, p2);
      const [elements, pairs] = [new Set<string>(), new Set<string>()];
      for (let j = 1; j <= 5; j++) {
        for (let i = 1; i <= 5; i += step) {
          for (const subscripts of references) {
            const [row, column] = subscripts.map(([p, q, c]) => p * i + q * j + c);
            const [reader, sender] = [owner(5 * i, 6 * j), owner(row, column)];
            if (reader === sender) continue;
            elements.add(`${reader} ${row} ${column}`);
            pairs.add(`${sender} ${reader}`);
          }
        }
      }
      const spelled = (k: number) => (k ? `CYCLIC(${k})` : "BLOCK");
      const terms = references.map(
        (subscripts) => `a(${subscripts.map(([p, q, c]) => `(${p}) * i + (${q}) * j + ${c}`).join(", ")})`,
      );
      const text = `real(8) :: a(${EXTENT}, ${EXTENT}), b(${EXTENT}, ${EXTENT})
      !HPF$ DISTRIBUTE (${spelled(f1)}, ${spelled(f2)}) :: a, b
      a = 1
      do j = 1, 5; do i = 1, 5, ${step}
        b(5 * i, 6 * j) = ${terms.join(" &\n + ")}
      end do; end do
      end`;
      const { traffic } = checked(text, { procs: p1 * p2, grid: [p1, p2], passes: ["vectorize", "coalesce"] });
      expect(traffic, text).toEqual([pairs.size, elements.size]);
    },
  );
  fc.assert(property, { seed: 3, numRuns: 120 });
});
