import { needsOf, type Fetch } from "../../ir/spmd.ts";
import { explainGroups, groupFetches } from "./merge.ts";
import type { Pass } from "./pass.ts";

const sameArray = (a: Fetch, b: Fetch): boolean => needsOf(a)[0].element.array === needsOf(b)[0].element.array;

/** Sends the union of what several references need of one array, so that no element goes twice. */
export const coalesce: Pass = (spmd, context) => {
  const groups = groupFetches(spmd.fetches, sameArray, context);
  explainGroups(groups, "read one array with no write between them: what more than one needs is sent once.", context);
  return { ...spmd, fetches: groups.map(({ fetches }) => ({ ...fetches[0], parts: [fetches.flatMap(needsOf)] })) };
};
