import { aggregate } from "./aggregate.ts";
import { coalesce } from "./coalesce.ts";
import { collectives } from "./collectives.ts";
import { moveWork } from "./move-work.ts";
import type { PassName } from "./names.ts";
import { interiorFirst, sendEarly } from "./overlap.ts";
import type { Pass } from "./pass.ts";
import { expandRecurrences, pipeline, separateSweeps } from "./pipeline.ts";
import { redistribute } from "./redistribute.ts";
import { scan } from "./scan.ts";
import { vectorize, vectorizeRemaps } from "./vectorize.ts";

/**
 * In the order in which they run, each under the optimization that switches it. Those that reorder arithmetic come
 * first, then those that restructure loops and partition again, and then those that move and merge messages.
 */
export const STEPS: readonly { readonly pass?: PassName; readonly run: Pass }[] = [
  { pass: "collectives", run: scan },
  { pass: "collectives", run: moveWork },
  { pass: "redistribute", run: redistribute },
  { pass: "pipeline", run: expandRecurrences },
  { pass: "pipeline", run: separateSweeps },
  { run: vectorizeRemaps },
  { pass: "vectorize", run: vectorize },
  { pass: "pipeline", run: pipeline },
  { pass: "coalesce", run: coalesce },
  { pass: "collectives", run: collectives },
  { pass: "aggregate", run: aggregate },
  { pass: "overlap", run: sendEarly },
  { pass: "overlap", run: interiorFirst },
];
