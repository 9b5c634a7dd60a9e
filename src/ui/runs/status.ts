import type { Side } from "../playback/side.ts";
import { refusalIn, type Job, type SideRun } from "./create-runs.ts";

/** What to say over a side's picture, if it is missing or out of date. */
export function statusOf({ timing, shown }: SideRun<unknown, unknown, unknown>): Side["status"] {
  const stale = (cause: string): Side["status"] => ({ text: shown ? `Stale: ${cause}` : `No picture: ${cause}` });
  const refusal = refusalIn(timing);
  if (refusal) return stale(refusal[0].code === "limit" ? "the run is past a limit" : "there is an error");
  if (timing.kind === "stopped") return stale("the run was stopped");
  if (timing.kind !== "running" || (shown && !timing.progress)) return undefined;
  return { text: `${timing.progress?.text ?? "Starting"}…` };
}

/** Why a job has no result. */
export function refusalOf(job: Job<unknown> | undefined): string | undefined {
  return job?.kind === "refused" ? job.diagnostics.map(({ message }) => message).join(" ") : undefined;
}
