import { useMemo } from "react";
import { useShallow } from "zustand/react/shallow";
import type { Span } from "../../ir/diagnostic.ts";
import type { Run } from "../../scenario/run-scenario.ts";
import type { SideName } from "../../scenario/sides.ts";
import { doingAt, type Doing } from "../../simulator/queries/doing.ts";
import { clockOf, seek, usePlayback } from "../playback/playback-store.ts";
import { postIn } from "../playback/trace-facts.ts";
import { focusOn, useFocus } from "./focus.ts";
import { spansOfOrigin } from "./references.ts";

/** What the selected rank is doing at the playhead. Only a change of that renders anything. */
export function useDoing(): Doing | undefined {
  const { focus, run } = useFocus() ?? {};
  return usePlayback(
    useShallow((playback) =>
      run && focus?.kind === "rank"
        ? doingAt(run.trace, postIn(run.trace), focus.rank, clockOf(run.trace.time, playback).now)
        : undefined,
    ),
  );
}

export interface Activity {
  readonly run: Run;
  readonly kind: Doing["kind"];
  readonly spans: readonly Span[];
}

/**
 * Where in the source the selected rank is. A trace does not say what is computed, so computing goes by the references
 * of the last message received, or else of the next one sent.
 */
export function useActivity(): Activity | undefined {
  const { focus, run } = useFocus() ?? {};
  const { kind, message, from } = useDoing() ?? {};
  let nearest = message;
  if (run && focus?.kind === "rank" && kind === "computing") {
    const { outboxes } = postIn(run.trace);
    nearest ??= outboxes.of(focus.rank).at(outboxes.countUntil(focus.rank, from!));
  }
  const origin = nearest === undefined ? undefined : run?.trace.messages.origin[nearest];
  return useMemo(
    () => (run && kind && origin !== undefined ? { run, kind, spans: spansOfOrigin(run, origin) } : undefined),
    [run, kind, origin],
  );
}

/** Pauses at a time of one side's run. */
export function seekTime({ trace }: Run, time: number): void {
  seek(time / clockOf(trace.time, usePlayback.getState()).span);
}

/** Selects a rank in the middle of one of its waits. */
export function visitWait(side: SideName, run: Run, rank: number, { from, to }: Pick<Doing, "from" | "to">): void {
  focusOn({ kind: "rank", side, rank });
  seekTime(run, (from + to) / 2);
}
