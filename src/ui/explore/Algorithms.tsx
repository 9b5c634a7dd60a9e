import { useMemo, type ReactNode } from "react";
import type { Configuration } from "../../scenario/program-scenario.ts";
import { formatCount } from "../../scenario/quantities.ts";
import type { UsedCollective } from "../../scenario/run-scenario.ts";
import { change } from "../session/session-store.ts";
import { resultOf, useTrials } from "./batches.ts";
import type { PanelProps } from "./panel-props.ts";
import { Trials } from "./Trials.tsx";

export function Algorithms({ configuration, run: { collectives } }: PanelProps): ReactNode {
  const unused = Object.entries(configuration.algorithms).filter(([name]) =>
    collectives.every(({ operation }) => operation !== name),
  );
  return (
    <>
      <div className="row lead">
        <p className="hint">
          {collectives.length > 0
            ? "The whole run under each algorithm. Click one to use it."
            : "This run makes no collective call: it has no such pattern, or the collectives pass is off or declined."}
          {unused.map(([operation, name]) => ` ${name} is asked for, but no ${operation} is made.`)}
        </p>
        {Object.keys(configuration.algorithms).length > 0 && (
          <button type="button" className="button" onClick={() => change({ algorithms: {} })}>
            Automatic
          </button>
        )}
      </div>
      {collectives.map((collective) => (
        <Choices key={collective.operation} {...{ collective, configuration }} />
      ))}
    </>
  );
}

function Choices({
  collective,
  configuration,
}: {
  collective: UsedCollective;
  configuration: Configuration;
}): ReactNode {
  const { operation, used, choices } = collective;
  const { algorithms } = configuration;
  const trials = useMemo(
    () => ["auto", ...choices].map((name) => ({ name, change: { algorithms: { ...algorithms, [operation]: name } } })),
    [algorithms, operation, choices],
  );
  const outcomes = useTrials(configuration, trials);
  const [asked] = (algorithms[operation] ?? "auto").split(":");
  const rows = trials.map(({ name, change: picked }, at) => ({
    name: name === "auto" && asked === name ? `auto: ${used.join(", ")}` : name,
    chosen: name === asked,
    onPick: () => change(picked),
    cells: [resultOf(outcomes[at]) && formatCount(resultOf(outcomes[at])!.messages)],
    outcome: outcomes[at],
  }));
  const refused = rows.filter(({ outcome, chosen }) => outcome?.kind === "refused" && !chosen);
  return (
    <>
      <Trials
        label={`Algorithms for ${operation}`}
        columns={[operation, "messages"]}
        trials={rows.filter((row) => !refused.includes(row))}
      />
      {refused.length > 0 && (
        <p className="hint lead">Cannot run here: {refused.map(({ name }) => name).join(", ")}.</p>
      )}
    </>
  );
}
