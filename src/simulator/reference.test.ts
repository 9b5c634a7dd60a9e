import { expect, test } from "vitest";
import { createTopology } from "../machine/create-topology.ts";
import { randomPermutation, seededRandom } from "../machine/random.ts";
import { machineWith, perRank, streamOf } from "./schedules.fixture.ts";
import { simulateAtOnce } from "./simulate.ts";

const SHAPES = [
  { kind: "hypercube", dimensions: 4 },
  { kind: "torus", sides: [4, 3] },
  { kind: "mesh", sides: [6, 2] },
  { kind: "fat-tree", children: [4, 4], parents: [1, 2] },
];
const RANKS = 11;

/** Every time is a random real, so that no result rests on a tie. Each send comes before its receive. */
function randomCase(seed, choices) {
  const random = seededRandom(seed);
  const below = (count) => Math.floor(random() * count);
  const topology = createTopology(SHAPES[seed % SHAPES.length]);
  const times = ["sendOverhead", "receiveOverhead", "alpha", "handshake", "hop"].map((name) => [name, random()]);
  const rates = { beta: random() / 100, shortBeta: random() / 100, shortLimit: 700, linkSpeedup: 1 + random() };
  const machine = machineWith({ ...Object.fromEntries(times), ...rates, ...choices });
  const operations = Array.from({ length: RANKS }, (_, rank) => ({ rank, work: random() }));
  const open = [];
  for (let id = 0; id < 300 || open.length > 0;) {
    if (random() < 0.2) operations.push({ rank: below(RANKS), work: 3 * random() });
    else if (id < 300 && random() < 0.6) {
      const rank = below(RANKS);
      const send = { rank, to: (rank + 1 + below(RANKS - 1)) % RANKS, bytes: 2000 * random(), id: id++ };
      operations.push(send);
      open.push({ rank: send.to, from: rank });
    } else operations.push(...open.splice(below(open.length), 1));
  }
  return {
    operations,
    setting: { machine, topology, nodeOfRank: randomPermutation(topology.nodes, seed).slice(0, RANKS) },
  };
}

function write(chunk, { rank, work, to, from, bytes, id }) {
  if (work !== undefined) chunk.compute(rank, work);
  else if (to !== undefined) chunk.send(rank, to, bytes, 0, id);
  else chunk.receive(rank, from, 0, 0);
}

const asStream = (operations) => streamOf(RANKS, (chunk, step) => write(chunk, operations[step]), operations.length);

/** The model in the plainest terms: a coroutine for each rank and each message, and a list sorted at every step. */
function reference(operations, { machine, topology, nodeOfRank, network }) {
  const { hop, ports, switching } = machine;
  const [agenda, messages, free] = [[], [], new Map()];
  let now = 0;
  const hold = (resource, seconds) => {
    const start = Math.max(now, free.get(resource) ?? 0);
    free.set(resource, start + seconds);
    return start;
  };

  function* travel(message) {
    const transfer =
      machine.alpha + message.bytes * (message.bytes > machine.shortLimit ? machine.beta : machine.shortBeta);
    const links = new Int32Array(topology.diameter);
    const last = topology.route(nodeOfRank[message.rank], nodeOfRank[message.to], links) - 1;
    for (let index = 0; index <= last; index++) {
      const slow = switching === "store-and-forward" || (ports === "all" && (index === 0 || index === last));
      if (network === "links") yield hold(links[index], slow ? transfer : transfer / machine.linkSpeedup);
      else if (index === 0) yield hold(`out ${links[0]}`, transfer);
      message.entered.push(now - message.sent);
      if (index === 0) message.left = now + transfer;
      if (index < last) yield now + hop + (switching === "store-and-forward" ? transfer : 0);
    }
    if (ports === "one") yield hold(`port ${message.to}`, transfer);
    else if (network === "ideal") yield hold(`in ${links[last]}`, transfer);
    yield now + transfer + hop;
    message.arrived = now;
  }

  function* work(rank) {
    let previous;
    for (const operation of operations.filter((each) => each.rank === rank)) {
      if (operation.work !== undefined) yield now + operation.work;
      else if (operation.to !== undefined) {
        if (ports === "one" && previous) {
          yield () => previous.left !== undefined;
          yield Math.max(now, previous.left);
        }
        previous = messages[operation.id] = { ...operation, sent: now, entered: [] };
        yield now + machine.sendOverhead + (operation.bytes > machine.shortLimit ? machine.handshake : 0);
        agenda.push({ until: now, process: travel(previous) });
      } else {
        const oldest = () =>
          messages.find((each) => each?.rank === operation.from && each.to === rank && !each.received);
        yield () => oldest()?.arrived !== undefined;
        yield now + machine.receiveOverhead;
        oldest().received = now;
      }
    }
  }

  for (let rank = 0; rank < RANKS; rank++) agenda.push({ until: 0, process: work(rank) });
  while (agenda.length > 0) {
    for (const entry of agenda) if (typeof entry.until === "function") entry.due = entry.until() ? now : Infinity;
    agenda.sort((a, b) => (a.due ?? a.until) - (b.due ?? b.until) || 0);
    const { due, until, process } = agenda.shift();
    now = due ?? until;
    const step = process.next();
    if (!step.done) agenda.push({ until: step.value, process });
  }
  return { messages, time: now };
}

const cases = (...switchings) =>
  switchings.flatMap((switching) =>
    ["one", "all"].flatMap((ports) => [0, 1, 2, 3].map((seed) => [switching, ports, seed])),
  );

test.each(cases("cut-through", "store-and-forward"))(
  "%s, ports %s, seed %d agrees with a naive simulator",
  (switching, ports, seed) => {
    const { operations, setting } = randomCase(seed, { switching, ports });
    for (const network of ["ideal", "links"]) {
      const expected = reference(operations, { ...setting, network });
      const { time, messages } = simulateAtOnce(asStream(operations), { ...setting, network });
      const errors = [...messages.payload].flatMap((id, at) =>
        ["sent", "arrived", "received"].map((moment) => Math.abs(messages[moment][at] - expected.messages[id][moment])),
      );
      const entered = [...messages.payload].flatMap((id) => expected.messages[id].entered);
      expect(messages.count).toBe(300);
      expect(Math.max(...entered.map((delay, hop) => Math.abs(messages.hopDelay[hop] / delay - 1)))).toBeLessThan(1e-6);
      expect(Math.max(...errors, Math.abs(time - expected.time))).toBeLessThan(1e-9);
      expect(messages.sent).toEqual(messages.sent.toSorted());
    }
  },
);

test.each(cases("circuit"))(
  "%s, ports %s, seed %d: none share a link or port, and none waits needlessly",
  (switching, ports, seed) => {
    const { operations, setting } = randomCase(seed, { switching, ports });
    const { machine } = setting;
    const { messages } = simulateAtOnce(asStream(operations), { ...setting, network: "links" });
    const circuits = Array.from(messages.bytes, (bytes, at) => {
      const links = [...messages.hopLink.subarray(messages.hopOffsets[at], messages.hopOffsets[at + 1])];
      const long = bytes > machine.shortLimit;
      const end = messages.arrived[at];
      return {
        held: ports === "one" ? [...links, `in ${messages.target[at]}`] : links,
        ready: messages.sent[at] + machine.sendOverhead + (long ? machine.handshake : 0),
        start: end - links.length * machine.hop - machine.alpha - bytes * (long ? machine.beta : machine.shortBeta),
        end,
      };
    }).sort((a, b) => a.start - b.start);
    for (const circuit of circuits) {
      const rivals = circuits.filter(
        (other) => other !== circuit && other.held.some((each) => circuit.held.includes(each)),
      );
      expect(
        rivals.filter(({ start, end }) => Math.min(end, circuit.end) - Math.max(start, circuit.start) > 1e-9),
      ).toEqual([]);
      const ahead = rivals.filter((other) => other.held[0] === circuit.held[0] && other.ready < circuit.ready);
      let blockedUntil = Math.max(circuit.ready, ...ahead.map(({ end }) => end));
      for (const { start, end } of rivals) {
        if (start < blockedUntil + 1e-9 && start < circuit.start) blockedUntil = Math.max(blockedUntil, end);
      }
      expect(circuit.start).toBeCloseTo(blockedUntil, 8);
    }
  },
);

test.each(cases("cut-through", "circuit"))(
  "%s, ports %s, seed %d: a stream and ranks on demand give one trace",
  (switching, ports, seed) => {
    const { operations, setting } = randomCase(seed, { switching, ports });
    const onDemand = perRank(RANKS, 1, (chunk, rank) => {
      for (const operation of operations) if (operation.rank === rank) write(chunk, operation);
    });
    const [first, second] = [asStream(operations), onDemand].map((schedule) =>
      simulateAtOnce(schedule, { ...setting, network: "links" }),
    );
    expect(second).toEqual(first);
    const { offsets, start, end } = first.activities;
    expect(start.every((time, at) => time < end[at] && (offsets.includes(at) || end[at - 1] <= time))).toBe(true);
  },
);
