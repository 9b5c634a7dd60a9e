import { only, type Operation } from "../operation.ts";
import { boundFormula } from "../symbols.ts";
import * as algorithms from "./algorithms.ts";

export const broadcast: Operation = {
  summary: "Every rank gets the root's vector.",
  rooted: true,
  startsWith: ({ root }, rank) => rank === root,
  endsWith: ({ root }) => only(root),
  lowerBound: (problem) => boundFormula("max(Sα, nβ/k)", problem),
  algorithms: Object.values(algorithms),
};
