import { useMemo, type ReactNode } from "react";
import { describeEstimate, figuresOf, GUESSED } from "../../scenario/figures.ts";
import type { ProgramScenario } from "../../scenario/program-scenario.ts";
import type { Run } from "../../scenario/run-scenario.ts";
import type { SideName } from "../../scenario/sides.ts";
import { useTab } from "../details/tabs.ts";
import type { Target } from "../playback/picture.ts";
import type { Marks, Side } from "../playback/side.ts";
import { Stage } from "../playback/Stage.tsx";
import { Figures } from "../runs/Figures.tsx";
import { statusOf } from "../runs/status.ts";
import { criticalPathIn } from "./critical-paths.ts";
import { describeOwn, TITLES } from "./differences.ts";
import { focusOn, useFocus } from "./focus.ts";
import { useRuns } from "./program-runs.ts";
import { originsOf, payloadOf, seriesOf, spansOfOrigin, type Tints } from "./references.ts";
import { select, useSelection } from "./selection-store.ts";
import { SideMenu } from "./SideMenu.tsx";

interface Props {
  readonly scenario: ProgramScenario;
  readonly tints: Tints;
  readonly titles?: Readonly<Record<SideName, string>>;
}

function describe(run: Run, message: number): string {
  const origin = run.trace.messages.origin[message];
  const lines = [...new Set(spansOfOrigin(run, origin).map(({ line }) => line))];
  return `${payloadOf(run, message)}\nfor ${lines.length > 1 ? "lines" : "line"} ${lines.join(", ")}`;
}

function useMarks(name: SideName): Marks {
  const shown = useRuns((runs) => runs[name].shown);
  const focused = useFocus(name);
  const [tab] = useTab();
  const [hasPath, loads] = [tab === "Time", tab === "Traffic"];
  return useMemo(() => {
    const { focus, messages } = focused ?? {};
    return {
      among: focus?.kind === "rank" || focus?.kind === "message" ? undefined : messages,
      message: focus?.kind === "message" ? focus.message : undefined,
      link: focus?.kind === "link" ? focus.link : undefined,
      rank: focus?.kind === "rank" ? focus.rank : undefined,
      path: hasPath && shown ? criticalPathIn(shown) : undefined,
      loads,
    };
  }, [shown, focused, hasPath, loads]);
}

const pick = (side: SideName, target: Target): void =>
  target.kind === "node" ? select([]) : focusOn({ ...target, side });

function Estimate({ run: { estimate, trace } }: { run: Run }): ReactNode {
  const meaning = "What the cost model expects without simulating, and how far that is from the simulated time.";
  return (
    estimate && (
      <span className="estimate" title={estimate.guessed ? GUESSED : meaning}>
        estimate {describeEstimate(estimate, trace.time)}
        {estimate.guessed && ", on guessed trips"}
      </span>
    )
  );
}

function useSide(name: SideName, { scenario, tints, titles }: Props): Side {
  const side = useRuns((runs) => runs[name]);
  const spans = useSelection((selection) => selection.spans);
  const run = side.shown?.result;
  const colouring = useMemo(() => {
    const series = run?.legend.origins.map((_, origin) => seriesOf(tints, spansOfOrigin(run, origin), spans));
    return (origin: number) => series?.[origin];
  }, [run, tints, spans]);
  const selected = useMemo(() => {
    const origins = run ? originsOf(run, spans) : [];
    return origins.length > 0 ? new Set(origins) : undefined;
  }, [run, spans]);
  const marks = useMarks(name);
  // Titles that are given say what differs, and their scenario is not the one that the menu would change.
  const own = titles ? "" : describeOwn(scenario, name);
  return {
    title: (titles ?? TITLES)[name],
    heading: titles ? undefined : <SideMenu scenario={scenario} side={name} />,
    header: run && (
      <>
        <Figures label={`Figures ${name}`} figures={figuresOf(run)} current={side.timing.kind === "done"} />
        <p className="side-notes hint">
          <span title={own}>{own}</span>
          <Estimate run={run} />
        </p>
      </>
    ),
    marks,
    onPick: (target) => pick(name, target),
    trace: run?.trace,
    subject: side.shown && { kind: "program", configuration: side.shown.configuration },
    status: statusOf(side),
    seriesOf: colouring,
    describe: (message) => (run ? describe(run, message) : ""),
    selected,
  };
}

export function ProgramStage(props: Props): ReactNode {
  return <Stage sides={[useSide("before", props), useSide("after", props)]} onSelect={() => select([])} />;
}
