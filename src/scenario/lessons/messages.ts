import { lessonOf } from "../lesson.ts";
import { collectives, programs, sized } from "./pairs.ts";

export const optimizations = lessonOf("Three message optimizations", [
  {
    ...programs("jacobi.f90", { procs: 16 }, ["One by one", { passes: [] }], ["Vectorized", { passes: ["vectorize"] }]),
    caption:
      "Each of {after.ranks} ranks owns a tile of the grid and needs its neighbours’ edges. It can fetch them element by element, or a whole edge at once.",
    prediction: { question: "Which sends fewer bytes?", figure: "bytes" },
    explanation:
      "Both send {after.bytes}, but in {after.messages} messages instead of {before.messages}. Each message costs a start-up, so the run is {ratio.time} faster.",
  },
  {
    ...programs(
      "blur.f90",
      { procs: 8 },
      ["Vectorized", { passes: ["vectorize"] }],
      ["Coalesced", { passes: ["vectorize", "coalesce"] }],
    ),
    caption:
      "A nine-point blur on strips of columns. Each reference fetches its own piece of the next column. Coalescing sends once what several of them need.",
    prediction: { question: "By what factor do the bytes fall?", figure: "bytes", ask: "ratio", bounds: [2, 4, 8] },
    explanation:
      "Three references want nearly the same column. The bytes fall {ratio.bytes}, from {before.bytes} to {after.bytes}, and the messages {ratio.messages}.",
  },
  {
    ...programs("fields.f", { procs: 8 }, ["Coalesced", { passes: ["vectorize", "coalesce"] }], ["Aggregated", {}]),
    caption:
      "Three different arrays cross the same boundary, so nothing is sent twice. Aggregation packs them into one message.",
    prediction: { question: "By what factor does the time fall?", ask: "ratio", bounds: [1.5, 2.5] },
    explanation:
      "Messages fall {ratio.messages}, yet time only {ratio.time}. The same bytes travel, packing copies them, and the computing is as it was.",
  },
]);

const textbook = { machine: "textbook", network: "ideal", parameters: { alpha: 1e-4, beta: 1e-8 } } as const;
const oneMessage = { ...textbook, operation: "broadcast", algorithm: "mst", procs: 2 } as const;
const broadcast = { ...textbook, operation: "broadcast", procs: 16 } as const;

export const byHand = lessonOf("Latency and bandwidth by hand", [
  {
    ...collectives(oneMessage, ["1,000 bytes", { bytes: 1000 }], ["100 bytes", { bytes: 100 }]),
    caption: "A message of m bytes takes α + mβ. Here α is 100 µs, and β is 10 ns a byte. Take a pencil.",
    prediction: { question: "How many times as long does the longer message take?", ask: "ratio", bounds: [2, 5, 9] },
    explanation:
      "{before.time} against {after.time}: only {ratio.time}. Below α/β bytes, most of a message’s time is its start-up.",
  },
  {
    ...collectives(oneMessage, ["1 MB", { bytes: 1e6 }], ["100 kB", { bytes: 1e5 }]),
    caption: "The same machine, with α = 100 µs and β = 10 ns, and messages a thousand times as long.",
    prediction: { question: "How many times as long does the longer one take now?", ask: "ratio", bounds: [2, 5, 9] },
    explanation: "{before.time} against {after.time}, or {ratio.time}. Far above α/β bytes, time follows length.",
  },
  {
    ...collectives(
      { ...broadcast, bytes: 1e6 },
      ["Tree", { algorithm: "mst" }],
      ["Scatter, allgather", { algorithm: "scatter-allgather" }],
    ),
    caption:
      "Broadcast n = 1 MB to p = 16 ranks. A tree takes log₂p (α + nβ). Scattering pieces and passing them round a ring takes (log₂p + p − 1) α + 2nβ (p − 1)/p.",
    prediction: { question: "How long does the second way take?", ask: "value", bounds: [0.01, 0.025, 0.05] },
    explanation:
      "{after.time}, where the tree takes {before.time}. It pays many more start-ups, but no rank sends the whole vector more than twice.",
  },
]);

const stripsAndTiles = (procs: number, n: number) =>
  programs(
    "jacobi.f90",
    { procs, ...sized(n) },
    ["Strips", { layouts: ["a(*,BLOCK)", "b(*,BLOCK)"] }],
    ["Tiles", { layouts: ["a(BLOCK,BLOCK)", "b(BLOCK,BLOCK)"] }],
  );

export const stripsOrTiles = lessonOf("Strips or tiles", [
  {
    ...stripsAndTiles(16, 128),
    caption:
      "Jacobi relaxation on {after.ranks} ranks. Each can own a strip of whole columns, or a square tile of the same area.",
    prediction: { question: "Which layout sends fewer bytes?", figure: "bytes" },
    explanation: "A square has the shortest edge for its area: {after.bytes} against {before.bytes}.",
  },
  {
    ...stripsAndTiles(16, 64),
    caption: "Now a smaller grid, on an iPSC/860. A strip has two neighbours and a tile has four.",
    prediction: { question: "Which is faster?" },
    explanation:
      "Strips take {before.time} and tiles {after.time}. The edges are short, so start-ups decide: {before.messages} messages against {after.messages}.",
  },
  {
    ...stripsAndTiles(64, 512),
    caption: "Now a larger grid on {after.ranks} ranks. A strip’s edge is still a whole column.",
    prediction: { question: "Which is faster now?" },
    explanation:
      "Tiles take {after.time} and strips {before.time}. Long edges make the bytes count, and strips send {ratio.bytes} as many.",
  },
]);

export const scaling = lessonOf("Strong and weak scaling", [
  {
    ...programs("jacobi.f90", sized(256), ["4 ranks", { procs: 4 }], ["16 ranks", { procs: 16 }]),
    caption: "Strong scaling: the problem stays as it is, and gets four times the ranks.",
    prediction: { question: "How many times faster is it?", ask: "ratio", bounds: [2, 3, 4] },
    explanation:
      "{ratio.time}. Tiles are still large beside their edges, and efficiency falls only from {before.efficiency} to {after.efficiency}.",
  },
  {
    ...programs("jacobi.f90", sized(256), ["256 ranks", { procs: 256 }], ["1,024 ranks", { procs: 1024 }]),
    caption: "The same problem, and again four times the ranks.",
    prediction: { question: "How many times faster this time?", ask: "ratio", bounds: [2.5, 3, 4] },
    explanation:
      "{ratio.time}. A rank’s work shrinks with its tile, but its start-ups do not. Efficiency is down to {after.efficiency}.",
  },
  {
    ...programs(
      "jacobi.f90",
      {},
      ["256 ranks, n = 1,024", { procs: 256, ...sized(1024) }],
      ["16 ranks, n = 256", { procs: 16, ...sized(256) }],
    ),
    caption: "Weak scaling: the problem grows with the machine, so each rank keeps a tile of the same size.",
    prediction: { question: "How many times as long does the large run take?", ask: "ratio", bounds: [1.25, 2, 4] },
    explanation:
      "{before.time} against {after.time}. Each rank does what it did before, and efficiency stays at {before.efficiency}.",
  },
]);
