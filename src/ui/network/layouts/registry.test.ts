import { Delaunay, min, pairs } from "d3";
import { describe, expect, test } from "vitest";
import { presetNamed } from "../../../machine/presets.ts";
import { resolveTopology } from "../../../machine/resolve-topology.ts";
import { Scene } from "../scene.ts";
import { distance } from "./layout.ts";

const PANE = { width: 450, height: 280 };
const FITTED = ["hypercube", "torus", "mesh", "torus:1d", "mesh:1d", "torus:3d", "mesh:3d", "torus:5d"];
const TREES = ["fat-tree", "fat-tree:2", "fat-tree:3", "fat-tree:16", "fat-tree:4:2,2", "fat-tree:4:4,4,4"];

function sceneFor(text, ranks, frame = PANE) {
  const topology = resolveTopology(text, ranks, presetNamed("textbook"));
  return new Scene({ topology, nodeOfRank: Int32Array.from({ length: ranks }, (_, rank) => rank) }, frame);
}

function closest(points) {
  const mesh = Delaunay.from(points);
  const gaps = points.flatMap((point, at) =>
    [...mesh.neighbors(at)].map((other) => points[other] && distance(point, points[other])),
  );
  return min(gaps) ?? Infinity;
}

function inside(frame, margin) {
  return ([x, y]) => x >= margin && x <= frame.width - margin && y >= margin && y <= frame.height - margin;
}

describe.each([...FITTED, ...TREES])("%s", (text) => {
  test.each([PANE, { width: 200, height: 320 }, { width: 620, height: 120 }])(
    "every vertex has a place of its own inside $width × $height",
    (frame) => {
      for (const ranks of [1, 2, 3, 6, 16, 37, 64, 100, 256, 4096]) {
        const { layout, topology } = sceneFor(text, ranks, frame);
        const nodes = layout.positions.slice(0, topology.nodes);
        expect(new Set(layout.positions.map(String)).size, `${ranks} ranks`).toBe(topology.vertices);
        expect(layout.positions.every(inside(frame, 0)), `${ranks} ranks`).toBe(true);
        expect(nodes.every(inside(frame, layout.radius)), `${ranks} ranks`).toBe(true);
      }
    },
  );

  test("up to 256 ranks, nodes are large enough to see and never touch", () => {
    for (const ranks of [2, 6, 16, 32, 64, 128, 256]) {
      const { layout, topology } = sceneFor(text, ranks);
      expect(layout.radius, `${ranks} ranks`).toBeGreaterThan(1);
      expect(closest(layout.positions.slice(0, topology.nodes)), `${ranks} ranks`).toBeGreaterThan(2 * layout.radius);
    }
  });

  test("a link's track runs from its source to its target without leaving the frame", () => {
    for (const ranks of [2, 6, 16, 64, 256]) {
      const scene = sceneFor(text, ranks);
      const { linkSource, linkTarget } = scene.topology;
      const astray = linkSource.filter((source, link) => {
        const track = scene.track(link);
        const points = track.upTo(track.length);
        const ends = [
          distance(points[0], scene.layout.positions[source]),
          distance(points.at(-1), scene.layout.positions[linkTarget[link]]),
        ];
        return !ends.every((gap) => gap < scene.dotRadius) || !scene.cable(link).points.every(inside(PANE, 0));
      });
      expect(astray, `${ranks} ranks`).toHaveLength(0);
    }
  });
});

test("a torus has one curved cable for each ring, even where a side is 2, and a mesh has none", () => {
  const curved = (scene) =>
    scene.topology.linkSource.filter((_, link) => scene.cable(link).points.length > 2).length / 2;
  expect(curved(sceneFor("torus:5x2", 10))).toBe(2 + 5);
  expect(curved(sceneFor("mesh:5x2", 10))).toBe(0);
});

test("the fourth dimension of a hypercube is a cube inside a cube", () => {
  const { positions } = sceneFor("hypercube", 16).layout;
  const outer = Delaunay.from(positions).hull;
  expect(outer.every((node) => node < 8)).toBe(true);
});

test("each level of a fat-tree stands above the one below", () => {
  const { layout } = sceneFor("fat-tree:2", 8);
  const heights = [0, 8, 12, 16].map((vertex) => layout.positions[vertex][1]);
  expect(pairs(heights).every(([below, above]) => above < below)).toBe(true);
});
