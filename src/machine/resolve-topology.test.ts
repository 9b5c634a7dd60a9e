import { expect, test } from "vitest";
import { MachineError } from "./machine-error.ts";
import { PRESETS } from "./presets.ts";
import { describeTopology, fixedNodeCount, MOST_RANKS, resolveTopology } from "./resolve-topology.ts";
import { nodeCount } from "./topology.ts";

const { bgl, cm5, ipsc860, paragon } = PRESETS;

test.each([
  [undefined, 6, ipsc860, "3-cube"],
  ["hypercube", 1, ipsc860, "0-cube"],
  ["hypercube:5", 6, ipsc860, "5-cube"],
  ["torus", 6, ipsc860, "3×2 torus"],
  ["torus", 13, ipsc860, "7×2 torus"],
  ["torus", 1024, bgl, "16×8×8 torus"],
  ["torus:2d", 1024, bgl, "32×32 torus"],
  [" Torus:8X1×2 ", 3, bgl, "8×1×2 torus"],
  [undefined, 48, paragon, "8×6 mesh"],
  ["fat-tree", 48, ipsc860, "fat-tree of 4×4×3 nodes"],
  ["fat-tree:2", 8, cm5, "fat-tree of 2×2×2 nodes"],
  ["fat-tree:4:1", 16, cm5, "fat-tree of 4×4 nodes"],
  ["fat-tree:8:4", 16, bgl, "tapered fat-tree of 8×2 nodes"],
])("%j for %d ranks", (text, ranks, machine, expected) => {
  expect(describeTopology(resolveTopology(text, ranks, machine))).toBe(expected);
});

test.each([undefined, "fat-tree", "fat-tree:4"])("%j on the CM-5 has its taper", (text) => {
  expect(resolveTopology(text, 256, cm5)).toEqual({ kind: "fat-tree", children: [4, 4, 4, 4], parents: [1, 2, 2, 4] });
});

test.each(["hypercube", "torus", "mesh:1d", "torus:3d", "torus:9d", "torus:18d", "fat-tree:3", "fat-tree:256"])(
  "%s fits any number of ranks with under twice the nodes",
  (text) => {
    for (const ranks of [1, 2, 3, 5, 7, 17, 97, 257, 65_537, MOST_RANKS]) {
      const nodes = nodeCount(resolveTopology(text, ranks, ipsc860));
      expect(nodes >= ranks && nodes < 2 * ranks).toBe(true);
    }
  },
);

test("only a text with a size fixes the number of nodes", () => {
  const texts = ["torus:8x4", "mesh:1", "hypercube:0", "hypercube:3", "torus:3d", "fat-tree:4", undefined];
  expect(texts.map((text) => fixedNodeCount(text, bgl))).toEqual([32, 1, 1, 8, undefined, undefined, undefined]);
});

test.each([
  ["torus:4x4", 17, "16 nodes, too few for 17 ranks"],
  ["ring", 4, 'no topology "ring"'],
  ["constructor", 4, "no topology"],
  ["torus:4x0", 1, "sides of at least 1"],
  ["mesh:4x", 1, "sides of at least 1"],
  ["torus:99d", 1, "at most 18 sides"],
  ["torus:1000x1000", 4, "limit of 262144 nodes"],
  ["hypercube:4000", 4, "limit of 262144 nodes"],
  ["hypercube:4x4", 4, "hypercube:6"],
  ["fat-tree:1", 4, "from 2 to 256"],
  ["fat-tree:4:3", 4, "does not divide"],
  ["fat-tree:4:0", 4, "does not divide"],
  ["torus", 0, "from 1 to"],
  ["torus", 2.5, "whole number"],
])("%s for %d ranks is refused", (text, ranks, cause) => {
  expect(() => resolveTopology(text, ranks, ipsc860)).toThrow(MachineError);
  expect(() => resolveTopology(text, ranks, ipsc860)).toThrow(cause);
});
