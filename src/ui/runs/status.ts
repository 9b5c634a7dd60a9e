import type { Side } from "../playback/side.ts";
import type { SideRun } from "./create-runs.ts";

/** What to say over a side's picture, if it is missing or out of date. */
export function statusOf({ timing, shown }: SideRun<unknown, unknown, unknown>): Side["status"] {
  const stale = (cause: string): Side["status"] => ({ text: shown ? `Stale: ${cause}` : `No picture: ${cause}` });
  switch (timing.kind) {
    case "done":
      return undefined;
    case "refused":
      return stale(timing.diagnostics[0].code === "limit" ? "the run is past a limit" : "there is an error");
    case "stopped":
      return stale("the run was stopped");
    case "running":
      return timing.progress || !shown ? { text: `${timing.progress?.text ?? "Starting"}…` } : undefined;
  }
}
