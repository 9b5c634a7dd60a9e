import { CircleCheck, CircleDashed, CircleX, LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { Flyout } from "../controls/Flyout.tsx";
import type { Job, SideRun } from "./create-runs.ts";
import "./runs.css";

const VERDICTS = {
  failed: { text: "Verification failed", icon: <CircleX /> },
  running: { text: "Verifying…", icon: <LoaderCircle className="spinner" /> },
  unchecked: { text: "Not checked", icon: <CircleDashed /> },
  passed: { text: "Verified", icon: <CircleCheck /> },
};

type Verdict = keyof typeof VERDICTS;
type Checked = SideRun<unknown, unknown, { readonly verified: boolean }>;

function verdictOf({ timing, check }: Checked): Verdict {
  if (check?.kind === "done") return check.result.verified ? "passed" : "failed";
  const job: Job<unknown> = check ?? timing;
  return job.kind === "running" && !job.lingering ? "running" : "unchecked";
}

/** Shows the worse verdict of the two sides. Its children explain, on demand. */
export function Badge({
  sides,
  children,
}: {
  readonly sides: readonly Checked[];
  readonly children: ReactNode;
}): ReactNode {
  const verdicts = sides.map(verdictOf);
  const verdict = (Object.keys(VERDICTS) as Verdict[]).find((known) => verdicts.includes(known)) ?? "unchecked";
  const trigger = (
    <button type="button" className="button badge" data-verdict={verdict}>
      {VERDICTS[verdict].icon}
      {VERDICTS[verdict].text}
    </button>
  );
  return (
    <Flyout label="Verification" align="end" trigger={trigger}>
      <div className="badge-details">{children}</div>
    </Flyout>
  );
}
