import { expect, test } from "vitest";
import { roundEnds } from "./rounds.ts";

test("a round is over only when those before it are, and the last ends with the run", () => {
  expect(roundEnds(Float64Array.of(3, 2, NaN, 5, 6), 7)).toEqual([3, 3, 3, 5, 7]);
});
