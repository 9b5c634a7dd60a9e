import { needsOf } from "../../ir/spmd.ts";
import { escapes } from "../../ir/statement.ts";
import { merge } from "./merge.ts";
import type { Pass } from "./pass.ts";

/** Sends the union of what several references need of one array, so that no element goes twice. */
export const coalesce: Pass = (spmd, context) =>
  merge(
    spmd,
    {
      change: "Coalescing",
      gain: "one array with no write between the reads, so what more than one of them needs is sent once.",
      alike: (a, b) => needsOf(a)[0].element.array === needsOf(b)[0].element.array,
      acrossNests: (earlier, later, stretch) =>
        later.measured &&
        !stretch.some(escapes) &&
        context.dependences.mayMeet(needsOf(earlier)[0], needsOf(later)[0], stretch),
      parts: (fetches) => [fetches.flatMap(needsOf)],
    },
    context,
  );
