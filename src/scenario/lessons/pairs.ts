import type { SourceFile } from "../../ir/diagnostic.ts";
import { collectiveScenarioOf, type CollectiveConfiguration } from "../collective-scenario.ts";
import { exampleFiles } from "../examples.ts";
import type { StepInput } from "../lesson.ts";
import { scenarioOf, type Configuration } from "../program-scenario.ts";
import { withOwn } from "../sides.ts";

/** A side's title, and what it has of its own. */
type Side<Options> = readonly [title: string, own: Partial<Options>];

type Pair = Pick<StepInput, "scenario" | "titles">;

/** Lessons name their passes, so that what they show does not depend on which ones the cost model declines. */
export const MESSAGE_PASSES = ["vectorize", "coalesce", "aggregate"];

export const withCollectives = { passes: [...MESSAGE_PASSES, "collectives"] };

export function sized(n: number): Pick<Configuration, "defines"> {
  return { defines: [{ name: "n", value: String(n) }] };
}

/** Two runs of a file, or of the example with that name. The page's controls change the right side, so what is its own is stored as shared. */
export function programs(
  source: string | SourceFile,
  common: Partial<Configuration>,
  [before, left]: Side<Configuration>,
  [after, right]: Side<Configuration>,
): Pair {
  const base = {
    files: typeof source === "string" ? exampleFiles(source) : [source],
    passes: MESSAGE_PASSES,
    ...common,
  };
  const scenario = scenarioOf({ ...base, ...right });
  return { titles: { before, after }, scenario: withOwn(scenario, "before", scenarioOf({ ...base, ...left }).shared) };
}

export function collectives(
  common: Partial<CollectiveConfiguration>,
  [before, left]: Side<CollectiveConfiguration>,
  [after, right]: Side<CollectiveConfiguration>,
): Pair {
  const scenario = collectiveScenarioOf({ ...common, ...right });
  return {
    titles: { before, after },
    scenario: withOwn(scenario, "before", collectiveScenarioOf({ ...common, ...left }).shared),
  };
}
