import fc from "fast-check";
import { expect, test } from "vitest";
import { machineFrom, fitPingPong } from "../scenario/ping-pong.ts";
import { machineFromJson } from "./machine-file.ts";
import { messageTime } from "./message-cost.ts";
import { fitProtocols } from "./ping-pong-fit.ts";
import { readPingPong } from "./ping-pong-table.ts";
import { seededRandom } from "./random.ts";

const SIZES = [0, ...Array.from({ length: 23 }, (_, power) => 2 ** power)];
const twoProtocols = (bytes: number) => (bytes > 4096 ? 5 + bytes * 1e-4 : 1.5 + bytes * 3e-4);
const columns = (microseconds: (bytes: number) => number) =>
  SIZES.map((bytes) => `${bytes} ${microseconds(bytes)}`).join("\n");
const fit = (text: string) => fitProtocols(readPingPong(text));

const OSU = `$ mpirun -np 2 osu_latency

# OSU MPI Latency Test v7.5
# Datatype: MPI_CHAR.
# Size       Avg Latency(us)        Validation
1                       1.50              Pass
1024                    2.25              Pass
1048576              1200.50              Pass
$`;

const IMB = `# Minimum message length in bytes:   0
# Benchmarking PingPong
# #processes = 2
#---------------------------------------------------
       #bytes #repetitions      t[usec]   Mbytes/sec
            1         1000         1.50         0.67
         1024         1000         2.25       455.11
      1048576           40      1200.50       873.45

# Benchmarking PingPing
       #bytes #repetitions      t[usec]   Mbytes/sec
            1         1000         9.00         0.11
# All processes entering MPI_Finalize`;

test.each([
  ["OSU's output", OSU],
  [
    "OSU's, with the heading above the type",
    "# OSU MPI Latency Test v7.1\n# Size  Latency (us)\n# Datatype: MPI_CHAR.\n1 1.5\n1024 2.25\n1048576 1200.5",
  ],
  ["IMB's output, past other benchmarks", IMB],
  ["Windows line ends and no-break spaces", OSU.replaceAll("\n", "\r\n").replaceAll(" ", "\u00a0")],
  ["two bare columns", "1 1.5\n1024 2.25\n1048576 1200.5"],
  ["commas, quotes and grouped digits", 'bytes,time (µs)\n1, 1.5\n"1,024",2.25\n"1,048,576","1,200.50"\n'],
  ["semicolons and decimal commas", "1;1,5\n1.024;2,25\n1.048.576;1.200,5"],
  ["spaces and decimal commas", "1 1,5\n1024 2,25\n1048576 1200,5"],
  ["a Markdown table", "| Size | Latency (us) |\n|---|---|\n| 1 | 1.5 |\n| 1K | 2.25 |\n| 1 MiB | 1200.5 |"],
  ["seconds, with the columns swapped", "time_s\tbytes\n1.5e-6\t1\n2.25E-06\t1024\n0.0012005\t1048576"],
  ["round trips", "size round trip in ms\n1 0.003\n1024 0.0045\n1048576 2.401"],
  ["repeats, in any order", "1024 2.25\n1 9\n1048576 1200.5\n1 1.5\n1 1.4"],
])("the same points are read from %s", (_, text) => {
  expect(readPingPong(text).points).toEqual([
    { bytes: 1, seconds: expect.closeTo(1.5e-6, 12) },
    { bytes: 1024, seconds: expect.closeTo(2.25e-6, 12) },
    { bytes: 1048576, seconds: expect.closeTo(1200.5e-6, 12) },
  ]);
});

test.each([
  ["", /^Line 1: there is no table/],
  ["\ncommand not found", /^Line 2: there is no table/],
  ["1 1.5\n2 nan\n4 2", /^Line 2: "nan" is not a time/],
  ["1 1.5\n2 -1\n4 2", /^Line 2: "-1" is not a time/],
  ["1 1.5\n2 0\n4 2", /^Line 2: no message takes 0 microseconds/],
  ["l 1.5\n2 1\n4 2", /^Line 1: "l" is not a whole number/],
  ["1 1.5\n2.5 1\n4 2", /^Line 2: "2.5" is not a whole number/],
  ["1 1.5\nlost a packet here\n4 2", /^Line 2: .* should have 2 columns/],
  ["1 1.5\n2 1.6\n4", /^Line 3: .* should have 2 columns/],
  ["1;1,500\n2;1,600\n4;1,700", /^Line 1: "1,500" is not a time/],
  ["1 1000 1.5\n2 1000 1.6", /^Line 1: there are 3 columns/],
  ["1 1.5e-6\n2 1.6e-6\n4 2e-6", /^Line 1: .* name it in a heading/],
  ["size_kb time_us\n1 2", /^Line 1: give the sizes in bytes/],
  ["\n# OSU MPI Bandwidth Test v7.5\n# Size  Bandwidth (MB/s)\n1 2", /^Line 2: .* is not a ping-pong/],
  ["# OSU MPI Allreduce Latency Test v7.5\n1 2", /^Line 1: .* is not a ping-pong/],
  ["# Size  Bandwidth (MB/s)\n1 2\n2 4\n4 8", /^Line 1: .* bandwidths but no times/],
  [`${OSU}\n${OSU}`, /^Line 12: a second ping-pong/],
  ["bytes us\n1 2\nbytes ms\n1 2", /^Line 3: a second table/],
  ["1 1.5\n2 1.6", /^Lines 1 to 2: .* not 2/],
  ["1 1.5\n2 1.5\n4 1.4", /^Lines 1 to 3: the times hardly grow/],
])("%j is refused at its line", (text, message) => {
  expect(() => fit(text)).toThrow(message);
});

test("exact times give back their two protocols", () => {
  expect(fit(columns(twoProtocols))).toEqual({
    latency: expect.closeTo(1.5e-6, 12),
    shortBeta: expect.closeTo(3e-10, 16),
    shortLimit: 4096,
    handshake: expect.closeTo(3.5e-6, 12),
    beta: expect.closeTo(1e-10, 16),
  });
});

test("noise neither invents a switch nor moves one", () => {
  const random = seededRandom(1);
  const noise = () => 1 + 0.06 * (random() - 0.5);
  for (let trial = 0; trial < 20; trial++) {
    expect(fit(columns((bytes) => (2 + bytes * 1e-4) * noise())).shortLimit).toBe(0);
    expect(fit(columns((bytes) => twoProtocols(bytes) * noise())).shortLimit).toBe(4096);
  }
});

test("the fitted machine takes the measured times, at any distance", () => {
  const machine = machineFromJson(machineFrom(fitPingPong(columns(twoProtocols)), "Ours"));
  for (const bytes of SIZES) expect((messageTime(machine, bytes, 4) * 1e6) / twoProtocols(bytes)).toBeCloseTo(1, 4);
});

test("any times give a valid machine or a refusal that names lines", () => {
  const rows = fc.array(fc.tuple(fc.nat(2 ** 30), fc.double({ min: 0.01, max: 1e7, noNaN: true })), { maxLength: 12 });
  const property = fc.property(rows, (points) => {
    try {
      machineFromJson(machineFrom(fitPingPong(points.map((point) => point.join(" ")).join("\n")), ""));
      return true;
    } catch (error) {
      return (error as Error).message.startsWith("Line");
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
