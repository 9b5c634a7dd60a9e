import { Hourglass } from "lucide-react";
import type { ReactNode } from "react";
import { withDefine, type Configuration } from "../../scenario/program-scenario.ts";
import { useLasting } from "../runs/use-lasting.ts";
import { change } from "../session/session-store.ts";
import { problemsOfBoth, stop, useRuns } from "./program-runs.ts";
import { defineOf, shrink } from "./sizes.ts";

/** Milliseconds after which a run counts as too long to wait for. */
const LONG = 3000;

/** A program is never made smaller unless the user asks. */
export function ShrinkOffer({ defines }: Pick<Configuration, "defines">): ReactNode {
  const runs = useRuns();
  const { before, after } = runs;
  const jobs = [before.timing, before.check, after.timing, after.check].map((job) => job?.kind);
  const long = useLasting(jobs.includes("running"), LONG, after.key);
  const smaller = shrink(after.sizes ?? []);
  const ended = jobs.includes("stopped") || problemsOfBoth(runs).some(({ code }) => code === "limit");
  if (!long && !(ended && smaller.length > 0)) return null;

  const timed = before.timing.kind === "done" && after.timing.kind === "done";
  const news = long
    ? timed
      ? "The timelines are complete. Computing the values, to check them, takes long."
      : "This run takes long."
    : timed
      ? "The timelines are complete, but the values were not computed at this size."
      : "The run did not finish at this size.";
  const accept = (): void =>
    change({
      defines: smaller.reduce(
        (all, { size, to }) => withDefine(all, defineOf(size, all)?.name ?? size.name, String(to)),
        defines,
      ),
    });
  return (
    <div className="toolbar offer" role="status">
      <Hourglass size={15} />
      <span>
        {news} {smaller.length === 0 && "Try smaller sizes in its source, arguments or input."}
      </span>
      {smaller.length > 0 && (
        <button type="button" className="button" onClick={accept}>
          Shrink to {smaller.map(({ size, to }) => `${size.name} = ${to}`).join(", ")}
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
