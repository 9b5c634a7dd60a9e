import { wrap, type Remote } from "comlink";
import type { Progress } from "../scenario/work.ts";
import { refusal, type Host, type Step } from "./host.ts";
import type { InputOf, ResultOf, Task } from "./tasks.ts";

/** How long a cancelled job may keep its worker, in milliseconds. Computing values cannot be interrupted otherwise. */
const PATIENCE = 120;

export type Outcome<Result> = Exclude<Step<Result>, { kind: "progress" }>;

interface Thread {
  readonly host: Remote<Host>;
  readonly loaded: Promise<void>;
  /** Settles as the call does, unless the worker ends first. */
  guard<Reply>(call: Promise<Reply>): Promise<Reply>;
  end(cause: string): void;
}

/** Runs one job at a time on a worker that it keeps warm. Only the newest job is carried on. */
export class Lane {
  readonly #createWorker: () => Worker;
  #thread?: Thread;
  #idle: Promise<unknown> = Promise.resolve();
  #job = new AbortController();

  constructor(createWorker = () => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" })) {
    this.#createWorker = createWorker;
  }

  /** Resolves to nothing if the job is cancelled or replaced. */
  run<Name extends Task>(
    task: Name,
    input: InputOf<Name>,
    report: (progress: Progress) => void,
  ): Promise<Outcome<ResultOf<Name>> | undefined> {
    this.cancel();
    const { signal } = (this.#job = new AbortController());
    const outcome = this.#idle
      .then(() => (signal.aborted ? undefined : this.#drive(task, input, report, signal)))
      .catch(refusal);
    this.#idle = outcome;
    return outcome.then((value) => (signal.aborted ? undefined : (value as Outcome<ResultOf<Name>>)));
  }

  cancel(): void {
    this.#job.abort();
  }

  async #drive(task: Task, input: unknown, report: (progress: Progress) => void, signal: AbortSignal) {
    const thread = (this.#thread ??= this.#spawn());
    // A worker that is still loading is slow through no fault of the job's.
    await thread.loaded;
    if (signal.aborted) return undefined;

    let watchdog: ReturnType<typeof setTimeout> | undefined;
    const watch = () => (watchdog = setTimeout(() => this.#replace(thread), PATIENCE));
    signal.addEventListener("abort", watch);
    try {
      const ask = (call: Promise<Step<unknown>>) => thread.guard(call).catch(refusal);
      // One request is always waiting, so that the worker never idles while the page is drawing.
      const asked = [ask(thread.host.start(task, input)), ask(thread.host.advance())];
      for (let next = asked.shift(); next; next = asked.shift()) {
        const step = await next;
        if (step.kind !== "progress") return step;
        if (signal.aborted) continue;
        asked.push(ask(thread.host.advance()));
        report(step.progress);
      }
      return undefined;
    } finally {
      signal.removeEventListener("abort", watch);
      clearTimeout(watchdog);
    }
  }

  #replace(thread: Thread): void {
    thread.end("the job was cancelled");
    this.#thread = this.#spawn();
  }

  #spawn(): Thread {
    const worker = this.#createWorker();
    const waiting = new Set<(error: Error) => void>();
    const host = wrap<Host>(worker);
    const guard: Thread["guard"] = (call) =>
      new Promise((resolve, reject) => {
        waiting.add(reject);
        void call.then(resolve, reject).finally(() => waiting.delete(reject));
      });
    const loaded = guard(host.ready());
    // A replacement may fail to load while no job awaits it. The next job then starts another.
    loaded.catch(() => {});
    const thread: Thread = {
      host,
      loaded,
      guard,
      end: (cause) => {
        worker.terminate();
        if (this.#thread === thread) this.#thread = undefined;
        for (const reject of waiting) reject(new Error(`the worker stopped: ${cause}`));
      },
    };
    worker.addEventListener("error", (event) => thread.end(event.message ?? "it could not be loaded"));
    return thread;
  }
}
