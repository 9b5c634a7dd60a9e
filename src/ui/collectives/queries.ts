import { useEffect, useMemo, useState } from "react";
import { Lane } from "../../worker/lane.ts";
import type { InputOf, ResultOf, Task } from "../../worker/tasks.ts";
import type { Job } from "../runs/create-runs.ts";

type Runner = Pick<Lane, "run" | "cancel">;

/** Lets short jobs take turns on one worker. Each runs to its end. */
function createQueue(): Runner {
  const lane = new Lane();
  let last: Promise<unknown> = Promise.resolve();
  return {
    run(task, input, report) {
      const outcome = last.then(() => lane.run(task, input, report));
      last = outcome;
      return outcome;
    },
    cancel() {},
  };
}

/** Surveys take seconds, so they hold up neither the runs nor the look-ups. A worker starts with its first job. */
export const RUNNERS = { survey: new Lane(), secondSurvey: new Lane(), lookUp: createQueue() };

export interface Query<Name extends Task> {
  readonly job: Job<unknown>;
  /** The last good answer, which stays until there is another. */
  readonly shown?: { readonly input: InputOf<Name>; readonly result: ResultOf<Name> };
}

const RUNNING = { kind: "running" } as const;

/** Asks a worker whenever the input's value changes. With no input it asks nothing. */
export function useQuery<Name extends Task>(runner: Runner, task: Name, input: InputOf<Name> | undefined): Query<Name> {
  const key = JSON.stringify(input) as string | undefined;
  const [state, setState] = useState<Query<Name> & { readonly key?: string }>({ job: RUNNING });
  useEffect(() => {
    if (key === undefined) return undefined;
    const input = JSON.parse(key) as InputOf<Name>;
    let wanted = true;
    const update = (change: Query<Name>): void => {
      if (wanted) setState((old) => ({ ...old, ...change, key }));
    };
    void runner
      .run(task, input, (progress) => update({ job: { kind: "running", progress } }))
      .then((job) => job && update({ job, ...(job.kind === "done" && { shown: { input, result: job.result } }) }));
    return () => {
      wanted = false;
      runner.cancel();
    };
  }, [runner, task, key]);
  const job = state.key === key ? state.job : RUNNING;
  return useMemo(() => ({ job, shown: state.shown }), [job, state.shown]);
}
