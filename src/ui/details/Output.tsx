import type { ReactNode } from "react";
import { describeDrift } from "../../scenario/figures.ts";
import { formatCount } from "../../scenario/quantities.ts";
import type { ProgramRun } from "../program/program-runs.ts";

/** Characters from each end. Laying out megabytes of text would freeze the page. */
const SHOWN = 50_000;

function abridged(text: string): string {
  if (text.length <= 2 * SHOWN) return text;
  const gap = `[${formatCount(text.length - 2 * SHOWN)} characters are left out here. The command line prints them all.]`;
  return `${text.slice(0, SHOWN)}\n\n${gap}\n\n${text.slice(-SHOWN)}`;
}

export function Output({ side: { timing, check } }: { readonly side: ProgramRun }): ReactNode {
  if (check?.kind !== "done") {
    const running = (check ?? timing).kind === "running";
    return <p className="empty">{running ? "Computing the values…" : "The program did not run to its end."}</p>;
  }
  const { output, errorOutput, drift } = check.result;
  return (
    <div className="output">
      {output && <pre aria-label="Standard output">{abridged(output)}</pre>}
      {errorOutput && (
        <>
          <p className="hint">Standard error</p>
          <pre>{abridged(errorOutput)}</pre>
        </>
      )}
      <p className="hint">
        {output || errorOutput ? "Printed by the per-rank run." : "The program prints nothing."}{" "}
        {drift && describeDrift(drift)}
      </p>
    </div>
  );
}
