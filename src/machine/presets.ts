import { MachineError } from "./machine-error.ts";
import type { Machine, Mark, Source } from "./machine.ts";

type Figure<Value> = Source & { readonly value: Value };
type Figures = { readonly [Name in keyof Machine["sources"]]: Figure<Machine[Name]> };

const marked =
  (mark: Mark) =>
  <const Value>(value: Value, note: string): Figure<Value> => ({ value, mark, note });
const published = marked("published");
const derived = marked("derived");
const recalled = marked("recalled");
const assumed = marked("assumed");

function preset(name: string, figures: Figures): Machine {
  const entries = Object.entries(figures);
  const values = Object.fromEntries(entries.map(([key, { value }]) => [key, value]));
  const sources = Object.fromEntries(entries.map(([key, { mark, note }]) => [key, { mark, note }]));
  return { name, ...values, sources } as Machine;
}

const overheads = (each: Figure<number>): Pick<Figures, "sendOverhead" | "receiveOverhead" | "alpha"> => ({
  sendOverhead: each,
  receiveOverhead: each,
  alpha: assumed(0, "The whole start-up is counted as processor overhead."),
});

const oneProtocol = (beta: Figure<number>): Pick<Figures, "beta" | "shortBeta" | "shortLimit" | "handshake"> => ({
  beta,
  shortBeta: beta,
  shortLimit: assumed(0, "One protocol for all sizes."),
  handshake: assumed(0, "One protocol for all sizes."),
});

const arithmetic = (flop: Figure<number>): Pick<Figures, "flop" | "gamma"> => ({
  flop,
  gamma: derived(flop.value / 8, "One operation for each 8-byte number."),
});

const linkAsPort = assumed(1, "A message uses a link's whole rate.");
const onePort = assumed("one", "One transfer each way between memory and the network.");

/** What the packet network takes for a machine of which no more is known. */
const plainPackets = {
  packetPayload: assumed(256, "A round figure."),
  packetHeader: assumed(0, "Counted in the time per byte."),
  packetStep: assumed(1, "Packets are not padded."),
  messageHeader: assumed(0, "Counted in the start-up."),
  packetOverhead: assumed(0, "Counted in the time per byte."),
  bufferPackets: assumed(4, "A round figure."),
  adaptiveChannels: assumed(1, "Unused unless packets are routed adaptively."),
  injectionQueues: assumed(64, "One for each link, with all ports."),
  routing: assumed("deterministic", "The routes of the links network."),
};

export const PRESETS = {
  ipsc2: preset("Intel iPSC/2", {
    topology: recalled("hypercube", "A hypercube."),
    ...overheads(derived(175e-6, "Half of the published design latency of 350 µs.")),
    beta: published(0.36e-6, "2.8 MB/s."),
    shortLimit: recalled(100, "The protocol changes above 100 B."),
    shortBeta: recalled(0.15e-6, "350 + 0.15m µs up to 100 B."),
    handshake: recalled(350e-6, "700 + 0.36m µs above 100 B, less the short start-up."),
    hop: assumed(10e-6, "About that of the iPSC/860."),
    linkSpeedup: linkAsPort,
    copy: assumed(0.2e-6, "5 MB/s for a strided loop."),
    ...arithmetic(recalled(4e-6, "0.2 to 0.3 Mflop/s from compiled code.")),
    ports: onePort,
    switching: recalled("circuit", "Circuit switched."),
    ...plainPackets,
  }),
  ipsc860: preset("Intel iPSC/860", {
    topology: recalled("hypercube", "A hypercube."),
    ...overheads(recalled(37.5e-6, "Half of a 75 µs start-up. About 95 µs over all sizes is published, second-hand.")),
    beta: published(0.4e-6, "About 95 + 0.4m µs, second-hand."),
    shortLimit: published(100, "The protocol changes above 100 B."),
    shortBeta: published(0.4e-6, "About 95 + 0.4m µs, second-hand."),
    handshake: recalled(61e-6, "A start-up of 136 µs for long messages, less 75 µs for short ones."),
    hop: recalled(10.3e-6, "10.3 µs a hop."),
    linkSpeedup: linkAsPort,
    copy: assumed(0.04e-6, "25 MB/s for a strided loop."),
    ...arithmetic(recalled(0.2e-6, "3 to 10 Mflop/s from compiled code; 5 is taken.")),
    ports: onePort,
    switching: recalled(
      "circuit",
      "Circuit switched. That sharing a link can cost over 7× is published (Bokhari, 1990).",
    ),
    ...plainPackets,
  }),
  cm5: preset("Thinking Machines CM-5", {
    topology: recalled(
      "fat-tree:4:2,2",
      "The two lowest levels have 2 parents, which gives the published 20, 10 and 5 MB/s.",
    ),
    ...overheads(recalled(11.5e-6, "Half of the 23 µs start-up of a short message.")),
    beta: recalled(0.12e-6, "86 + 0.12m µs above 16 B."),
    shortLimit: recalled(16, "One packet holds 16 B."),
    shortBeta: recalled(0.12e-6, "23 + 0.12m µs up to 16 B."),
    handshake: recalled(63e-6, "A start-up of 86 µs (88 µs is published), less 23 µs for short messages."),
    hop: assumed(0.2e-6, "A few cycles in each router."),
    linkSpeedup: derived(2.4, "The published 20 MB/s within 4 nodes, over 0.12 µs a byte."),
    copy: assumed(0.05e-6, "20 MB/s for a strided loop."),
    ...arithmetic(recalled(0.3e-6, "2 to 5 Mflop/s from compiled code.")),
    ports: onePort,
    switching: recalled("cut-through", "Small packets, routed cut-through."),
    ...plainPackets,
    packetPayload: recalled(16, "One packet holds 16 B."),
    packetHeader: recalled(4, "Packets of 20 B."),
    packetStep: assumed(4, "Whole words."),
    routing: recalled("adaptive", "A packet climbs by any parent that is free."),
  }),
  cm2: preset("Thinking Machines CM-2", {
    topology: recalled("hypercube", "An 11-cube of 2,048 floating-point nodes."),
    ...overheads(assumed(1e-6, "No message timings were found. A few cycles for each link.")),
    alpha: assumed(20e-6, "No message timings were found. All links start at once."),
    ...oneProtocol(assumed(0.6e-6, "No message timings were found. About 2 bits a cycle at a recalled 7 MHz.")),
    hop: assumed(0, "Each hop already pays a whole transfer."),
    linkSpeedup: linkAsPort,
    copy: derived(2 / 4 / 7e6, "A load and a store for 4 B, on a recalled 32-bit memory path at 7 MHz."),
    ...arithmetic(derived(2048 / 28e9, "The published peak of 28 Gflop/s over 2,048 nodes.")),
    ports: recalled("all", "All links work at once."),
    switching: recalled("store-and-forward", "Store-and-forward."),
    ...plainPackets,
    packetPayload: assumed(2 ** 40, "A message is stored and forwarded whole."),
  }),
  paragon: preset("Intel Paragon", {
    topology: recalled("mesh:2d", "A 2-D mesh."),
    ...overheads(derived(50e-6, "Half of about 100 µs, published for OSF/1 in 1994.")),
    ...oneProtocol(published(1 / 32.5e6, "30 to 35 MB/s under OSF/1 in 1994.")),
    hop: assumed(40e-9, "A few cycles in each router."),
    linkSpeedup: recalled(5, "Links of about 175 MB/s, which the software could not fill."),
    copy: assumed(0.02e-6, "50 MB/s for a strided loop."),
    ...arithmetic(recalled(0.1e-6, "10 Mflop/s from compiled code.")),
    ports: onePort,
    switching: recalled("cut-through", "Wormhole routing, modelled as cut-through."),
    ...plainPackets,
  }),
  bgl: preset("IBM Blue Gene/L", {
    topology: published("torus:3d", "A 3-D torus."),
    ...overheads(recalled(1.6e-6, "Half of an MPI latency of 3.3 µs, less one hop.")),
    ...oneProtocol(
      derived(270 / 240 / 175e6, "Published 175 MB/s links; a recalled 270 B on the wire for 240 B of payload."),
    ),
    hop: recalled(100e-9, "100 ns a hop."),
    linkSpeedup: linkAsPort,
    copy: recalled(1.6e-9, "1.6 ns a byte."),
    ...arithmetic(derived(1 / 2.8e9, "The published peak of one core, 2.8 Gflop/s.")),
    ports: recalled("all", "All six links work at once."),
    switching: recalled("cut-through", "Cut-through."),
    packetPayload: recalled(240, "Of a full packet, whose 256 B are published."),
    packetHeader: recalled(30, "270 B on the wire for 240 B of payload."),
    packetStep: published(32, "Packets are 32 to 256 B, in steps of 32."),
    messageHeader: recalled(48, "A software header of 48 B."),
    packetOverhead: assumed(100e-9, "70 cycles to store or load 256 B, on the second core."),
    bufferPackets: recalled(4, "1 KB for each channel."),
    adaptiveChannels: recalled(2, "Of the published 4 channels, one is the escape and one is kept for the system."),
    injectionQueues: published(6, "Six normal injection queues."),
    routing: recalled("adaptive", "Minimal adaptive routing."),
  }),
  cluster: preset("InfiniBand cluster", {
    topology: assumed("fat-tree:4", "A full fat-tree, with switches small enough to draw."),
    ...overheads(derived(0.35e-6, "Half of a published 0.9 µs measured on InfiniBand, less two hops.")),
    ...oneProtocol(published(1 / 10.3e9, "10.3 GB/s, measured on InfiniBand.")),
    hop: assumed(0.1e-6, "Two to four hops then span the published 0.9 to 1.2 µs."),
    linkSpeedup: linkAsPort,
    copy: assumed(0.1e-9, "10 GB/s for a strided loop."),
    ...arithmetic(assumed(0.25e-9, "4 Gflop/s from compiled code on one core.")),
    ports: onePort,
    switching: recalled("cut-through", "InfiniBand switches are cut-through."),
    ...plainPackets,
    packetPayload: recalled(4096, "InfiniBand's largest transfer unit."),
    packetHeader: recalled(26, "Routing and transport headers, and two checksums."),
    packetStep: recalled(4, "Payloads are padded to 4 B."),
    bufferPackets: assumed(8, "32 KiB for each channel."),
  }),
  textbook: preset("Textbook α–β–γ", {
    topology: assumed("hypercube", "The model fits any network."),
    ...overheads(assumed(0, "The model has no cost but α and β.")),
    alpha: assumed(100e-6, "A round figure."),
    ...oneProtocol(assumed(10e-9, "A round figure.")),
    hop: assumed(0, "Hops are free in the model."),
    linkSpeedup: linkAsPort,
    copy: assumed(0, "Copies are free in the model."),
    gamma: assumed(1e-9, "A round figure."),
    flop: assumed(10e-9, "A round figure."),
    ports: assumed("one", "A rank sends one message and receives one at a time."),
    switching: assumed("cut-through", "Distance is free in the model."),
    ...plainPackets,
  }),
} as const;

export type PresetName = keyof typeof PRESETS;

export const PRESET_NAMES = Object.keys(PRESETS) as readonly PresetName[];

export function presetNamed(name: string): Machine {
  const known = PRESET_NAMES.find((candidate) => candidate === name.toLowerCase());
  if (!known) throw new MachineError(`There is no machine "${name}". Use ${PRESET_NAMES.join(", ")}.`);
  return PRESETS[known];
}
