import type { Topology } from "../../machine/topology.ts";
import type { Load } from "../../simulator/trace.ts";
import type { Measure } from "./load-store.ts";

/** The links of one axis, dimension of a cube or level of a tree: their mean share, frame by frame. */
export interface Dimension extends Record<Measure, Float32Array> {
  readonly name: string;
  readonly detail: string;
}

export function axisName(axis: number): string {
  return "XYZ"[axis] ?? `${axis + 1}`;
}

function labelsOf({ shape }: Topology): Pick<Dimension, "name" | "detail">[] {
  if (shape.kind === "hypercube")
    return Array.from({ length: shape.dimensions }, (_, bit) => ({ name: `Bit ${bit}`, detail: "" }));
  if (shape.kind === "fat-tree") return shape.children.map((_, level) => ({ name: `Level ${level + 1}`, detail: "" }));
  return shape.sides.flatMap((side, axis) => (side > 1 ? { name: axisName(axis), detail: `${side} long` } : []));
}

export function dimensionsOf(topology: Topology, load: Load): Dimension[] {
  const { linkDimension } = topology;
  const { frames } = load;
  const dimensions = labelsOf(topology).map((label) => ({
    ...label,
    use: new Float32Array(frames),
    fill: new Float32Array(frames),
  }));
  const counts = new Float64Array(dimensions.length);
  for (const dimension of linkDimension) counts[dimension]++;
  for (const measure of ["use", "fill"] as const) {
    const cells = load[measure];
    for (let frame = 0, cell = 0; frame < frames; frame++) {
      const sums = new Float64Array(dimensions.length);
      for (let link = 0; link < linkDimension.length; link++) sums[linkDimension[link]] += cells[cell++];
      sums.forEach((sum, dimension) => (dimensions[dimension][measure][frame] = sum / 255 / counts[dimension]));
    }
  }
  return dimensions;
}

/** Undefined once the run is over. */
export function frameAt({ frames, interval }: Load, time: number, now: number): number | undefined {
  return now < time ? Math.min(frames - 1, Math.floor(now / interval)) : undefined;
}
