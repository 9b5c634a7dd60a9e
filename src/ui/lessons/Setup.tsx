import type { ReactNode } from "react";
import type { CollectiveConfiguration } from "../../scenario/collective-scenario.ts";
import type { Measured, Measurements } from "../../scenario/lesson-figures.ts";
import type { Step } from "../../scenario/lesson.ts";
import type { Configuration } from "../../scenario/program-scenario.ts";
import { formatBytes, formatCount } from "../../scenario/quantities.ts";
import { describeTopology, machineOf } from "../../scenario/resolve-setting.ts";
import { configurationOf, SIDES } from "../../scenario/sides.ts";
import { describeParameters } from "./parameter-text.ts";

type Options = Configuration | CollectiveConfiguration;

const MODELS = { ideal: ", no contention", links: "", packets: ", packet by packet" };

/** What goes into a run, in words. An empty entry is left to the program or the machine. */
function factsOf(options: Options, run?: Measured): Record<string, string> {
  const setting = {
    Machine: machineOf(options).name,
    Parameters: describeParameters(options),
    Network: `${run ? describeTopology(run.trace.topology) : "…"}${MODELS[options.network]}`,
    Placement: options.placement,
    Ranks: run ? formatCount(run.trace.ranks) : "…",
  };
  if ("operation" in options) {
    return { Operation: options.operation, Algorithm: options.algorithm, Size: formatBytes(options.bytes), ...setting };
  }
  const { defines, layouts, passes, strip } = options;
  return {
    ...setting,
    Sizes: defines.map(({ name, value }) => `${name} = ${value}`).join(", "),
    Layouts: layouts.join(", "),
    Optimizations: passes === "all" ? passes : passes.join(", ") || "none",
    Strip: strip ? formatCount(strip) : "",
  };
}

/** What the two sides share, and how they differ. */
export function Setup({ step, runs }: { readonly step: Step; readonly runs?: Measurements }): ReactNode {
  const [before, after] = SIDES.map((side) => factsOf(configurationOf<Options>(step.scenario, side), runs?.[side]));
  const names = Object.keys(after);
  const differing = names.filter((name) => before[name] !== after[name]);
  const usual = (name: string): boolean => !after[name] || (name === "Placement" && after[name] === "binary");
  return (
    <div className="setup-facts">
      <dl>
        {names
          .filter((name) => !differing.includes(name) && !usual(name))
          .map((name) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{after[name]}</dd>
            </div>
          ))}
      </dl>
      <div className="setup-sides">
        {[before, after].map((facts, index) => (
          <div key={index}>
            <h3>{step.titles[SIDES[index]]}</h3>
            <dl>
              {differing.map((name) => (
                <div key={name}>
                  <dt>{name}</dt>
                  <dd>{facts[name] || "default"}</dd>
                </div>
              ))}
            </dl>
          </div>
        ))}
      </div>
    </div>
  );
}
