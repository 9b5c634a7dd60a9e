import fc from "fast-check";
import { expect, test } from "vitest";
import { addShares, stateAt, STATES } from "./state-shares.ts";

/** A rank is its state in each whole second. */
function activitiesOf(ranks) {
  const busy = ranks.map((states) => states.flatMap((state, start) => (state ? { state, start } : [])));
  const offsets = [0];
  for (const { length } of busy) offsets.push(offsets.at(-1) + length);
  const all = busy.flat();
  return {
    offsets,
    start: all.map(({ start }) => start),
    end: all.map(({ start }) => start + 1),
    state: all.map(({ state }) => state),
  };
}

const someRanks = fc.array(fc.array(fc.nat(3), { maxLength: 200, size: "max" }), { minLength: 1, maxLength: 3 });

test("each column holds exactly the time spent in each state, at any zoom", () => {
  const check = (ranks, quarters, stepQuarters) => {
    const activities = activitiesOf(ranks);
    ranks.forEach((states, rank) => {
      const shares = new Float32Array(5 * STATES);
      addShares(activities, rank, quarters / 4, stepQuarters / 4, shares);
      const expected = Array.from(shares, () => 0);
      for (let quarter = 0; quarter < 5 * stepQuarters; quarter++) {
        const state = states[(quarters + quarter) >> 2];
        if (state) expected[Math.floor(quarter / stepQuarters) * STATES + state] += 1 / stepQuarters;
      }
      expected.forEach((share, cell) => expect(shares[cell]).toBeCloseTo(share, 4));
    });
  };
  fc.assert(fc.property(someRanks, fc.nat(200), fc.integer({ min: 1, max: 400 }), check), { seed: 1 });
});

test("a rank is idle between its activities and after its last, whatever the next rank does", () => {
  const activities = activitiesOf([
    [1, 0, 2],
    [3, 3, 3, 3],
  ]);
  expect([0, 0.5, 1, 2, 3.5].map((time) => stateAt(activities, 0, time))).toEqual([1, 1, 0, 2, 0]);
});
