import type { ReactNode } from "react";
import type { Job } from "../runs/create-runs.ts";
import { refusalOf } from "../runs/status.ts";

/** The last answer to a query, faded while the next is worked out, or the reason why there is none. */
export function Awaiting({ job, children }: { readonly job: Job<unknown>; readonly children: ReactNode }): ReactNode {
  if (job.kind === "refused") {
    return (
      <p className="empty" role="alert">
        {refusalOf(job)}
      </p>
    );
  }
  return (
    <div className="card-body awaiting" aria-busy={job.kind === "running"}>
      <div>{children}</div>
      {job.kind === "running" && (
        <div className="stage-status" role="status">
          Simulating them all…
          <progress value={job.progress?.fraction} aria-label="Progress" />
        </div>
      )}
    </div>
  );
}
