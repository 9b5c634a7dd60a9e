import { expect, test } from "vitest";
import { blockOf } from "./block.ts";

const SIDES = [5, 3, 4];
const SIZE = { width: 400, height: 300 };

const layersOf = (angles, cut?) =>
  blockOf(SIDES, angles, cut, SIZE).faces.map(({ normal, cells }) => [
    ...new Set(cells.map(({ place }) => place[normal])),
  ]);

test("the faces on show are those towards the viewer", () => {
  expect(layersOf({ turn: -0.5, tilt: 0.5 })).toEqual([[4], [0], [3]]);
  expect(layersOf({ turn: Math.PI - 0.5, tilt: -0.5 })).toEqual([[0], [2], [0]]);
  expect(layersOf({ turn: 0, tilt: 0 })).toEqual([[0]]);
});

test.each([0.5, 2, 3.5, 5])("turned by %d, a cut lays its plane bare and all stays in the picture", (turn) => {
  for (const axis of [0, 1, 2]) expect(layersOf({ turn, tilt: 0.7 }, { axis, plane: 1 })[axis]).toEqual([1]);
  const corners = blockOf(SIDES, { turn, tilt: 0.7 }, undefined, SIZE).faces.flatMap((face) => face.corners);
  expect(corners.filter(([x, y]) => x < 0 || x > SIZE.width || y < 0 || y > SIZE.height)).toEqual([]);
});
