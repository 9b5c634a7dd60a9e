import { useMemo, type ReactNode } from "react";
import type { CollectiveConfiguration, CollectiveScenario } from "../../../scenario/collective-scenario.ts";
import { configurationOf, SIDES, withChange, type SideName } from "../../../scenario/sides.ts";
import { MachineBar } from "../../machine/MachineBar.tsx";
import type { Side } from "../../playback/side.ts";
import { show } from "../../session/session-store.ts";
import { ranksIn, withCall, withSideChange } from "../changes.ts";
import { Costs } from "../Costs.tsx";
import { Duel } from "../Duel.tsx";
import { HoldingsView } from "../holdings/HoldingsView.tsx";
import { RUNNERS, useQuery } from "../queries.ts";
import { sideColour } from "../sides.ts";
import { shownOf } from "../use-side.tsx";
import { Verdict } from "../Verdict.tsx";
import { Workspace } from "../Workspace.tsx";
import { AlgorithmPicker } from "./AlgorithmPicker.tsx";
import { CallBar } from "./CallBar.tsx";
import { costsOf, type NamedRun } from "./costs.ts";
import { distinctionsOf } from "./naming.ts";
import { useRuns, useScenario } from "./operation-runs.ts";
import { Survey } from "./Survey.tsx";

export function OperationView({ scenario }: { readonly scenario: CollectiveScenario }): ReactNode {
  // The chart's axes are no reason to run again.
  useScenario(
    useMemo(() => withChange(scenario, { against: "bytes", relative: false, peakAgainst: null }), [scenario]),
  );
  const runs = useRuns();
  const configuration = configurationOf(scenario, "after");
  const ranks = ranksIn(configuration);
  const catalogue = useQuery(RUNNERS.lookUp, "listAlgorithms", configuration).shown?.result;
  const onChange = (change: Partial<CollectiveConfiguration>): void => show(withCall(scenario, change));
  const distinctions = (side: SideName): string[] =>
    distinctionsOf(configurationOf(scenario, side), configurationOf(scenario, side === "after" ? "before" : "after"));

  const named = SIDES.flatMap((side): NamedRun[] => {
    const run = shownOf(runs[side])?.result;
    return run ? [{ name: [run.algorithm, ...distinctions(side)].join(", "), colour: sideColour(side), run }] : [];
  });

  function dress(side: SideName, { header, steps }: Side): Partial<Side> {
    const own = configurationOf(scenario, side);
    const shown = shownOf(runs[side]);
    const run = shown?.result;
    const gridless = run && !(run.hasHoldings && run.trace.detailUntil >= run.trace.time);
    const chosen = run && shown.configuration.algorithm !== run.algorithm ? [run.algorithm] : [];
    return {
      heading: (
        <AlgorithmPicker
          side={side}
          configuration={own}
          algorithms={catalogue?.algorithms ?? []}
          onChange={(change) => show(withSideChange(scenario, side, change))}
        />
      ),
      header: (
        <>
          {header}
          <p className="hint side-summary" title={run?.summary}>
            {[...chosen, ...distinctions(side)].map((text) => (
              <b key={text}>{text}</b>
            ))}
            {gridless && !run.trace.load && <b title="Try fewer ranks or packets">too many blocks to draw</b>}
            {run?.summary}
          </p>
        </>
      ),
      subject: run && { kind: "collective", configuration: { ...shown.configuration, algorithm: run.algorithm } },
      companion: shown && steps && !gridless && <HoldingsView side={side} {...shown} steps={steps} />,
    };
  }

  return (
    <Workspace
      survey={
        <section className="card" aria-label="Every algorithm">
          <CallBar {...{ scenario, ranks, catalogue, onChange }} />
          <Survey {...{ scenario, ranks, onChange }} />
        </section>
      }
      details={<Costs costs={costsOf(named)} current={SIDES.every((side) => runs[side].timing.kind !== "running")} />}
      stage={
        <section className="card" aria-label="Simulation">
          <MachineBar setting={configuration} ranks={ranks} onChange={onChange}>
            <Verdict
              runs={runs}
              method="Each side’s sends and receives are run again on data, and every rank’s result is checked."
              describe={({ failure }) => failure ?? "Every rank ends with the right data."}
            />
          </MachineBar>
          <Duel runs={runs} dress={dress} />
        </section>
      }
    />
  );
}
