import { transfer } from "comlink";
import type { Diagnostic } from "../ir/diagnostic.ts";
import { diagnosticsOf } from "../scenario/failure.ts";
import type { Progress, Work } from "../scenario/work.ts";

/** How long a worker computes before it reports, in milliseconds. */
const SLICE = 20;

export type Step<Result> =
  | { readonly kind: "progress"; readonly progress: Progress }
  | { readonly kind: "done"; readonly result: Result }
  | { readonly kind: "refused"; readonly diagnostics: readonly Diagnostic[] };

export function refusal(error: unknown): Step<never> {
  return { kind: "refused", diagnostics: diagnosticsOf(error) };
}

export interface Host {
  ready(): void;
  /** Drops the job in hand and runs the new one up to its first report, which tells of the program's sizes. */
  start(task: string, input: unknown): Step<unknown>;
  /** The answer means nothing once the job has ended. */
  advance(): Step<unknown>;
}

/** The page pulls the work slice by slice, so it cancels a job just by asking for no more. */
export function createHost(tasks: Record<string, (input: never) => Work<unknown>>): Host {
  let work: Work<unknown>;

  function runFor(milliseconds: number): Step<unknown> {
    const deadline = performance.now() + milliseconds;
    try {
      let next = work.next();
      while (!next.done && performance.now() < deadline) next = work.next();
      if (!next.done) return { kind: "progress", progress: next.value };
      return transfer({ kind: "done", result: next.value }, [...buffersIn(next.value, new Set())]);
    } catch (error) {
      return refusal(error);
    }
  }

  return {
    ready() {},
    start(task, input) {
      work = tasks[task](input as never);
      return runFor(0);
    },
    advance: () => runFor(SLICE),
  };
}

/** The columns among an object's fields, at any depth. Lists hold small things, and are copied. */
function buffersIn(value: unknown, found: Set<ArrayBuffer>): Set<ArrayBuffer> {
  if (ArrayBuffer.isView(value)) found.add(value.buffer as ArrayBuffer);
  else if (value instanceof Object && !Array.isArray(value)) {
    for (const field of Object.values(value)) buffersIn(field, found);
  }
  return found;
}
