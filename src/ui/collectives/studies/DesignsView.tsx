import { useMemo, type ReactNode } from "react";
import type { StudyScenario } from "../../../scenario/collective-scenario.ts";
import type { StudyRow, StudyVerification } from "../../../scenario/collective-studies.ts";
import { formatSeconds } from "../../../scenario/quantities.ts";
import { configurationOf, SIDES, type SideName } from "../../../scenario/sides.ts";
import { MachineBar } from "../../machine/MachineBar.tsx";
import type { Side } from "../../playback/side.ts";
import { createRuns } from "../../runs/create-runs.ts";
import { show } from "../../session/session-store.ts";
import { Awaiting } from "../Awaiting.tsx";
import { ranksIn, withStudy } from "../changes.ts";
import { Costs, type Cost } from "../Costs.tsx";
import { Duel } from "../Duel.tsx";
import { RUNNERS, useQuery } from "../queries.ts";
import { sideColour } from "../sides.ts";
import { shownOf } from "../use-side.tsx";
import { Verdict } from "../Verdict.tsx";
import { Workspace } from "../Workspace.tsx";
import { Ranking } from "./Ranking.tsx";
import { StudyBar } from "./StudyBar.tsx";

const { useRuns, useScenario } = createRuns("traceStudy", "verifyDesign");

/** Unless told otherwise, the slowest design that was simulated runs on the left and the fastest on the right. */
function designsOf(scenario: StudyScenario, rows: readonly StudyRow[]): Record<SideName, string> {
  const slowest = rows.findLast(({ simulated }) => simulated) ?? rows[0];
  return {
    before: scenario.before.design ?? (Object.keys(scenario.before).length > 0 ? rows[0] : slowest).name,
    after: configurationOf(scenario, "after").design ?? rows[0].name,
  };
}

/** Runs the two designs for as long as it is mounted. */
function Watch({ scenario, before, after }: { readonly scenario: StudyScenario } & Record<SideName, string>): null {
  useScenario(
    useMemo(
      () => ({
        ...scenario,
        before: { ...scenario.before, design: before },
        after: { ...scenario.after, design: after },
      }),
      [scenario, before, after],
    ),
  );
  return null;
}

function describeCheck({ verified, largestError }: StudyVerification): string {
  return `The result is ${verified ? "correct" : "wrong"}. Its largest relative error is ${largestError.toExponential(0)}.`;
}

/** The matrix product or the FFT: every design ranked, and two of them running. */
export function DesignsView({ scenario }: { readonly scenario: StudyScenario }): ReactNode {
  const configuration = configurationOf(scenario, "after");
  const { job, shown } = useQuery(RUNNERS.survey, "runStudy", { ...configuration, design: null });
  const rows = shown?.result ?? [];
  const watched = shown && designsOf(scenario, rows);
  const stored = useRuns();
  // The runs wait for the ranking, and share its fate.
  const waiting = (side: SideName) => ({ timing: job, shown: shown && stored[side].shown });
  const runs = job.kind === "done" ? stored : { before: waiting("before"), after: waiting("after") };

  function watch(side: SideName, design: string): void {
    show({ ...scenario, [side]: { ...scenario[side], design } });
  }

  const costs = SIDES.flatMap((side): Cost[] => {
    const run = shownOf(runs[side])?.result;
    const row = rows.find(({ name }) => name === run?.name);
    if (!run || !row) return [];
    const figures = { model: formatSeconds(row.model.value), simulated: formatSeconds(run.trace.time) };
    return [{ name: row.name, colour: sideColour(side), formula: row.model, figures, trace: run.trace }];
  });

  function dress(side: SideName, { header }: Side): Partial<Side> {
    const name = shownOf(runs[side])?.result.name;
    const place = rows.findIndex((row) => row.name === name);
    const choices = Object.entries(rows[place]?.choices ?? {});
    return {
      heading: (
        <span className="contender">
          <i style={{ background: sideColour(side) }} />
          {place < 0 ? "Design" : place === 0 ? "Fastest" : `No. ${place + 1}`}
          {place >= 0 && <span className="muted">of {rows.length}</span>}
        </span>
      ),
      header: (
        <>
          {header}
          <p className="hint side-summary">
            {choices.map(([choice, value]) => (
              <b key={choice} title={choice}>
                {choice === "in place" ? `${value} in place` : value}
              </b>
            ))}
          </p>
        </>
      ),
    };
  }

  return (
    <Workspace
      survey={
        <section className="card" aria-label="Every design">
          <StudyBar scenario={scenario} />
          <Awaiting job={job}>{watched && <Ranking rows={rows} watched={watched} onWatch={watch} />}</Awaiting>
        </section>
      }
      details={<Costs costs={costs} current={SIDES.every((side) => runs[side].timing.kind !== "running")} />}
      stage={
        <section className="card" aria-label="Simulation">
          <MachineBar
            setting={configuration}
            ranks={ranksIn(configuration)}
            placed
            onChange={(setting) => show(withStudy(scenario, setting))}
          >
            <Verdict
              runs={runs}
              method="Each side computes on random numbers, with the messages drawn here, and is compared with the serial result."
              describe={describeCheck}
            />
          </MachineBar>
          {watched && job.kind === "done" && <Watch scenario={scenario} {...watched} />}
          <Duel runs={runs} dress={dress} />
        </section>
      }
    />
  );
}
