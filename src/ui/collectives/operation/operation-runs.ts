import { createRuns } from "../../runs/create-runs.ts";

export const { useRuns, useScenario } = createRuns("runCollective", "verifyCollective");
