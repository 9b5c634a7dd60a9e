import { useMemo, type ReactNode } from "react";
import { describeGain } from "../../scenario/figures.ts";
import { PASS_NAMES, withPasses } from "../../scenario/passes.ts";
import { formatCount } from "../../scenario/quantities.ts";
import { refusalOf } from "../runs/status.ts";
import { changeSide } from "../session/session-store.ts";
import { useChoice } from "../session/view-store.ts";
import { resultOf, useBatch, useTrials } from "./batches.ts";
import { ListingDiff } from "./ListingDiff.tsx";
import type { PanelProps } from "./panel-props.ts";
import { Trials } from "./Trials.tsx";

const RUNGS = [
  { name: "baseline", change: withPasses([], true) },
  ...PASS_NAMES.map((name, at) => ({ name: `+ ${name}`, change: withPasses(PASS_NAMES.slice(0, at + 1)) })),
];

/** The first optimization is the one on show at first. */
const STEPS = [...[...RUNGS.keys()].slice(1), 0];

export function Ladder({ configuration }: Pick<PanelProps, "configuration">): ReactNode {
  const [step, setStep] = useChoice("rung", STEPS);
  const pair = useMemo(() => [RUNGS[Math.max(0, step - 1)], RUNGS[step]], [step]);
  const listings = useBatch(
    "listScenario",
    useMemo(() => pair.map(({ change }) => ({ ...configuration, ...change })), [configuration, pair]),
  );
  const outcomes = useTrials(configuration, RUNGS);
  const results = outcomes.map(resultOf);
  const [older, newer] = listings.map(resultOf);

  function watch(): void {
    changeSide("before", pair[0].change);
    changeSide("after", pair[1].change);
  }

  return (
    <>
      <Trials
        label="Optimizations, added one at a time"
        columns={["optimization", "messages", "gain"]}
        trials={RUNGS.map(({ name }, at) => {
          const [below, own] = [results[at - 1], results[at]];
          return {
            name,
            chosen: at === step,
            onPick: () => setStep(at),
            cells: [own && formatCount(own.messages), below && own && <Step before={below.time} after={own.time} />],
            outcome: outcomes[at],
          };
        })}
      />
      {step === 0 ? (
        <p className="hint lead">Click an optimization to see what it changes in the per-rank code.</p>
      ) : (
        <>
          <div className="row lead ruled">
            <p>
              Per-rank code, from <strong>{pair[0].name}</strong> to <strong>{pair[1].name}</strong>
            </p>
            <button type="button" className="button" title="Puts these two rungs side by side" onClick={watch}>
              Watch this step
            </button>
          </div>
          {older && newer ? (
            <ListingDiff {...{ older, newer }} />
          ) : (
            <p className="hint lead">{listings.map(refusalOf).find(Boolean) ?? "Compiling…"}</p>
          )}
        </>
      )}
    </>
  );
}

function Step({ before, after }: { before: number; after: number }): ReactNode {
  const gain = describeGain(before, after);
  return <span data-gain={gain.split(" ").at(-1)}>{gain}</span>;
}
