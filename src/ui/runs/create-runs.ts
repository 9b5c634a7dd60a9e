import { useEffect } from "react";
import { create, type StoreApi, type UseBoundStore } from "zustand";
import type { Diagnostic } from "../../ir/diagnostic.ts";
import { configurationOf, SIDES, type Comparison, type SideName } from "../../scenario/sides.ts";
import type { Progress, Size } from "../../scenario/work.ts";
import { Lane, type Outcome } from "../../worker/lane.ts";
import type { InputOf, ResultOf, Task } from "../../worker/tasks.ts";
import { useSession } from "../session/session-store.ts";

/** Milliseconds without a keystroke before a run starts. */
const TYPING_PAUSE = 150;

/** In milliseconds. A run that ends sooner replaces the picture without any sign of waiting. */
const PROGRESS_INTERVAL = 350;

/** Milliseconds for which verification holds back, so that the pictures of both sides get the cores first. */
const CHECK_PAUSE = 150;

/** Verification has workers of its own: it is stopped by ending its worker, and those that time should stay warm. */
const LANES = { before: { timing: new Lane(), check: new Lane() }, after: { timing: new Lane(), check: new Lane() } };

export type Job<Result> =
  | { readonly kind: "running"; readonly progress?: Progress; readonly lingering?: readonly Diagnostic[] }
  | { readonly kind: "stopped" }
  | Outcome<Result>;

/** Why a job was refused. That lingers into the first moments of the next job, so that typing does not make it blink. */
export function refusalIn(job?: Job<unknown>): readonly Diagnostic[] | undefined {
  if (job?.kind === "refused") return job.diagnostics;
  return job?.kind === "running" ? job.lingering : undefined;
}

export interface SideRun<Configuration, Result, Check> {
  /** Identifies the configuration that the two jobs are for. */
  readonly key?: string;
  readonly timing: Job<unknown>;
  /** Absent until the timing is done. */
  readonly check?: Job<Check>;
  /** The last good run, which stays on the screen until there is another. */
  readonly shown?: { readonly configuration: Configuration; readonly result: Result };
  readonly sizes?: readonly Size[];
}

/** An old picture that would stand for long beside a new one invites a false comparison, so it goes. */
function beside<Run extends SideRun<unknown, unknown, unknown>>(run: Run, other: Run): Run {
  const behind = run.timing.kind === "running" ? run.timing.progress : run.timing.kind !== "done";
  return run.shown && behind && other.timing.kind === "done" ? { ...run, shown: undefined } : run;
}

type Sides<Timing extends Task, Check extends Task> = Record<
  SideName,
  SideRun<InputOf<Timing>, ResultOf<Timing>, ResultOf<Check>>
>;

interface Runs<Timing extends Task, Check extends Task> {
  readonly useRuns: UseBoundStore<StoreApi<Sides<Timing, Check>>>;
  /** Keeps both sides in step with a scenario for as long as the calling view is mounted. */
  readonly useScenario: (scenario: Comparison<InputOf<Timing>>) => void;
  readonly stop: () => void;
}

/** The runs of one mode: each side is timed and then checked, and is run again only if its own input changes. */
export function createRuns<Timing extends Task, Check extends Task>(
  timingTask: Timing,
  checkTask: Check,
): Runs<Timing, Check> {
  const waiting = { timing: { kind: "running" } } as const;
  const useRuns = create<Sides<Timing, Check>>(() => ({ before: waiting, after: waiting }));
  /** A side waits for one thing at a time: a pause, or the next report of progress. */
  const timers: Partial<Record<SideName, ReturnType<typeof setTimeout>>> = {};

  function update(side: SideName, change: Partial<Sides<Timing, Check>[SideName]>): void {
    useRuns.setState((runs) => {
      const [before, after] = SIDES.map((name) => (name === side ? { ...runs[name], ...change } : runs[name]));
      return { before: beside(before, after), after: beside(after, before) };
    });
  }

  function cancel(side: SideName): void {
    clearTimeout(timers[side]);
    LANES[side].timing.cancel();
    LANES[side].check.cancel();
  }

  async function time(side: SideName, configuration: InputOf<Timing>): Promise<void> {
    let progress: Progress = { text: "Starting" };
    let { sizes } = useRuns.getState()[side];
    timers[side] = setInterval(() => update(side, { timing: { kind: "running", progress }, sizes }), PROGRESS_INTERVAL);
    const timing = await LANES[side].timing.run(timingTask, configuration, (reported) => {
      progress = reported;
      sizes = reported.sizes ?? sizes;
    });
    if (!timing) return;
    clearInterval(timers[side]);
    if (timing.kind === "refused") return update(side, { timing, sizes });
    update(side, { timing, sizes, shown: { configuration, result: timing.result }, check: { kind: "running" } });
    timers[side] = setTimeout(() => void verify(side, configuration), CHECK_PAUSE);
  }

  async function verify(side: SideName, configuration: unknown): Promise<void> {
    const check = await LANES[side].check.run(checkTask, configuration as InputOf<Check>, () => {});
    if (check) update(side, { check });
  }

  function follow(scenario: Comparison<InputOf<Timing>>): void {
    for (const side of SIDES.toReversed()) {
      const configuration = configurationOf(scenario, side);
      const key = JSON.stringify(configuration);
      if (key === useRuns.getState()[side].key) continue;
      cancel(side);
      const { timing } = useRuns.getState()[side];
      update(side, { timing: { kind: "running", lingering: refusalIn(timing) }, key, check: undefined });
      if (useSession.getState().typing) timers[side] = setTimeout(() => void time(side, configuration), TYPING_PAUSE);
      else void time(side, configuration);
    }
  }

  function stop(): void {
    for (const side of SIDES) {
      cancel(side);
      const job = (["timing", "check"] as const).find((name) => useRuns.getState()[side][name]?.kind === "running");
      if (job) update(side, { [job]: { kind: "stopped" }, key: undefined });
    }
  }

  function useScenario(scenario: Comparison<InputOf<Timing>>): void {
    useEffect(() => follow(scenario), [scenario]);
    useEffect(() => stop, []);
  }

  return { useRuns, useScenario, stop };
}
