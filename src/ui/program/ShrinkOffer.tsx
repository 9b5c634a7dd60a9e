import { Hourglass } from "lucide-react";
import type { ReactNode } from "react";
import { withDefine, type Configuration } from "../../scenario/program-scenario.ts";
import { useLasting } from "../runs/use-lasting.ts";
import { change } from "../session/session-store.ts";
import { problemsOfBoth, stop, useRuns, useSizes } from "./program-runs.ts";
import { defineOf, shrink } from "./sizes.ts";

/** Milliseconds after which a run counts as too long to wait for. */
const LONG = 3000;

/** How many sizes the button names. */
const NAMED = 3;

/** A program is never made smaller unless the user asks. */
export function ShrinkOffer({ defines, files }: Pick<Configuration, "defines" | "files">): ReactNode {
  const runs = useRuns();
  const { before, after } = runs;
  const jobs = [before.timing, before.check, after.timing, after.check].map((job) => job?.kind);
  const long = useLasting(jobs.includes("running"), LONG, after.key);
  const { large, to } = shrink(useSizes(files));
  const ended = jobs.includes("stopped") || problemsOfBoth(runs).some(({ code }) => code === "limit");
  if (!long && !(ended && large.length > 0)) return null;

  const timed = before.timing.kind === "done" && after.timing.kind === "done";
  const news = long
    ? timed
      ? "The timelines are complete. Checking the values is slow at this size."
      : "This run is taking a long time."
    : timed
      ? "The timelines are complete, but the values were not computed at this size."
      : "The run did not finish at this size.";
  const accept = (): void =>
    change({
      defines: large.reduce(
        (all, size) => withDefine(all, defineOf(size, all)?.name ?? size.name, String(to)),
        defines,
      ),
    });
  const names = large.map(({ name }) => name);
  const more = names.length > NAMED ? ` and ${names.length - NAMED} more` : "";
  return (
    <div className="toolbar offer" role="status">
      <Hourglass size={15} />
      <span>
        {news} {large.length === 0 && "Try smaller sizes in its source, arguments or input."}
      </span>
      {large.length > 0 && (
        <button type="button" className="button" title={names.join(", ")} onClick={accept}>
          Shrink {names.slice(0, NAMED).join(", ") + more} to {to}
        </button>
      )}
      {long && (
        <button type="button" className="button" onClick={stop}>
          Stop
        </button>
      )}
    </div>
  );
}
