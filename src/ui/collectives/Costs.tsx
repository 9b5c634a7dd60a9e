import { Tabs } from "radix-ui";
import type { ReactNode } from "react";
import type { ShownFormula } from "../../scenario/collective-formula.ts";
import type { Trace } from "../../simulator/trace.ts";
import { HopHistogram } from "../chart/HopHistogram.tsx";
import { Formula, Symbols } from "./Formula.tsx";

export interface Cost {
  readonly name: string;
  readonly colour?: string;
  readonly formula: ShownFormula;
  /** By name, ready to show. */
  readonly figures: Readonly<Record<string, string>>;
  readonly trace?: Trace;
}

interface Props {
  readonly costs: readonly Cost[];
  /** False while they are those of an earlier input. */
  readonly current: boolean;
}

/** The formulas of what is on show, their symbols and, for runs, their hops. */
export function Costs({ costs, current }: Props): ReactNode {
  const runs = costs.flatMap(({ trace, ...cost }) => (trace ? { ...cost, trace } : []));
  const tabs = {
    Cost: costs.map((cost, index) => <Entry key={index} {...cost} />),
    Symbols: <Symbols formulas={costs.map(({ formula }) => formula)} />,
    ...((runs.length > 0 || costs.length === 0) && { Hops: <HopHistogram runs={runs} /> }),
  };
  return (
    <Tabs.Root asChild defaultValue="Cost">
      <section className="card" aria-label="Details">
        <div className="tab-bar">
          <Tabs.List className="tab-list" aria-label="Details">
            {Object.keys(tabs).map((name) => (
              <Tabs.Trigger key={name} value={name} className="tab">
                {name}
              </Tabs.Trigger>
            ))}
          </Tabs.List>
        </div>
        {Object.entries(tabs).map(([name, content]) => (
          <Tabs.Content key={name} value={name} className="card-body details" data-stale={!current}>
            {costs.length > 0 ? content : <p className="empty">Nothing has run yet.</p>}
          </Tabs.Content>
        ))}
      </section>
    </Tabs.Root>
  );
}

function Entry({ name, colour, formula, figures }: Cost): ReactNode {
  return (
    <div className="cost" role="group" aria-label={name} style={{ borderLeftColor: colour }}>
      <header>
        <strong>{name}</strong>
        {Object.entries(figures).map(([label, value]) => (
          <span key={label}>
            <span className="hint">{label}</span> <b data-cost={label}>{value}</b>
          </span>
        ))}
      </header>
      <Formula formula={formula} />
    </div>
  );
}
