import { useCallback, useMemo } from "react";
import { formatBytes, formatCount, formatSeconds } from "../../scenario/quantities.ts";
import type { SideName } from "../../scenario/sides.ts";
import type { Side } from "../playback/side.ts";
import type { SideRun } from "../runs/create-runs.ts";
import { Figures } from "../runs/Figures.tsx";
import { statusOf } from "../runs/status.ts";
import { refusalOf } from "../runs/status.ts";
import { roundEnds, type RoundedRun } from "./rounds.ts";
import { SIDE_SERIES, SIDE_TITLES } from "./sides.ts";

/** What is on show of a side. A picture of another algorithm would mislead beside a refusal. */
export function shownOf<Configuration, Result>({
  timing,
  shown,
}: SideRun<Configuration, Result, unknown>): SideRun<Configuration, Result, unknown>["shown"] {
  return timing.kind === "refused" ? undefined : shown;
}

/** A run as the stage shows it, stepped by rounds. */
export function useSide(name: SideName, side: SideRun<unknown, RoundedRun, unknown>, selectedRound?: number): Side {
  const run = shownOf(side)?.result;
  const waiting = statusOf(side);
  const refusal = refusalOf(side.timing);
  const steps = useMemo(() => run && roundEnds(run.rounds.end, run.trace.time), [run]);
  const figures = run && {
    time: formatSeconds(run.trace.time),
    rounds: formatCount(run.rounds.end.length),
    messages: formatCount(run.trace.totals.messages),
    bytes: formatBytes(run.trace.totals.bytes),
  };
  return {
    title: SIDE_TITLES[name],
    header: figures && (
      <Figures label={`Figures, ${SIDE_TITLES[name]}`} figures={figures} current={side.timing.kind === "done"} />
    ),
    trace: run?.trace,
    status: refusal ? { text: refusal } : waiting,
    seriesOf: useCallback(() => SIDE_SERIES[name], [name]),
    describe: (message) => (run ? `round ${run.trace.messages.origin[message] + 1} of ${steps?.length}` : ""),
    selected: useMemo(() => (selectedRound === undefined ? undefined : new Set([selectedRound])), [selectedRound]),
    steps,
  };
}
