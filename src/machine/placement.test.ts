import { expect, test } from "vitest";
import { createTopology } from "./create-topology.ts";
import { placeRanks, PLACEMENTS } from "./placement.ts";

const cube = (dimensions) => ({ kind: "hypercube", dimensions });

test("Gray placement puts neighbours along every grid axis one hop apart, round the ends too", () => {
  const topology = createTopology(cube(5));
  const nodes = placeRanks("gray", [8, 4], cube(5), 0);
  nodes.forEach((node, rank) => {
    expect(topology.distance(node, nodes[(rank & ~7) | ((rank + 1) & 7)])).toBe(1);
    expect(topology.distance(node, nodes[(rank + 8) % 32])).toBe(1);
  });
});

test("Gray placement pads an axis to a power of two where there is room", () => {
  expect([...placeRanks("gray", [3, 2], cube(3), 0)]).toEqual([0, 1, 3, 4, 5, 7]);
});

test.each(PLACEMENTS)("%s placement gives each rank a node of its own", (placement) => {
  for (const grid of [[1], [15], [5, 3], [3, 1, 5], [2, 7]]) {
    const nodes = placeRanks(placement, grid, { kind: "torus", sides: [5, 3] }, 1);
    expect(new Set(nodes.filter((node) => node >= 0 && node < 15)).size).toBe(grid.reduce((a, b) => a * b));
  }
});

test("random placement depends on the seed alone", () => {
  const [first, again, other] = [1, 1, 2].map((seed) => placeRanks("random", [64], cube(6), seed));
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
});
