import { aggregate } from "./aggregate.ts";
import { coalesce } from "./coalesce.ts";
import type { Pass } from "./pass.ts";
import { vectorize } from "./vectorize.ts";

/** In the order in which they run. `idle` is the remark of a pass that found nothing to do. */
export const PASSES = [
  {
    name: "vectorize",
    summary: "Hoists element messages out of loops and sends whole sections",
    idle: "No loop reads an element of another rank.",
    run: vectorize,
  },
  {
    name: "coalesce",
    summary: "Sends once what several references need of the same data",
    idle: "No two references fetch from one array at the same point.",
    run: coalesce,
  },
  {
    name: "aggregate",
    summary: "Packs messages with the same sender and receiver into one",
    idle: "No point has two exchanges left to pack together.",
    run: aggregate,
  },
] as const satisfies readonly { name: string; summary: string; idle: string; run: Pass }[];

export type PassName = (typeof PASSES)[number]["name"];
