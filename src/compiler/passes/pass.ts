import type { Span } from "../../ir/diagnostic.ts";
import type { Program } from "../../ir/program.ts";
import type { Remark } from "../../ir/remark.ts";
import type { Router } from "../../ir/routing.ts";
import type { Spmd } from "../../ir/spmd.ts";
import type { Analyses } from "../analysis/analyses.ts";
import type { Commitments } from "../partition/partition.ts";

/** A change that a pass could make, and that may or may not pay. */
export interface Offer {
  readonly span: Span;
  /** As the subject of a sentence: "Pipelining this loop". */
  readonly change: string;
  /** By what factor it must speed up the run to be made. Without one, it is made unless it slows the run. */
  readonly leastGain?: number;
}

/** For a change that makes the per-rank code harder to read. */
export const CLEAR_GAIN = 1.02;
/** For a change that reorders arithmetic, and so alters the last bits of results. */
export const LARGE_GAIN = 1.1;

export interface Context extends Analyses {
  /** Absent while alternatives are being weighed. */
  readonly remark?: (remark: Omit<Remark, "pass">) => void;
  /** Whether to make the change. */
  readonly takes: (offer: Offer) => boolean;
  /** The strip size for a loop of so many trips. */
  readonly strip: (trips: number) => number;
  readonly router: Router;
  /** The baseline translation of a changed program, with the same reductions and any that are added. */
  readonly repartition: (program: Program, added?: Partial<Commitments>) => Spmd;
}

/** Returns the Spmd itself if it changes nothing. */
export type Pass = (spmd: Spmd, context: Context) => Spmd;
