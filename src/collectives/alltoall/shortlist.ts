import type { Problem } from "../problem.ts";
import { directAdaptive, twoPhase } from "./direct.ts";
import { virtualMesh } from "./virtual-mesh.ts";

/**
 * Kumar et al.'s choice, for packet networks too large to try everything. Direct routing suits a torus with equal
 * sides, where no dimension's buffers fill with packets that wait for another. Short messages are combined.
 */
export function shortlist({ inPackets, topology: { shape } }: Problem): string[] | undefined {
  if (!inPackets || (shape.kind !== "torus" && shape.kind !== "mesh")) return undefined;
  const even = new Set(shape.sides.filter((side) => side > 1)).size === 1;
  return [(even ? directAdaptive : twoPhase).name, virtualMesh.name];
}
