import type { Side } from "../playback/side.ts";
import type { SideRun } from "./create-runs.ts";
import { useLasting } from "./use-lasting.ts";

/** A run that ends sooner than this, in milliseconds, replaces the picture without any sign of waiting. */
const UNNOTICED = 400;

/** What to say over a side's picture, if it is missing or out of date. */
export function useStatus({ timing, shown, key }: SideRun<unknown, unknown, unknown>): Side["status"] {
  const slow = useLasting(timing.kind === "running", UNNOTICED, key);
  const stale = (cause: string): Side["status"] => ({ text: shown ? `Stale: ${cause}` : `No picture: ${cause}` });
  switch (timing.kind) {
    case "done":
      return undefined;
    case "refused":
      return stale(timing.diagnostics[0].code === "limit" ? "the run is past a limit" : "there is an error");
    case "stopped":
      return stale("the run was stopped");
    case "running":
      return slow || !shown ? { text: `${timing.progress?.text ?? "Starting"}…` } : undefined;
  }
}
