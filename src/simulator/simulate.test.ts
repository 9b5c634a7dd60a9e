import { describe, expect, test } from "vitest";
import { messageTime } from "../machine/message-cost.ts";
import { PRESETS } from "../machine/presets.ts";
import { machineWith, messagesOf, perRank, streamOf } from "./schedules.fixture.ts";
import { NETWORKS } from "./setting.ts";
import { simulate, simulateAtOnce } from "./simulate.ts";
import { RankState } from "./trace.ts";

const cube = (dimensions) => ({ kind: "hypercube", dimensions });
const line = (length) => ({ kind: "mesh", sides: [length] });
const run = (schedule, topology, parameters, more = {}) =>
  simulateAtOnce(schedule, { machine: machineWith(parameters), topology, network: "links", ...more });

function activitiesOf({ activities: { offsets, state, start, end } }, rank) {
  const names = Object.keys(RankState);
  const indexes = Array.from({ length: offsets[rank + 1] - offsets[rank] }, (_, index) => offsets[rank] + index);
  return indexes.map((at) => `${names[state[at]]} ${start[at]}-${end[at]}`);
}

describe.each(NETWORKS)("on the %s network", (network) => {
  const time = (schedule, topology, parameters) => run(schedule, topology, parameters, { network }).time;
  const textbook = { alpha: 100, beta: 2 };

  test.each([
    ["cut-through", 1 + 3 * 10 + (100 + 16) + 4],
    ["circuit", 1 + 3 * 10 + (100 + 16) + 4],
    ["store-and-forward", 1 + 3 * (10 + 100 + 16) + 4],
  ])("a lone message over three hops under %s takes %d", (switching, expected) => {
    for (const ports of ["one", "all"]) {
      const parameters = { ...textbook, sendOverhead: 1, receiveOverhead: 4, hop: 10, switching, ports };
      expect(time(messagesOf(8, [[0, 7, 8]]), cube(3), parameters)).toBe(expected);
      expect(messageTime(machineWith(parameters), 8, 3)).toBe(expected);
    }
  });

  test("the iPSC/2 takes 350 + 0.15m µs up to 100 B and 700 + 0.36m µs above, plus a hop", () => {
    expect(time(messagesOf(2, [[0, 1, 100]]), cube(1), PRESETS.ipsc2) * 1e6).toBeCloseTo(350 + 15 + 10, 9);
    expect(time(messagesOf(2, [[0, 1, 101]]), cube(1), PRESETS.ipsc2) * 1e6).toBeCloseTo(700 + 36.36 + 10, 9);
  });

  test.each(["cut-through", "circuit"])("under %s one port serializes and all ports overlap", (switching) => {
    const outward = [1, 2, 4].map((target) => [0, target, 8]);
    const inward = [1, 2, 4].map((source) => [source, 0, 8]);
    for (const messages of [outward, inward, [...outward, ...inward]]) {
      expect(time(messagesOf(8, messages), cube(3), { ...textbook, switching })).toBe(3 * 116);
      expect(time(messagesOf(8, messages), cube(3), { ...textbook, switching, ports: "all" })).toBe(116);
    }
  });

  test("with all ports, messages that share their first or their last link still take turns", () => {
    const all = { ...textbook, ports: "all" };
    expect(
      time(
        messagesOf(
          3,
          [1, 2].map((target) => [0, target, 8]),
        ),
        line(3),
        all,
      ),
    ).toBe(232);
    expect(
      time(
        messagesOf(
          3,
          [0, 1].map((source) => [source, 2, 8]),
        ),
        line(3),
        all,
      ),
    ).toBe(232);
  });

  test("an allreduce by exchange takes L(α + nβ + nγ)", () => {
    const schedule = perRank(16, 4, (chunk, rank, round) => {
      chunk.send(rank, rank ^ (1 << round), 64, round, 0);
      chunk.receive(rank, rank ^ (1 << round), 64, round);
      chunk.combine(rank, 64, round);
    });
    expect(time(schedule, cube(4), { ...textbook, gamma: 3 })).toBe(4 * (100 + 128 + 192));
  });

  test("k packets pipelined over h links take k + h - 1 transfers", () => {
    const schedule = perRank(5, 7, (chunk, rank) => {
      if (rank > 0) chunk.receive(rank, rank - 1, 8, 0);
      if (rank < 4) chunk.send(rank, rank + 1, 8, 0, 0);
    });
    expect(time(schedule, line(5), textbook)).toBe((7 + 4 - 1) * 116);
  });

  test("an empty message costs α, and one to oneself only the overheads", () => {
    expect(time(messagesOf(2, [[0, 1, 0]]), cube(1), textbook)).toBe(100);
    expect(time(messagesOf(1, [[0, 0, 8]]), cube(0), { ...textbook, sendOverhead: 1, receiveOverhead: 2 })).toBe(3);
  });

  test("free messages take no time, however long the chain", () => {
    const relay = streamOf(
      2,
      (chunk, step) => {
        chunk.send(step & 1, ~step & 1, 8, 0, 0);
        chunk.receive(~step & 1, step & 1, 8, 0);
      },
      50_000,
    );
    expect(time(relay, cube(1), {})).toBe(0);
  });
});

describe("contention", () => {
  const crossing = () =>
    messagesOf(
      8,
      [0, 1, 2, 3].map((source) => [source, source + 4, 10]),
    );

  test.each(["cut-through", "circuit"])("four messages over one link take turns under %s", (switching) => {
    expect(run(crossing(), line(8), { beta: 1, switching }).time).toBe(40);
    expect(run(crossing(), line(8), { beta: 1, switching }, { network: "ideal" }).time).toBe(10);
  });

  test("a link twice as fast as a port halves the waiting", () => {
    expect(run(crossing(), line(8), { beta: 1, linkSpeedup: 2 }).time).toBe(3 * 5 + 10);
  });

  test("a link goes to the head that reaches it first, and the other's wait is recorded", () => {
    const { messages } = run(
      messagesOf(4, [
        [0, 3, 10],
        [1, 2, 10],
      ]),
      line(4),
      { beta: 1, hop: 1 },
    );
    expect([...messages.arrived]).toEqual([22, 11]);
    expect([...messages.hopDelay]).toEqual([0, 10, 11, 0]);
    expect([...messages.hopWait]).toEqual([0, 9, 0, 0]);
  });

  test("a tie goes to the send that was scheduled first, which at the start is the lower rank's", () => {
    const { messages } = run(
      messagesOf(4, [
        [2, 0, 10],
        [1, 0, 10],
      ]),
      cube(2),
      { beta: 1 },
    );
    expect([...messages.source, ...messages.arrived]).toEqual([1, 2, 10, 20]);
  });

  test("circuits that chase each other round a ring do not deadlock, and take two turns", () => {
    const shift = messagesOf(
      8,
      Array.from({ length: 8 }, (_, source) => [source, (source + 2) % 8, 10]),
    );
    expect(run(shift, { kind: "torus", sides: [8] }, { beta: 1, switching: "circuit" }).time).toBe(20);
  });

  test("a 2:1 taper doubles the time of a shift across the top of a fat-tree", () => {
    const shift = () =>
      messagesOf(
        16,
        Array.from({ length: 16 }, (_, source) => [source, (source + 4) % 16, 10]),
      );
    const tree = (parents) => ({ kind: "fat-tree", children: [4, 4], parents: [1, parents] });
    expect([4, 2].map((parents) => run(shift(), tree(parents), { beta: 1 }).time)).toEqual([10, 20]);
  });
});

describe("the trace", () => {
  const costs = { sendOverhead: 2, receiveOverhead: 3, beta: 1, copy: 0.5, hop: 1 };
  const ring = (steps) =>
    streamOf(
      4,
      (chunk, step) => {
        for (let rank = 0; rank < 4; rank++) chunk.compute(rank, 5 + rank);
        for (let rank = 0; rank < 4; rank++) chunk.send(rank, (rank + 1) % 4, 8, step % 2, step);
        for (let rank = 0; rank < 4; rank++) chunk.receive(rank, (rank + 3) % 4, 8, 0);
      },
      steps,
    );

  test("shows packing as sending, unpacking as receiving, and the wait before a message as idle", () => {
    const schedule = streamOf(2, (chunk) => {
      chunk.compute(0, 10);
      chunk.copy(0, 8, 3);
      chunk.send(0, 1, 8, 3, 77);
      chunk.receive(1, 0, 8, 3);
      chunk.copy(1, 8, 3);
      chunk.compute(1, 1);
    });
    const trace = run(schedule, cube(2), costs, { nodeOfRank: Int32Array.of(3, 0) });
    expect(activitiesOf(trace, 0)).toEqual(["compute 0-10", "send 10-24"]);
    expect(activitiesOf(trace, 1)).toEqual(["receive 18-33", "compute 33-34"]);
    const { source, target, bytes, origin, payload, sent, arrived, received, hopLink } = trace.messages;
    expect([source, target, bytes, origin, payload, sent, arrived, received].map(([first]) => first)).toEqual([
      0, 1, 8, 3, 77, 14, 26, 29,
    ]);
    // From node 3 along dimension 0, then from node 2 along dimension 1.
    expect([...hopLink]).toEqual([6, 5]);
    expect([...trace.totals.messagesByHops]).toEqual([0, 0, 1]);
    expect([...trace.totals.bytesByOrigin]).toEqual([0, 0, 0, 8]);
    expect([...trace.totals.send, ...trace.totals.receive]).toEqual([14, 0, 0, 15]);
  });

  test("shows packing as sending even when it directly follows another message's receive", () => {
    const schedule = streamOf(2, (chunk) => {
      chunk.send(0, 1, 8, 3, 0);
      chunk.receive(1, 0, 8, 3);
      chunk.copy(1, 8, 4);
      chunk.send(1, 0, 8, 4, 0);
    });
    expect(activitiesOf(run(schedule, cube(1), costs), 1)).toEqual(["receive 3-14", "send 14-28"]);
  });

  test("keeps the same totals and the start of the detail past the limit", () => {
    const [whole, window, none] = [undefined, 30, 0].map((traceLimit) =>
      run(ring(100), cube(2), costs, { traceLimit }),
    );
    expect([whole, window, none].map(({ messages }) => messages.count)).toEqual([400, 30, 0]);
    expect([whole, window, none].map(({ detailUntil }) => detailUntil)).toEqual([
      whole.time,
      whole.messages.sent[30],
      0,
    ]);
    expect([...whole.totals.messagesByOrigin]).toEqual([200, 200]);
    for (const limited of [window, none]) expect([limited.time, limited.totals]).toEqual([whole.time, whole.totals]);
    expect(window.messages.received).toEqual(whole.messages.received.slice(0, 30));
    const before = (trace) => [...trace.activities.start].filter((start) => start < window.detailUntil);
    expect(before(window)).toEqual(before(whole));
    expect(none.activities.start).toHaveLength(0);
  });

  test("an idle rank changes neither the time nor the window of detail", () => {
    const [busy, idle] = [4, 5].map((ranks) => run({ ...ring(500), ranks }, cube(3), costs, { traceLimit: 30 }));
    expect([idle.time, idle.messages]).toEqual([busy.time, busy.messages]);
  });

  test("is the same when the run is taken in slices", () => {
    const setting = { machine: machineWith(costs), topology: cube(2), network: "links", traceLimit: 50 };
    const slices = simulate(ring(20_000), setting);
    const counts = [];
    let step = slices.next();
    for (; !step.done; step = slices.next()) counts.push(step.value.messages);
    expect(new Set(counts).size).toBeGreaterThan(2);
    expect(counts).toEqual(counts.toSorted((a, b) => a - b));
    expect(step.value).toEqual(simulateAtOnce(ring(20_000), setting));
  });

  test("a long run in step needs only a little memory", () => {
    expect(run(ring(20_000), cube(2), costs, { traceLimit: 0, memoryLimit: 4096 }).totals.messages).toBe(80_000);
  });
});

describe("a run that cannot finish", () => {
  test("says who waits for whom", () => {
    const schedule = streamOf(4, (chunk) => {
      chunk.receive(0, 1, 8, 0);
      chunk.receive(1, 0, 8, 0);
      chunk.receive(2, 3, 8, 0);
    });
    expect(() => run(schedule, cube(2), {})).toThrow(
      "Deadlock: rank 0 waits for rank 1, rank 1 waits for rank 0, rank 2 waits for rank 3 (which has finished).",
    );
  });

  test("is refused when unreceived messages or waiting operations pass the memory limit", () => {
    const flood = () =>
      perRank(2, Infinity, (chunk, rank) => (rank ? chunk.receive(1, 1, 8, 0) : chunk.send(0, 1, 8, 0, 0)));
    expect(() => run(flood(), cube(1), {}, { memoryLimit: 1 << 20 })).toThrow(/1 MiB for over \d+ messages/);
    const lopsided = streamOf(2, (chunk) => chunk.send(0, 1, 8, 0, 0), Infinity);
    expect(() => run(lopsided, cube(1), {}, { memoryLimit: 1 << 20 })).toThrow(/1 MiB for the operations/);
  });

  test("a schedule with a rank that does not exist or a size that is no number is a fault", () => {
    expect(() =>
      run(
        streamOf(2, (chunk) => chunk.send(0, 2, 8, 0, 0)),
        cube(2),
        {},
      ),
    ).toThrow("rank 2");
    expect(() =>
      run(
        streamOf(2, (chunk) => chunk.compute(0, NaN)),
        cube(2),
        {},
      ),
    ).toThrow("NaN");
  });
});
