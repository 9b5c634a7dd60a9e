import { range, rollup } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { sampleMessages } from "./message-sample.ts";

/** Message m is sent at time m. */
function messagesOf(count, originOf = () => 0, lengthOf = () => 0.5) {
  const sent = Float64Array.from({ length: count }, (_, message) => message);
  const arrived = sent.map((time) => time + lengthOf(time));
  return { count, sent, arrived, received: arrived, origin: Int32Array.from(sent, originOf) };
}

const sample = (messages, request) =>
  sampleMessages(messages, { from: 0, to: Infinity, end: "arrived", cost: () => 1, budget: 400, ...request });

test("with room to spare, the sample is exactly the messages under way", () => {
  const some = fc.array(fc.tuple(fc.integer({ min: -1, max: 60 }), fc.nat(80)), { maxLength: 300, size: "max" });
  const check = (list, from, length) => {
    const messages = messagesOf(
      list.length,
      (at) => list[at][0],
      (at) => list[at][1],
    );
    const includes = (origin) => origin % 3 !== 0;
    const found = sample(messages, { from, to: from + length, budget: Infinity, includes });
    const expected = range(list.length).filter(
      (at) => at <= from + length && at + list[at][1] >= from && includes(list[at][0]),
    );
    expect(found.messages.toSorted((a, b) => a - b)).toEqual(expected);
    expect(found.thinned).toBe(false);
  };
  fc.assert(fc.property(some, fc.nat(300), fc.nat(50), check), { seed: 1 });
});

test("a million messages are thinned to the budget after a look at only a few", () => {
  let looks = 0;
  const { messages, thinned } = sample(messagesOf(1e6), { cost: () => (looks++, 1) });
  expect(thinned).toBe(true);
  expect(messages.length).toBeGreaterThan(200);
  expect(messages.length).toBeLessThanOrEqual(400);
  expect(looks).toBeLessThan(2000);
});

test("a sample does not fall in step with ranks that take turns", () => {
  const byRank = rollup(
    sample(messagesOf(2 ** 16)).messages,
    (some) => some.length,
    (message) => message % 8,
  );
  expect(byRank.size).toBe(8);
  expect(Math.min(...byRank.values())).toBeGreaterThan(256 / 8 / 2);
});

test("rare messages survive among common ones", () => {
  const { messages } = sample(messagesOf(1e5, (message) => (message % 25_000 === 7 ? 1 : 0)));
  expect(messages).toEqual(expect.arrayContaining([7, 25_007, 50_007, 75_007]));
});

test("with more origins than room, the sample still covers the whole run", () => {
  const { messages } = sample(messagesOf(1e5, (message) => message >> 2));
  expect(new Set(messages.map((message) => Math.floor(message / 1e4))).size).toBe(10);
});

test("zooming in keeps the messages that were on show", () => {
  const messages = messagesOf(1e5);
  const before = sample(messages).messages.filter((message) => message >= 3e4 && message <= 4e4);
  expect(sample(messages, { from: 3e4, to: 4e4 }).messages).toEqual(expect.arrayContaining(before));
});
