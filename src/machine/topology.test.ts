import { describe, expect, test } from "vitest";
import { createTopology } from "./create-topology.ts";

const torus = (...sides) => ({ kind: "torus", sides });
const mesh = (...sides) => ({ kind: "mesh", sides });
const cube = (dimensions) => ({ kind: "hypercube", dimensions });
const tree = (children, parents) => ({ kind: "fat-tree", children, parents });
const upTo = (length) => Array.from({ length }, (_, index) => index);

function routeOf(topology, source, target) {
  const links = new Int32Array(topology.diameter);
  return [...links.subarray(0, topology.route(source, target, links))];
}

function loads(topology, pairs) {
  const load = Array.from(topology.linkSource, () => 0);
  for (const [source, target] of pairs) for (const link of routeOf(topology, source, target)) load[link]++;
  return load;
}

const worstLoad = (topology, targetOf) =>
  Math.max(
    ...loads(
      topology,
      upTo(topology.nodes).map((node) => [node, targetOf(node)]),
    ),
  );

function breadthFirst({ linkSource, linkTarget }, source) {
  const distances = new Map([[source, 0]]);
  for (const [vertex, distance] of distances) {
    linkSource.forEach((from, link) => {
      if (from === vertex && !distances.has(linkTarget[link])) distances.set(linkTarget[link], distance + 1);
    });
  }
  return distances;
}

describe.each([
  [cube(0), 1, 0],
  [cube(4), 16, 64],
  [torus(1), 1, 0],
  [torus(2), 2, 4],
  [torus(5, 1, 2), 10, 40],
  [torus(4, 3, 2), 24, 144],
  [mesh(1, 6), 6, 10],
  [mesh(4, 3, 2), 24, 2 * (18 + 16 + 12)],
  [tree([1], [1]), 2, 2],
  [tree([3, 3, 2], [1, 3, 3]), 18 + 6 + 6 + 9, 2 * 3 * 18],
  [tree([4, 4, 2], [1, 2, 2]), 32 + 8 + 4 + 4, 2 * (32 + 16 + 8)],
  [tree([2, 3], [2, 3]), 6 + 6 + 6, 2 * (12 + 18)],
])("%j", (shape, vertices, links) => {
  const topology = createTopology(shape);

  test("has the vertices and links that its shape implies, each link with one coming back", () => {
    const { linkSource, linkTarget } = topology;
    const cables = (from, to) => [...from].map((vertex, link) => `${vertex}>${to[link]}`).sort();
    expect([topology.vertices, linkSource.length]).toEqual([vertices, links]);
    expect(cables(linkSource, linkTarget)).toEqual(cables(linkTarget, linkSource));
  });

  test("routes are connected and as short as a search finds, and the longest is the diameter", () => {
    let longest = 0;
    for (const source of upTo(topology.nodes)) {
      const shortest = breadthFirst(topology, source);
      for (const target of upTo(topology.nodes)) {
        const route = routeOf(topology, source, target);
        expect([...route.map((link) => topology.linkSource[link]), target]).toEqual([
          source,
          ...route.map((link) => topology.linkTarget[link]),
        ]);
        expect([route.length, topology.distance(source, target)]).toEqual([shortest.get(target), shortest.get(target)]);
        longest = Math.max(longest, shortest.get(target));
      }
    }
    expect(topology.diameter).toBe(longest);
  });
});

test("routes correct the lowest dimension first", () => {
  const visited = (topology, source, target) =>
    routeOf(topology, source, target).map((link) => topology.linkTarget[link]);
  expect(visited(createTopology(cube(3)), 0b010, 0b101)).toEqual([0b011, 0b001, 0b101]);
  expect(visited(createTopology(torus(5, 5)), 0, 14)).toEqual([4, 9, 14]);
});

test.each([cube(5), tree([4, 4, 4], [1, 4, 4]), tree([2, 2, 2, 2], [1, 2, 2, 2])])(
  "%j has no conflict on any XOR pattern or cyclic shift",
  (shape) => {
    const topology = createTopology(shape);
    for (let step = 1; step < topology.nodes; step++) {
      expect(worstLoad(topology, (node) => node ^ step)).toBe(1);
      expect(worstLoad(topology, (node) => (node + step) % topology.nodes)).toBe(1);
    }
  },
);

test("a shift half way round a ring of 8 splits both ways", () => {
  expect(worstLoad(createTopology(torus(8, 3)), (node) => node ^ 4)).toBe(2);
});

test.each([torus(8), torus(4, 4, 4), torus(6, 6), torus(2, 2, 2)])(
  "all-to-all on %j puts P·M/8 on every link",
  (shape) => {
    const topology = createTopology(shape);
    const pairs = upTo(topology.nodes).flatMap((source) => upTo(topology.nodes).map((target) => [source, target]));
    expect(new Set(loads(topology, pairs))).toEqual(new Set([(topology.nodes * shape.sides[0]) / 8]));
  },
);
