import { expect, test } from "vitest";
import { carrierTest } from "./cargo.ts";
import { elementPayload } from "./legend.ts";
import { rangeOf } from "./range.ts";

const side = { lower: 1, upper: 6 };
const array = { name: "a", dimensions: [side, side] };
const elements = [1, 2, 3, 4, 5, 6].flatMap((j) => [1, 2, 3, 4, 5, 6].map((i) => [i, j]));

function carried(language, payload, cargo) {
  const legend = {
    language,
    references: [array],
    origins: [[0]],
    payloads: [""],
    cargoes: [[{ name: "a", ...cargo }]],
  };
  return elements
    .filter((subscripts) => carrierTest(legend, array, subscripts)(0, payload))
    .map((each) => each.join(""));
}

test("a lone element is found by its address, in the language's storage order", () => {
  expect(carried("fortran", elementPayload(8), {})).toEqual(["32"]);
  expect(carried("c", elementPayload(8), {})).toEqual(["23"]);
});

test("every slice of a strided section holds just its run of the elements", () => {
  const section = [
    [rangeOf(1, 3, 2), rangeOf(1, 4, 1)],
    [rangeOf(2, 2, 1), rangeOf(6, 1, 1)],
  ];
  const all = "11 31 51 12 32 52 13 33 53 14 34 54 26 36".split(" ");
  for (let from = 0; from <= all.length; from++)
    for (let to = from; to <= all.length; to++)
      expect(carried("fortran", 0, { section, slice: [from, to] })).toEqual(all.slice(from, to));
});
