import { peakTime } from "../collectives/alltoall/peak.ts";
import { applicable, candidatesOf, planOf } from "../collectives/plan.ts";
import { product } from "../machine/topology.ts";
import { Bench } from "./collective-bench.ts";
import type { CollectiveConfiguration } from "./collective-scenario.ts";
import { refuse } from "./failure.ts";
import type { Work } from "./work.ts";

export interface PeakRequest {
  readonly configuration: CollectiveConfiguration;
  readonly against: "shape" | "bytes";
}

export interface PeakPoint {
  readonly sides: readonly number[];
  readonly bytes: number;
}

/** The all-to-all strategies' shares of peak, one for each point. */
export interface Peaks {
  readonly against: PeakRequest["against"];
  readonly kind: "torus" | "mesh";
  readonly points: readonly PeakPoint[];
  readonly curves: readonly { readonly name: string; readonly shares: number[]; readonly modelShares: number[] }[];
}

/** A survey simulates every point, so it keeps to small networks and a few packets a pair. */
const MOST_NODES = 256;

/** About as many nodes each, from even to long. */
const SOLIDS = [
  [6, 6, 6],
  [10, 5, 5],
  [16, 4, 4],
  [28, 3, 3],
];
const PLANES = [
  [12, 12],
  [16, 9],
  [24, 6],
  [36, 4],
];

/** The sides, all halved until the network is small enough. */
function scaledDown(sides: readonly number[]): number[] {
  let scaled = [...sides];
  while (product(scaled) > MOST_NODES) scaled = scaled.map((side) => Math.ceil(side / 2));
  return scaled;
}

function pointsOf(
  against: PeakRequest["against"],
  sides: readonly number[],
  { machine }: Bench["problem"],
): PeakPoint[] {
  const filling = (packets: number): number =>
    Math.max(8, Math.min(2 ** 30, packets * machine.packetPayload - machine.messageHeader));
  if (against === "bytes") {
    const sizes = new Set([...[8, 32, 96].filter((bytes) => bytes < filling(1)), ...[1, 2, 4].map(filling)]);
    return [...sizes].map((bytes) => ({ sides: scaledDown(sides), bytes }));
  }
  const shapes = sides.filter((side) => side > 1).length > 2 ? SOLIDS : PLANES;
  return shapes.map((each) => ({ sides: each, bytes: filling(4) }));
}

/** Against size the shape is the configuration's, or a smaller one of its proportions. */
export function* surveyPeaks(request: PeakRequest): Work<Peaks> {
  const { configuration, against } = request;
  const own = new Bench(configuration).problem;
  const { shape } = own.topology;
  if (shape.kind !== "torus" && shape.kind !== "mesh") refuse("option", "Only a torus or mesh has a peak.");
  const points = pointsOf(against, shape.sides, own);
  const strategies = applicable("alltoall", own).filter(({ forPackets }) => forPackets);
  const curves = strategies.map(({ name }): Peaks["curves"][number] => ({ name, shares: [], modelShares: [] }));
  for (const [step, { sides, bytes }] of points.entries()) {
    const topology = `${shape.kind}:${sides.join("x")}`;
    const bench = new Bench({ ...configuration, topology, bytes, procs: null, grid: null, root: 0 });
    const peak = peakTime(bench.problem) ?? NaN;
    for (const [index, strategy] of strategies.entries()) {
      const plan = planOf("alltoall", strategy, bench.problem, candidatesOf(strategy, bench.problem)[0].numbers);
      const work = bench.time(plan);
      let next = work.next();
      for (; !next.done; next = work.next())
        yield { ...next.value, fraction: (step + index / strategies.length) / points.length };
      curves[index].shares.push(peak / next.value);
      curves[index].modelShares.push(peak / plan.modelTime);
    }
  }
  return { against, kind: shape.kind, points, curves };
}
