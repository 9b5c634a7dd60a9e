import { explainGroups, groupFetches } from "./merge.ts";
import type { Pass } from "./pass.ts";

/** Packs everything that one rank sends another at one point into a single message. */
export const aggregate: Pass = (spmd, context) => {
  const groups = groupFetches(spmd.fetches, () => true, context);
  explainGroups(
    groups,
    "share a message wherever sender and receiver are the same: fewer start-ups, but a copy to pack.",
    context,
  );
  return {
    ...spmd,
    fetches: groups.map(({ fetches }) => ({ ...fetches[0], parts: fetches.flatMap(({ parts }) => parts) })),
  };
};
