import { useMemo } from "react";
import { useShallow } from "zustand/react/shallow";
import { useRuns } from "./program-runs.ts";
import { tintsOf, type Tints } from "./references.ts";

/** The colours of the references in the runs on show. */
export function useTints(): Tints {
  const runs = useRuns(useShallow(({ before, after }) => [before, after].flatMap(({ shown }) => shown?.result ?? [])));
  return useMemo(() => tintsOf(runs), [runs]);
}
