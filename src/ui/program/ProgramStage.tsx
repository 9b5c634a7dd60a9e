import { useMemo, type ReactNode } from "react";
import { describePayload } from "../../ir/legend.ts";
import { figuresOf } from "../../scenario/figures.ts";
import type { ProgramScenario } from "../../scenario/program-scenario.ts";
import type { Run } from "../../scenario/run-scenario.ts";
import { SIDES, type SideName } from "../../scenario/sides.ts";
import type { Side } from "../playback/side.ts";
import { Stage } from "../playback/Stage.tsx";
import { Figures } from "../runs/Figures.tsx";
import { statusOf } from "../runs/status.ts";
import { useRuns } from "./program-runs.ts";
import { originsOf, seriesOf, spansOfOrigin, type Tints } from "./references.ts";
import { select, useSelection } from "./selection-store.ts";

interface Props {
  readonly scenario: ProgramScenario;
  readonly tints: Tints;
}

const TITLES = { before: "Before", after: "After" };

function describe(run: Run, message: number): string {
  const origin = run.trace.messages.origin[message];
  const lines = [...new Set(spansOfOrigin(run, origin).map(({ line }) => line))];
  const payload = describePayload(run.legend, origin, run.trace.messages.payload[message]);
  return `${payload}\nfor ${lines.length > 1 ? "lines" : "line"} ${lines.join(", ")}`;
}

function useSide(name: SideName, { scenario, tints }: Props): Side {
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
  // A link may set the sides apart in more than their passes, which no control would show.
  const own = Object.keys(scenario[name]).filter((field) => field !== "passes");
  return {
    title: own.length > 0 ? `${TITLES[name]} (own ${own.join(", ")})` : TITLES[name],
    header: run && <Figures label={`Figures ${name}`} figures={figuresOf(run)} current={side.timing.kind === "done"} />,
    trace: run?.trace,
    status: statusOf(side),
    seriesOf: colouring,
    describe: (message) => (run ? describe(run, message) : ""),
    selected,
  };
}

function selectOrigin(origin: number | undefined, side: number): void {
  const run = useRuns.getState()[SIDES[side]].shown?.result;
  select(run && origin !== undefined ? spansOfOrigin(run, origin) : []);
}

export function ProgramStage(props: Props): ReactNode {
  return <Stage sides={[useSide("before", props), useSide("after", props)]} onSelect={selectOrigin} />;
}
