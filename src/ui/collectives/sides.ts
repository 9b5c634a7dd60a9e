import type { SideName } from "../../scenario/sides.ts";
import { seriesColour } from "../theme/palette.ts";

export const SIDE_TITLES = { before: "Left", after: "Right" } as const;

/** A side's messages, curve, bars and partial sums all have its ink. */
export const SIDE_SERIES = { before: 0, after: 1 } as const;

export const sideColour = (side: SideName): string => seriesColour(SIDE_SERIES[side]);
