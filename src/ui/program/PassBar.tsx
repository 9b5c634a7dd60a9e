import type { ReactNode } from "react";
import { describeDrift } from "../../scenario/figures.ts";
import { PASS_NAMES, PASSES, passesOn, withPasses } from "../../scenario/passes.ts";
import type { Configuration } from "../../scenario/program-scenario.ts";
import { Badge } from "../runs/Badge.tsx";
import { Gain } from "../runs/Gain.tsx";
import { change } from "../session/session-store.ts";
import { problemsOf, useRuns, type ProgramRun } from "./program-runs.ts";

const timeOf = ({ timing, shown }: ProgramRun): number | undefined =>
  timing.kind === "done" ? shown?.result.trace.time : undefined;

function verdictOf(run: ProgramRun): string {
  const [problem] = problemsOf(run);
  if (problem) return problem.message;
  const job = run.check ?? run.timing;
  if (job.kind === "done") return "Equal to the serial run, bit for bit.";
  return job.kind === "running" ? "Still running." : "Stopped before the end.";
}

const THRIFT =
  "Ticked, an optimization declines where the cost model says that it would not pay. Unticked, it applies wherever it is legal, even at a loss.";

export function PassBar({ configuration }: { readonly configuration: Configuration }): ReactNode {
  const { before, after } = useRuns();
  const on = passesOn(configuration);
  const forced = configuration.passes !== "all" && on.length > 0;
  const drift = after.check?.kind === "done" ? after.check.result.drift : undefined;

  function toggle(toggled: string): void {
    change(
      withPasses(
        PASS_NAMES.filter((name) => on.includes(name) !== (name === toggled)),
        forced,
      ),
    );
  }

  return (
    <div className="toolbar pass-bar">
      <div className="passes" role="group" aria-label="Optimizations">
        {PASSES.map(({ name, summary }) => (
          <label key={name} className="check" title={summary}>
            <input type="checkbox" checked={on.includes(name)} onChange={() => toggle(name)} />
            {name}
          </label>
        ))}
        <label className="check thrift" title={THRIFT}>
          <input
            type="checkbox"
            checked={!forced}
            disabled={on.length === 0}
            onChange={() => change(withPasses(on, !forced))}
          />
          only where they pay
        </label>
      </div>
      {before.shown && after.shown && <Gain before={timeOf(before)} after={timeOf(after)} />}
      <Badge sides={[before, after]}>
        <p className="muted">
          Each side is run again with real values. Every rank has a memory of its own, and learns of other data only
          from the messages drawn here.
        </p>
        <p>
          <strong>Before:</strong> {verdictOf(before)}
        </p>
        <p>
          <strong>After:</strong> {verdictOf(after)}
        </p>
        {drift && <p>{describeDrift(drift)} The serial run that is compared adds in the ranks’ order.</p>}
      </Badge>
    </div>
  );
}
