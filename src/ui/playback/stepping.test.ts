import fc from "fast-check";
import { expect, test } from "vitest";
import { nextStop, timeAt } from "./stepping.ts";

function walk(sides, direction) {
  const [start, end] = direction > 0 ? [0, 1] : [1, 0];
  const positions = [start];
  while (positions.at(-1) !== end) positions.push(nextStop(sides, positions.at(-1), direction));
  return positions;
}

test("steps stop wherever either side sends, once for messages sent together, both ways", () => {
  const sides = [
    { times: [0, 2, 2, 6], span: 8 },
    { times: [1, 2], span: 4 },
  ];
  expect(walk(sides, 1)).toEqual([0, 0.25, 0.5, 0.75, 1]);
  expect(walk(sides, -1)).toEqual([1, 0.75, 0.5, 0.25, 0]);
});

test("with no messages a step goes to the end", () => {
  expect(walk([{ times: [], span: 1 }], 1)).toEqual([0, 1]);
});

test("rounding never leaves the playhead before the message that it stepped to", () => {
  const check = (ticks, rest) => {
    const [time, span] = [ticks * 1e-7, (ticks + rest) * 1e-7];
    expect(timeAt(nextStop([{ times: [time], span }], 0, 1), span)).toBeGreaterThanOrEqual(time);
  };
  fc.assert(fc.property(fc.integer({ min: 1 }), fc.nat(), check), { seed: 1, numRuns: 1000 });
});
