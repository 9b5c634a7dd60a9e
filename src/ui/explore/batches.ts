import { useEffect, useMemo } from "react";
import { create } from "zustand";
import type { Configuration } from "../../scenario/program-scenario.ts";
import { Lane, type Outcome } from "../../worker/lane.ts";
import type { ResultOf } from "../../worker/tasks.ts";

type BatchTask = "measureScenario" | "listScenario" | "surveyStrips";

interface Request {
  readonly key: string;
  readonly task: BatchTask;
  readonly configuration: Configuration;
}

/** Milliseconds for which batches hold back, so that typing and the two pictures get the cores first. */
const PAUSE = 200;
const MOST_KEPT = 2048;

/** One for each core. A worker starts with its first job. */
const workers = Array.from({ length: navigator.hardwareConcurrency }, () => ({
  lane: new Lane(),
  key: undefined as string | undefined,
}));
const batches = new Set<readonly Request[]>();
const useOutcomes = create<{ outcomes: ReadonlyMap<string, Outcome<unknown>> }>(() => ({ outcomes: new Map() }));
let timer: ReturnType<typeof setTimeout> | undefined;

const fileNumbers = new WeakMap<Configuration["files"], number>();
let fileCount = 0;

/** The files stand in by a number, since a sweep would repeat their text at every point. */
function keyOf(task: BatchTask, { files, ...rest }: Configuration): string {
  if (!fileNumbers.has(files)) fileNumbers.set(files, fileCount++);
  return JSON.stringify([task, fileNumbers.get(files), rest]);
}

/** Drops the jobs that nobody waits for, and gives each free worker the next. */
function dispatch(): void {
  const { outcomes } = useOutcomes.getState();
  const open = new Map(
    [...batches].flat().flatMap((each) => (outcomes.has(each.key) ? [] : [[each.key, each] as const])),
  );
  const free = workers.filter(({ key }) => key === undefined || !open.delete(key));
  const next = open.values();
  for (const worker of free) {
    const request = next.next().value;
    worker.key = request?.key;
    if (request) void carryOut(worker.lane, request);
    else worker.lane.cancel();
  }
}

async function carryOut(lane: Lane, { key, task, configuration }: Request): Promise<void> {
  const outcome = await lane.run(task, configuration, () => {});
  if (!outcome) return;
  useOutcomes.setState(({ outcomes }) => ({ outcomes: new Map([...outcomes].slice(-MOST_KEPT)).set(key, outcome) }));
  dispatch();
}

function dispatchSoon(): void {
  clearTimeout(timer);
  timer = setTimeout(dispatch, PAUSE);
}

/** Runs a task on each configuration, on all cores, and gives the outcomes as they come. They are remembered. */
export function useBatch<Task extends BatchTask>(
  task: Task,
  configurations: readonly Configuration[],
): (Outcome<ResultOf<Task>> | undefined)[] {
  const requests = useMemo(
    () => configurations.map((configuration) => ({ key: keyOf(task, configuration), task, configuration })),
    [task, configurations],
  );
  useEffect(() => {
    batches.add(requests);
    dispatchSoon();
    return () => {
      batches.delete(requests);
      dispatchSoon();
    };
  }, [requests]);
  const outcomes = useOutcomes((state) => state.outcomes);
  return useMemo(
    () => requests.map(({ key }) => outcomes.get(key) as Outcome<ResultOf<Task>> | undefined),
    [requests, outcomes],
  );
}

export const resultOf = <Result>(outcome: Outcome<Result> | undefined): Result | undefined =>
  outcome?.kind === "done" ? outcome.result : undefined;

/** Measures a configuration under each of some changes. The list of changes must keep its identity. */
export function useTrials(
  base: Configuration,
  trials: readonly { readonly change: Partial<Configuration> }[],
): ReturnType<typeof useBatch<"measureScenario">> {
  return useBatch(
    "measureScenario",
    useMemo(() => trials.map(({ change }) => ({ ...base, ...change })), [base, trials]),
  );
}
