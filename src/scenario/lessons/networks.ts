import { lessonOf, type StepInput } from "../lesson.ts";
import { collectives, programs, sized, withCollectives } from "./pairs.ts";

export const matrixVector = lessonOf("Matrix times vector, and reduce-scatter", [
  {
    ...programs("power.f90", { procs: 8 }, ["Move the matrix", {}], ["Move the sums", withCollectives]),
    caption:
      "The matrix is laid out by columns, but the owner of y(i) needs a row. Send it the row, or let each rank sum its own columns and send the partial sums.",
    prediction: { question: "By what factor do the bytes fall?", figure: "bytes", ask: "ratio", bounds: [2, 5, 50] },
    explanation:
      "{ratio.bytes}, from {before.bytes} to {after.bytes}. Adding up one vector from every rank and leaving each with a piece is a reduce-scatter.",
  },
  {
    ...collectives(
      { operation: "reduce-scatter", procs: 16, bytes: 65_536 },
      ["Reduce, then scatter", { algorithm: "mst" }],
      ["Recursive halving", { algorithm: "exchange" }],
    ),
    caption:
      "One way sums the whole vector at one rank and scatters it. In the other, pairs of ranks swap halves, then quarters, and so on.",
    prediction: { question: "How many times faster is halving?", ask: "ratio", bounds: [1.5, 3, 8] },
    explanation:
      "{ratio.time}. The tree moves the whole vector in each of log₂p rounds, while the halves add up to less than one vector.",
  },
]);

const transpose = { procs: 32, ...sized(512), ...withCollectives };

const ringOverCube: StepInput["prediction"] = {
  question: "How many times as long does the ring take?",
  ask: "ratio",
  bounds: [1.25, 2, 10],
};

export const bisection = lessonOf("Bisection under a transpose", [
  {
    ...programs(
      "flip.f90",
      { ...transpose, network: "ideal" },
      ["Ring", { topology: "torus:32" }],
      ["Hypercube", { topology: "hypercube" }],
    ),
    caption:
      "In a transpose each of {after.ranks} ranks sends a tile to every other. First suppose that messages never meet on a link.",
    prediction: ringOverCube,
    explanation:
      "{before.time} and {after.time}. Routes have up to {before.hops} links on the ring and {after.hops} on the cube, but a hop costs little beside a message.",
  },
  {
    ...programs("flip.f90", transpose, ["Ring", { topology: "torus:32" }], ["Hypercube", { topology: "hypercube" }]),
    caption:
      "Now a link carries one message at a time. Half of all the data must cross the middle of the machine, where a ring has two cables and a cube has P/2.",
    prediction: ringOverCube,
    explanation: "{ratio.time}. It is the narrowest cut that limits a transpose, and not the length of the routes.",
  },
  {
    ...programs(
      "jacobi.f90",
      { ...transpose, layouts: ["a(*,BLOCK)", "b(*,BLOCK)"] },
      ["Ring", { topology: "torus:32" }],
      ["Hypercube", { topology: "hypercube" }],
    ),
    caption: "The same two networks, with busy links, run Jacobi relaxation on strips.",
    prediction: { question: "Which is faster?" },
    explanation:
      "{before.time} and {after.time}. Only one column crosses the middle, so the ring’s two cables are enough.",
  },
]);

const cube = { machine: "cm2", procs: 16, bytes: 2048 };
const codes = (options: Parameters<typeof collectives>[0]) =>
  collectives({ ...cube, ...options }, ["Binary code", { placement: "binary" }], ["Gray code", { placement: "gray" }]);

export const grayCodes = lessonOf("Gray codes", [
  {
    ...codes({ operation: "shift" }),
    caption:
      "Each rank of a ring sends to the next. On a hypercube, nodes are neighbours if their numbers differ in one bit, as successive Gray codes do. This machine stores and forwards.",
    prediction: { question: "Which placement is faster?" },
    explanation:
      "From 0111 to 1000 every bit changes. The longest route falls from {before.hops} links to {after.hops}, and the time from {before.time} to {after.time}.",
  },
  {
    ...codes({ operation: "butterfly", algorithm: "exchange" }),
    caption: "In the butterfly of an FFT, each stage pairs the ranks whose numbers differ in one bit.",
    prediction: { question: "Which placement is faster now?" },
    explanation:
      "Binary code puts every pair {before.hops} link apart, and Gray code most of them {after.hops}: {before.time} against {after.time}. No placement suits every pattern.",
  },
  {
    ...codes({ operation: "shift", machine: "paragon", topology: "hypercube", bytes: 65_536 }),
    caption: "The shift again, on a cube whose routers pass a message on while it is still arriving.",
    prediction: { question: "Which placement is faster?" },
    explanation:
      "{before.time} and {after.time}. The routes are as long as before, but they share no link, and distance alone costs almost nothing.",
  },
]);

const blueGene = { operation: "alltoall", machine: "bgl", network: "packets", bytes: 912 } as const;
const direct = { ...blueGene, algorithm: "direct-adaptive" };

export const longTorus = lessonOf("All-to-all on a long torus", [
  {
    ...collectives(direct, ["16 × 4 × 4", { topology: "torus:16x4x4" }], ["8 × 8 × 4", { topology: "torus:8x8x4" }]),
    caption:
      "Each of {after.ranks} nodes of a Blue Gene/L sends to every other. The nodes can form a long torus or a compact one.",
    prediction: { question: "How many times as long does the long torus take?", ask: "ratio", bounds: [1.25, 1.6, 3] },
    explanation:
      "{ratio.time}. The least time that the links allow grows with the longest ring, since its links carry the most traffic.",
  },
  {
    ...collectives(
      { ...blueGene, topology: "torus:16x4x4" },
      ["Direct", { algorithm: "direct-adaptive" }],
      ["Two phases", { algorithm: "two-phase" }],
    ),
    caption:
      "On the long torus, packets can go straight to their nodes by any shortest route. Or they can go along the long ring first, where a node takes them in and sends them on.",
    prediction: { question: "Which is faster?" },
    explanation:
      "Two phases reach {after.peak} of peak, and direct routing {before.peak}. Packets that wait for the long ring fill the buffers of the short ones, and block what is behind them.",
  },
  {
    ...collectives(
      { ...blueGene, topology: "torus:8x4x4", bytes: 8 },
      ["Direct", { algorithm: "direct-adaptive" }],
      ["Virtual mesh", { algorithm: "virtual-mesh" }],
    ),
    caption:
      "Now each pair has one number to exchange. A virtual mesh combines messages along rows and then along columns, so the data travels twice.",
    prediction: { question: "Which is faster?" },
    explanation:
      "The mesh takes {after.time} against {before.time}. Headers and start-ups outweigh the data, and it sends {after.messages} messages instead of {before.messages}.",
  },
]);
