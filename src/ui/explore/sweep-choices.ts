import { useMemo } from "react";
import { messageOf } from "../../scenario/failure.ts";
import type { Configuration } from "../../scenario/program-scenario.ts";
import { parseVariation, sweepPoints, type Growth, type SweepPoint, type Variation } from "../../scenario/sweep.ts";
import { useChoice, useText } from "../session/view-store.ts";

export const DIMENSIONS = [2, 1, 3];
export const USUAL_SWEEP = "procs=1..64";

export interface Sweep {
  readonly variations: readonly Variation[];
  readonly growth: Growth;
  readonly points: readonly SweepPoint[];
  /** Why there are no points. */
  readonly problem?: string;
}

/** The sweep that the view's choices describe, in the words of `haloscope sweep`. */
export function useSweep(configuration: Configuration): Sweep {
  const [vary, series, weak] = [useText("vary") || USUAL_SWEEP, useText("series"), useText("weak")];
  const [dimensions] = useChoice("dimensions", DIMENSIONS);
  return useMemo(() => {
    try {
      const variations = [vary, series].filter(Boolean).map(parseVariation);
      const isScaled = variations.some(({ name }) => name === "procs");
      const sizes = isScaled
        ? weak
            .replace(/\s*=\s*/g, "=")
            .split(/[\s,]+/)
            .filter(Boolean)
        : [];
      const growth = { sizes, dimensions };
      return { variations, growth, points: sweepPoints(configuration, variations, growth) };
    } catch (error) {
      return { variations: [], growth: { sizes: [], dimensions }, points: [], problem: messageOf(error) };
    }
  }, [configuration, vary, series, weak, dimensions]);
}
