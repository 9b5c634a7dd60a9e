import type { ReactNode } from "react";
import { SIDES, type SideName } from "../../scenario/sides.ts";
import { Badge } from "../runs/Badge.tsx";
import type { SideRun } from "../runs/create-runs.ts";
import { Gain } from "../runs/Gain.tsx";
import { refusalOf } from "../runs/status.ts";
import type { RoundedRun } from "./rounds.ts";
import { SIDE_TITLES } from "./sides.ts";

interface Props<Check> {
  readonly runs: Record<SideName, SideRun<unknown, RoundedRun, Check>>;
  /** How the runs are checked. */
  readonly method: string;
  readonly describe: (check: Check) => string;
}

/** How the right side compares with the left, and whether both deliver the right data. */
export function Verdict<Check extends { readonly verified: boolean }>(props: Props<Check>): ReactNode {
  const { runs, method, describe } = props;
  const sides = SIDES.map((name) => runs[name]);
  const [before, after] = sides.map(({ timing, shown }) =>
    timing.kind === "done" ? shown?.result.trace.time : undefined,
  );
  const news = sides.map(({ timing, check }) =>
    check?.kind === "done" ? describe(check.result) : (refusalOf(check ?? timing) ?? "Still running."),
  );
  return (
    <span className="row push verdict">
      {sides.every(({ timing }) => timing.kind !== "refused") && <Gain before={before} after={after} />}
      <Badge sides={sides}>
        <p className="muted">{method}</p>
        {SIDES.map((name, index) => (
          <p key={name}>
            <strong>{SIDE_TITLES[name]}:</strong> {news[index]}
          </p>
        ))}
      </Badge>
    </span>
  );
}
