import { readFileSync } from "node:fs";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { withParameters } from "../../machine/parameters.ts";
import { PRESETS } from "../../machine/presets.ts";
import type { TopologyShape } from "../../machine/topology.ts";
import { ChunkWriter } from "../../schedule/chunk-writer.ts";
import { complete } from "../../scenario/work.ts";
import { simulateAtOnce } from "../../simulator/simulate.ts";
import { csvLines } from "./csv.ts";
import { goalLines } from "./goal.ts";
import { perfettoLines } from "./perfetto.ts";
import { simGridFiles } from "./simgrid.ts";
import { collectSteps } from "./steps.ts";
import { COLOURS, svgLines } from "./svg.ts";
import { piecesOf } from "./text-file.ts";

/** A microsecond for an operation or a byte, 3 to send and 2 to receive. */
const machine = withParameters(PRESETS.textbook, {
  alpha: 0,
  beta: 1e-6,
  flop: 1e-6,
  copy: 1e-6,
  sendOverhead: 3e-6,
  receiveOverhead: 2e-6,
});
const RING: TopologyShape = { kind: "torus", sides: [3] };
const AWKWARD = '=1+1,"<b>&\u0001\n';

function schedule(write: (chunk: ChunkWriter) => void, ranks = 3) {
  const chunks = [new ChunkWriter()];
  write(chunks[0]);
  return { ranks, pull: () => chunks.pop() };
}

/** Rank 0 computes until 10 µs. Its 100 bytes leave from 13 to 113, and rank 1 has them at 115. */
function oneMessage(chunk: ChunkWriter) {
  chunk.receive(1, 0, 100, 0);
  chunk.compute(0, 10);
  chunk.send(0, 1, 100, 0, 0);
}

function recording(write = oneMessage, ranks = 3, traceLimit?: number) {
  const topology: TopologyShape = { kind: "torus", sides: [ranks] };
  const trace = simulateAtOnce(schedule(write, ranks), { machine, topology, network: "links", traceLimit });
  return { title: AWKWARD, trace, payloadOf: () => "a(1:5, 2)", causeOf: () => AWKWARD };
}

const stepsOf = (write: (chunk: ChunkWriter) => void, ranks = 3) =>
  complete(collectSteps(schedule(write, ranks), machine));
const textOf = (lines: Iterable<string>) => Buffer.concat([...piecesOf(lines)]).toString();

function replay(write: (chunk: ChunkWriter) => void, topology = RING, nodes = [0, 1, 2]) {
  const setting = { machine, topology, network: "links", nodeOfRank: Int32Array.from(nodes) } as const;
  const { files } = simGridFiles(stepsOf(write, nodes.length), setting);
  return Object.fromEntries(files.map(({ name, lines }) => [name, textOf(lines)]));
}

test("a Perfetto trace has slices and a flow in microseconds, and keeps a user's words", () => {
  const { traceEvents } = JSON.parse(textOf(perfettoLines(recording())));
  const on = (tid: number) =>
    traceEvents
      .filter((event) => event.tid === tid && event.ph !== "M")
      .map(({ ph, name, ts }) => `${ph} ${name} ${ts}`);
  expect(on(1)).toEqual(["B compute 0", "E compute 10", "B send 10", "E send 113", "X to 1 10", "s message 10"]);
  expect(on(2)).toEqual(["B receive 13", "E receive 115", "X from 0 115", "f message 115"]);
  expect(traceEvents[0].args.name).toBe(AWKWARD);
  expect(traceEvents.find(({ name }) => name === "to 1").args).toEqual({
    bytes: 100,
    hops: 1,
    payload: "a(1:5, 2)",
    cause: AWKWARD,
  });
});

test("CSV has a row for each activity and message, and no formula", () => {
  const { data, errors } = Papa.parse(textOf(csvLines(recording())), {
    header: true,
    dynamicTyping: true,
    skipEmptyLines: true,
  });
  expect(errors).toEqual([]);
  expect(data).toMatchObject([
    { kind: "compute", rank: 0, start: 0 },
    { kind: "send", rank: 0 },
    { kind: "receive", rank: 1, end: expect.closeTo(115e-6, 12) },
    {
      kind: "message",
      target: 1,
      bytes: 100,
      arrived: expect.closeTo(113e-6, 12),
      payload: "a(1:5, 2)",
      cause: `'${AWKWARD}`,
    },
  ]);
});

const manyMessages = (chunk: ChunkWriter) => {
  for (let count = 0; count < 20_000; count++) oneMessage(chunk);
};

test("a large file comes in small pieces and loses no row", () => {
  const pieces = [...piecesOf(csvLines(recording(manyMessages)))];
  expect(Math.max(...pieces.map(({ length }) => length))).toBeLessThan(500_000);
  expect(
    Buffer.concat(pieces)
      .toString()
      .match(/^message,/gm),
  ).toHaveLength(20_000);
});

test("a trace that was cut short is marked in Perfetto", () => {
  const { traceEvents } = JSON.parse(textOf(perfettoLines(recording(manyMessages, 3, 100))));
  expect(traceEvents.at(-1).name).toBe("trace limit");
});

test("GOAL chains a rank's operations, and what a send costs beyond the overhead is a calculation", () => {
  const text = textOf(goalLines(stepsOf(oneMessage), machine, () => 1));
  expect(text).toContain("-L 0 -o 2000 -g 0 -G 1000 ");
  expect(text.slice(text.indexOf("num_ranks")).split("\n\n")).toEqual([
    "num_ranks 3",
    "rank 0 {\nl1: calc 11000\nl2: send 100b to 1 tag 0\nl2 requires l1\n}",
    "rank 1 {\nl1: recv 100b from 0 tag 0\n}",
    "rank 2 {\nl1: calc 0\n}\n",
  ]);
});

test("GOAL counts picoseconds where a byte takes less than a nanosecond", () => {
  expect(textOf(goalLines(stepsOf(oneMessage), PRESETS.cluster, () => 2))).toMatch(
    /picoseconds[^]*-L 200000 -o 350000 -g 0 -G 97 /,
  );
});

test("in a replay, a second send waits for what is left of the first, and one to oneself only takes time", () => {
  const files = replay((chunk) => {
    chunk.send(0, 1, 100, 0, 0);
    chunk.compute(0, 40);
    chunk.send(0, 2, 8, 0, 0);
    chunk.send(1, 1, 8, 0, 0);
  });
  expect(files["rank0.txt"]).toMatch(
    /^0 init\n0 send 1 0 100 6\n0 compute 40\n0 sleep 0\.0000(6|59999)\d*\n0 send 2 0 8 6\n0 finalize\n$/,
  );
  expect(files["rank1.txt"]).toBe("1 init\n1 sleep 0.000003\n1 finalize\n");
  expect(files["index.txt"]).toBe("rank0.txt\nrank1.txt\nrank2.txt\n");
});

test("a mesh becomes the corner of a larger torus", () => {
  const platform = replay(oneMessage, { kind: "mesh", sides: [3, 2] }, [0, 5])["platform.xml"];
  expect(platform).toContain('topo_parameters="5,3"');
  // Node (2, 1) is number 2 + 1 × 5.
  expect(platform).toMatch(/src="host1-zone".*gw_dst="node7"/);
});

test("only routes that go half way round a torus are spelled out", () => {
  const ring: TopologyShape = { kind: "torus", sides: [4] };
  expect(replay(oneMessage, ring, [0, 1])["platform.xml"]).not.toContain("bypass");
  expect(replay(oneMessage, ring, [0, 2])["platform.xml"]).toMatch(/0_to_1_UP.*1_to_2_UP|3_to_0_DOWN.*2_to_3_DOWN/);
});

test("a message that SimGrid's options cannot describe is refused", () => {
  expect(() => replay((chunk) => chunk.send(0, 1, 2 ** 31, 0, 0))).toThrow(/2 GiB/);
});

test("a picture draws to scale, and a user's words stay text", () => {
  const svg = textOf(svgLines(recording()));
  // 115 µs take 1,100 pixels, so 10 µs take 95.65.
  expect(svg).toMatch(new RegExp(`fill="${COLOURS.compute}" d="M0 [\\d.]+h95.65v`));
  expect(svg).toContain('<line x1="95.65" y1="14" x2="1100" y2="42"/>');
  expect(svg).toContain('<title>=1+1,"&#60;b&#62;&#38;  </title>');
});

test("a picture's size follows its pixels, not its events", () => {
  const svg = textOf(svgLines(recording(manyMessages)));
  expect(svg.length).toBeLessThan(300_000);
  expect(svg).toContain("arrows are a sample");
});

test("a picture has the page's colours", () => {
  const tokens = readFileSync(new URL("../../ui/theme/tokens.css", import.meta.url), "utf8");
  for (const [name, colour] of Object.entries(COLOURS)) expect(tokens).toContain(`--${name}: ${colour};`);
});
