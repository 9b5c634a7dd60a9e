import { Tabs } from "radix-ui";
import { useState, type ReactNode } from "react";
import type { Configuration } from "../../scenario/program-scenario.ts";
import { SIDES, type SideName } from "../../scenario/sides.ts";
import { HopHistogram } from "../chart/HopHistogram.tsx";
import { Segments } from "../controls/Segments.tsx";
import { useRuns } from "../program/program-runs.ts";
import type { Tints } from "../program/references.ts";
import { Layouts } from "./Layouts.tsx";
import { Listing } from "./Listing.tsx";
import { Output } from "./Output.tsx";
import { Remarks } from "./Remarks.tsx";
import "./details.css";

const TABS = ["Remarks", "Per-rank code", "Layout", "Hops", "Output"] as const;

interface Props {
  readonly configuration: Configuration;
  readonly tints: Tints;
}

export function Details({ configuration, tints }: Props): ReactNode {
  const [tab, setTab] = useState<string>(TABS[0]);
  const [listed, setListed] = useState<SideName>("after");
  const listing = tab === "Per-rank code";
  const side = useRuns((runs) => runs[listing ? listed : "after"]);
  const run = side.shown?.result;
  const baseline = useRuns(({ before }) => before.shown?.result);

  function content(): ReactNode {
    if (tab === "Output") return <Output side={side} />;
    if (!run) return <p className="empty">There is no finished run to show.</p>;
    if (tab === "Hops") {
      const before = baseline ? [{ name: "Before", trace: baseline.trace }] : [];
      return <HopHistogram runs={[...before, { name: "After", trace: run.trace }]} />;
    }
    if (tab === "Layout") return <Layouts run={run} configuration={configuration} />;
    return listing ? <Listing run={run} tints={tints} /> : <Remarks run={run} tints={tints} />;
  }

  return (
    <Tabs.Root asChild value={tab} onValueChange={setTab}>
      <section className="card" aria-label="Details">
        <div className="tab-bar">
          <Tabs.List className="tab-list" aria-label="Details">
            {TABS.map((name) => (
              <Tabs.Trigger key={name} value={name} className="tab">
                {name}
              </Tabs.Trigger>
            ))}
          </Tabs.List>
          <span className="push" />
          {listing && <Segments label="Side" options={SIDES} value={listed} onChange={setListed} />}
        </div>
        <Tabs.Content key={tab} value={tab} className="card-body details" data-stale={side.timing.kind !== "done"}>
          {content()}
        </Tabs.Content>
      </section>
    </Tabs.Root>
  );
}
