import fc from "fast-check";
import { expect, test } from "vitest";
import { createTopology } from "../../machine/create-topology.ts";
import { PRESETS } from "../../machine/presets.ts";
import { machineWith, messagesOf, streamOf } from "../schedules.fixture.ts";
import { simulateAtOnce } from "../simulate.ts";
import { criticalPath } from "./critical-path.ts";
import { causeOf, doingAt } from "./doing.ts";
import { postOf } from "./mailboxes.ts";
import { meanSplit, rankSplit } from "./time-split.ts";
import { crosses, linkLoads, messagesWhere, trafficMatrix } from "./traffic.ts";

const topology = { kind: "mesh", sides: [4] };
const run = (schedule, machine, more = {}) =>
  simulateAtOnce(schedule, { machine, topology, network: "ideal", ...more });

// Rank 0 computes 0–10 and sends 10–11. After a hop of 3, rank 1 receives 14–16, computes 16–21 and sends 21–22.
// Rank 2 computes 0–4, waits, receives 25–27 and computes 27–28. Rank 3 computes 0–20.
const chain = (more = {}) =>
  run(
    streamOf(4, (chunk) => {
      chunk.compute(0, 10);
      chunk.send(0, 1, 8, 0, 0);
      chunk.receive(1, 0, 8, 0);
      chunk.compute(1, 5);
      chunk.send(1, 2, 8, 0, 1);
      chunk.compute(2, 4);
      chunk.receive(2, 1, 8, 0);
      chunk.compute(2, 1);
      chunk.compute(3, 20);
    }),
    machineWith({ sendOverhead: 1, receiveOverhead: 2, hop: 3 }),
    more,
  );

test("a rank's time splits into computing, overhead and idling", () => {
  expect(rankSplit(chain(), 1)).toEqual({ compute: 5, overhead: 3, idle: 20 });
  expect(meanSplit(chain())).toEqual({ compute: 10, overhead: 1.5, idle: 16.5 });
});

test("the critical path follows the awaited messages, not the busiest rank", () => {
  const trace = chain();
  expect(criticalPath(trace, postOf(trace), 2)).toEqual({
    legs: [
      { rank: 0, from: 0, to: 10 },
      { rank: 1, from: 16, to: 21 },
      { rank: 2, from: 27, to: 28 },
    ],
    messages: [0, 1],
    compute: 16,
    overhead: 0,
    messaging: 12,
  });
});

test("a message that was there before it was wanted is not on the critical path", () => {
  const schedule = streamOf(2, (chunk) => {
    chunk.send(0, 1, 8, 0, 0);
    chunk.compute(1, 50);
    chunk.receive(1, 0, 8, 0);
  });
  const trace = run(schedule, machineWith({ sendOverhead: 1, receiveOverhead: 2 }));
  expect(criticalPath(trace, postOf(trace), 2)).toMatchObject({ messages: [], compute: 50, overhead: 2 });
});

test("past the trace limit nothing is guessed", () => {
  const trace = chain({ traceLimit: 1 });
  expect(criticalPath(trace, postOf(trace), 2)).toBeUndefined();
  expect(doingAt(trace, postOf(trace), 2, 23).kind).toBe("unrecorded");
});

test("on any machine the critical path has no gap and no idle time", () => {
  const rank = fc.integer({ min: 0, max: 3 });
  const steps = fc.array(fc.tuple(rank, rank, fc.nat(400), fc.nat(900)), { minLength: 1, maxLength: 30 });
  const machines = fc.constantFrom(PRESETS.ipsc860, PRESETS.cm5, PRESETS.textbook, machineWith({}));
  fc.assert(
    fc.property(steps, machines, (list, machine) => {
      const schedule = streamOf(4, (chunk) => {
        for (const [source, target, bytes, work] of list) {
          chunk.compute(source, work);
          chunk.send(source, target, bytes, 0, 0);
          chunk.receive(target, source, bytes, 0);
        }
      });
      const trace = run(schedule, machine, { network: "links" });
      const post = postOf(trace);
      const { legs, compute, overhead, messaging } = criticalPath(trace, post, machine.receiveOverhead);
      expect(Math.abs(compute + overhead + messaging - trace.time)).toBeLessThanOrEqual(1e-9 * trace.time);
      for (const { rank, from, to } of legs.filter((leg) => leg.to - leg.from > 1e-9 * trace.time))
        for (const share of [0.1, 0.5, 0.9])
          expect(doingAt(trace, post, rank, from + share * (to - from)).kind).toMatch(/computing|sending|receiving/);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("a rank's doings are told with their messages", () => {
  const trace = chain();
  expect([5, 15, 18, 21.5, 26].map((time) => doingAt(trace, postOf(trace), 1, time))).toEqual([
    { kind: "waiting", from: 0, to: 14, message: 0 },
    { kind: "receiving", from: 14, to: 16, message: 0 },
    { kind: "computing", from: 16, to: 21, message: 0 },
    { kind: "sending", from: 21, to: 22, message: 1 },
    { kind: "finished", from: 22, to: 28 },
  ]);
});

test("a wait is explained by what the sender was doing, which may be waiting too", () => {
  const trace = chain();
  const wait = doingAt(trace, postOf(trace), 2, 12);
  expect(wait).toEqual({ kind: "waiting", from: 4, to: 25, message: 1 });
  expect(causeOf(trace, postOf(trace), wait)).toEqual({
    sender: { compute: 5, overhead: 2, idle: 10 },
    underWay: 4,
    heldAtLinks: 0,
    earlier: { kind: "waiting", from: 0, to: 14, message: 0 },
  });
});

const crossing = () =>
  run(
    messagesOf(4, [
      [0, 3, 100],
      [1, 2, 10],
      [3, 2, 1],
    ]),
    machineWith({ sendOverhead: 1 }),
  );

test("the traffic matrix adds up by sender and receiver, in groups where there are too many", () => {
  expect([...trafficMatrix(crossing(), 4).bytes]).toEqual([0, 0, 0, 100, 0, 0, 10, 0, 0, 0, 0, 0, 0, 0, 1, 0]);
  const { width, messages, bytes } = trafficMatrix(crossing(), 3);
  expect([width, [...messages], [...bytes]]).toEqual([2, [0, 2, 0, 1], [0, 110, 0, 1]]);
});

test("a link carries every message whose route has it, in that direction", () => {
  const { messages } = crossing();
  const { linkSource, linkTarget } = createTopology(topology);
  const link = (from, to) => linkSource.findIndex((source, at) => source === from && linkTarget[at] === to);
  const { bytes } = linkLoads(messages);
  expect([link(0, 1), link(1, 2), link(2, 3), link(3, 2)].map((each) => bytes[each])).toEqual([100, 110, 100, 1]);
  const over = messagesWhere(messages, (message) => crosses(messages, message, link(1, 2)));
  expect(Array.from(over, (message) => messages.bytes[message]).sort((a, b) => a - b)).toEqual([10, 100]);
});
