import { create } from "zustand";
import type { Trace } from "../../simulator/trace.ts";
import type { Angles, Cut } from "./block.ts";

export type Measure = "fill" | "use";

/** How both sides show a run on the packet network. */
export interface LoadView {
  /** Undefined until someone chooses. */
  readonly subject?: "buffers" | "messages";
  readonly measure: Measure;
  readonly angles: Angles;
  readonly cut?: Cut;
}

export const useLoadView = create<LoadView>(() => ({ measure: "fill", angles: { turn: -0.55, tilt: 0.5 } }));

/** On fewer ranks single messages can still be followed. */
const MANY_RANKS = 64;

export function useShowsLoad(trace: Trace | undefined): boolean {
  const subject = useLoadView((view) => view.subject);
  return trace?.load !== undefined && (subject ? subject === "buffers" : trace.ranks >= MANY_RANKS);
}
