import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { createTopology } from "../../../machine/create-topology.ts";
import { PRESET_NAMES, PRESETS } from "../../../machine/presets.ts";
import { seededRandom } from "../../../machine/random.ts";
import { resolveTopology } from "../../../machine/resolve-topology.ts";
import { Routing } from "../../../schedule/schedule.ts";
import { machineWith, messagesOf, streamOf } from "../../schedules.fixture.ts";
import { simulateAtOnce } from "../../simulate.ts";
import { LoadLog } from "./load-log.ts";
import { Packets } from "./packets.ts";
import { Routers } from "./routers.ts";
import { saturation, TRAFFIC } from "./saturation.fixture.ts";

afterEach(() => void vi.restoreAllMocks());

const run = (schedule, topology, parameters, more = {}) =>
  simulateAtOnce(schedule, { machine: machineWith(parameters), topology, network: "packets", ...more });

/** A message is its source, its target, its bytes and its routing. */
const routed = (ranks, messages) =>
  streamOf(ranks, (chunk) => {
    for (const [source, target, bytes, routing] of messages) {
      chunk.route(source, routing);
      chunk.send(source, target, bytes, 0, 0);
    }
    for (const [source, target, bytes] of messages) chunk.receive(target, source, bytes, 0);
  });

const SHAPES = [
  "torus:8",
  "torus:5x3",
  "torus:6x2x4",
  "torus:1x7",
  "mesh:4x5",
  "hypercube:4",
  "fat-tree:2",
  "fat-tree:4:2",
];

const jam = fc.record({
  topology: fc.constantFrom(...SHAPES).map((text) => {
    return createTopology(resolveTopology(text, text.startsWith("fat") ? 27 : 1, PRESETS.textbook));
  }),
  parameters: fc.record({
    ports: fc.constantFrom("one", "all"),
    switching: fc.constantFrom("cut-through", "store-and-forward"),
    hop: fc.constantFrom(0, 1, 50),
    alpha: fc.constantFrom(0, 7),
    linkSpeedup: fc.constantFrom(1, 3),
    packetOverhead: fc.constantFrom(0, 2),
    bufferPackets: fc.constantFrom(2, 3),
    adaptiveChannels: fc.constantFrom(0, 1, 2, 9),
    injectionQueues: fc.constantFrom(1, 2, 6),
  }),
  routings: fc.subarray(Object.keys(Routing), { minLength: 1 }),
  pattern: fc.constantFrom("random", "shift", "hot spot"),
  seed: fc.nat(),
});

function trafficOf({ topology: { nodes }, routings, pattern, seed }) {
  const random = seededRandom(seed);
  const below = (count: number) => Math.floor(random() * count);
  const distance = below(nodes);
  return Array.from({ length: 8 * nodes }, (_, index) => {
    const source = index % nodes;
    const target = { random: below(nodes), shift: (source + distance) % nodes, "hot spot": below(2) }[pattern];
    return [source, target, below(60), routings[below(routings.length)]];
  });
}

const SMALL_PACKETS = { beta: 1, shortBeta: 1, packetPayload: 10 };

test("no seeded traffic deadlocks, and every message goes by a shortest way", () => {
  fc.assert(
    fc.property(jam, (given) => {
      const { topology, parameters } = given;
      const traffic = trafficOf(given);
      const { messages } = run(routed(topology.nodes, traffic), topology, { ...SMALL_PACKETS, ...parameters });
      expect(messages.count).toBe(traffic.length);
      const strays = [...messages.source.keys()].filter((message) => {
        const links = messages.hopLink.subarray(messages.hopOffsets[message], messages.hopOffsets[message + 1]);
        const follow = (at, link) => (topology.linkSource[link] === at ? topology.linkTarget[link] : NaN);
        return links.reduce(follow, messages.source[message]) !== messages.target[message];
      });
      expect(strays).toEqual([]);
    }),
    { seed: 6, numRuns: 400 },
  );
});

test("packets are conserved: each is made once, crosses each link of its way once, and is taken once", () => {
  const spies = [vi.spyOn(Packets.prototype, "open"), vi.spyOn(Packets.prototype, "close")];
  const crossed = vi.spyOn(LoadLog.prototype, "held");
  fc.assert(
    fc.property(jam, (given) => {
      vi.clearAllMocks();
      const { topology, parameters } = given;
      const traffic = trafficOf(given).filter(([source, target]) => source !== target);
      const { load } = run(routed(topology.nodes, traffic), topology, { ...SMALL_PACKETS, ...parameters });
      const sum = (each) =>
        traffic.reduce((total, message) => total + Math.max(1, Math.ceil(message[2] / 10)) * each(message), 0);
      const [made, taken] = spies.map(({ mock }) => mock.calls.length);
      expect(taken).toBe(made);
      if (!given.routings.includes("relayed")) expect(made).toBe(sum(() => 1));
      expect(crossed.mock.calls.length).toBe(sum(([source, target]) => topology.distance(source, target)));
      expect(load.fill.subarray(-topology.linkSource.length).some((fill) => fill > 0)).toBe(false);
    }),
    { seed: 7, numRuns: 40 },
  );
});

test.each(["deterministic", "adaptive"])("a full ring of %s packets keeps moving", (routing) => {
  const traffic = Array.from({ length: 8 }, (_, source) => [source, (source + 3) % 8, 1000, routing]);
  const { time } = run(
    routed(8, traffic),
    { kind: "torus", sides: [8] },
    { ...SMALL_PACKETS, bufferPackets: 2, hop: 15 },
  );
  // Three messages cross each link.
  expect(time).toBeGreaterThanOrEqual(3000);
});

test("a network that stops with a message undelivered is an error, not a short run", () => {
  vi.spyOn(Routers.prototype, "route").mockImplementation(() => {});
  expect(() => run(messagesOf(2, [[0, 1, 8]]), line(2), {})).toThrow("messages undelivered");
});

test("keeping a trace changes no time", () => {
  fc.assert(
    fc.property(jam, (given) => {
      const { topology, parameters } = given;
      const [traced, plain] = [{}, { traceLimit: 0 }].map(
        (more) =>
          run(routed(topology.nodes, trafficOf(given)), topology, { ...SMALL_PACKETS, ...parameters }, more).time,
      );
      expect(traced).toBe(plain);
    }),
    { seed: 8, numRuns: 40 },
  );
});

test.each(PRESET_NAMES)("a lone message on %s takes about the time that links gives it", (name) => {
  const machine = PRESETS[name];
  for (const text of ["hypercube", "torus", "mesh", "fat-tree"]) {
    for (const bytes of [0, 8, 1000, 100_000]) {
      const topology = resolveTopology(text, 64, machine);
      const [links, packets] = (["links", "packets"] as const).map(
        (network) => simulateAtOnce(messagesOf(64, [[0, 45, bytes]]), { machine, topology, network }).time,
      );
      // Blue Gene/L adds the most: a 48 B header, a last packet's 30 B, padding, and the time to make and take one.
      const extra = name === "bgl" ? (48 + 30 + 32) / 175e6 + 200e-9 : 0;
      expect(packets).toBeGreaterThan(links * 0.999);
      expect(packets).toBeLessThan(links * 1.02 + extra);
    }
  }
});

test.each(TRAFFIC)("$name saturates below the ideal", (traffic) => {
  for (const routing of ["deterministic", "adaptive"] as const) {
    const rate = saturation(traffic, routing, 128);
    expect(rate).toBeLessThanOrEqual(traffic.ideal[routing]);
    expect(rate).toBeGreaterThan(traffic.bookSim / 2);
  }
});

const line = (length) => ({ kind: "mesh", sides: [length] });

test("packets carry headers and are padded to a step", () => {
  // 20 + 5 B are two packets of 10 and one of 5, padded to 6. Each adds 10 B, and a full one takes 10 s.
  const packets = { ...SMALL_PACKETS, messageHeader: 5, packetHeader: 10, packetStep: 4 };
  expect(run(messagesOf(2, [[0, 1, 20]]), line(2), packets).time).toBe(10 + 10 + 8);
});

test("a slow processor sets the pace of packets", () => {
  const { time } = run(messagesOf(2, [[0, 1, 50]]), line(2), { ...SMALL_PACKETS, packetOverhead: 100 });
  expect(time).toBe(5 * 100 + 10 + 100);
});

test("a link idles when its buffer is smaller than what is in flight", () => {
  // A place is held for a hop and a packet, 100 s, so 2 places pass 2 packets in each 100 s.
  const time = (bufferPackets) =>
    run(messagesOf(2, [[0, 1, 200]]), line(2), { ...SMALL_PACKETS, hop: 90, bufferPackets }).time;
  expect([time(2), time(10)]).toEqual([10 * 100 + 10, 90 + 200]);
});

test("packets for a busy node fill buffers, and so hold up a message that only passes by", () => {
  // Nodes 1 and 3 both send to 2, whose port takes half of each. The message from 0 to 3 shares a buffer with 1's.
  const passing = (network) => {
    const schedule = messagesOf(4, [
      [3, 2, 4000],
      [0, 2, 4000],
      [1, 3, 1000],
    ]);
    const { messages } = run(schedule, line(4), { ...SMALL_PACKETS, linkSpeedup: 100 }, { network });
    return messages.arrived[messages.source.indexOf(1)];
  };
  expect(passing("links")).toBeLessThan(1100);
  expect(passing("packets")).toBeGreaterThan(2000);
});

test("a relayed message goes along the longest side first, and is taken in whole at the corner", () => {
  const topology = createTopology({ kind: "mesh", sides: [2, 4] });
  const { messages, time } = run(routed(8, [[0, 7, 30, "relayed"]]), topology, SMALL_PACKETS);
  expect([...messages.hopLink].map((link) => topology.linkTarget[link])).toEqual([2, 4, 6, 7]);
  expect(time).toBe(2 * 30);
});

test("paced packets leave at the rate that the middle of the longest side can carry", () => {
  // Each of 16 nodes in a line sends 1/16 of its packets to each, so a middle link has 8 × 8/16 = 4 for each sent.
  expect(run(routed(16, [[0, 1, 100, "paced"]]), line(16), SMALL_PACKETS).time).toBe(9 * 4 * 10 + 10);
});

test("a long message has only a few packets at a time", () => {
  const { time } = run(messagesOf(4, [[0, 3, 1e6]]), line(4), SMALL_PACKETS, { memoryLimit: 4096 });
  expect(time).toBe(1e6);
});

test("a message of too many packets is refused at once", () => {
  expect(() => run(messagesOf(2, [[0, 1, 1e12]]), line(2), SMALL_PACKETS)).toThrow("Use the links network");
});

test("the load shows each link's use frame by frame", () => {
  const topology = createTopology(line(2));
  const schedule = streamOf(2, (chunk) => {
    chunk.compute(0, 64);
    chunk.send(0, 1, 64, 0, 0);
    chunk.receive(1, 0, 64, 0);
  });
  const { frames, interval, use } = run(schedule, topology, SMALL_PACKETS).load;
  expect(frames * interval).toBe(128);
  const expected = Array.from({ length: frames }, (_, frame) => [frame < frames / 2 ? 0 : 255, 0]);
  expect([...use]).toEqual(expected.flat());
});
