import { Tabs } from "radix-ui";
import { lazy, Suspense, useState, type ReactNode } from "react";
import type { Configuration } from "../../scenario/program-scenario.ts";
import { SIDES } from "../../scenario/sides.ts";
import { Segments } from "../controls/Segments.tsx";
import { MpiDownload } from "../download/MpiDownload.tsx";
import { useEditing } from "../program/editing.ts";
import { useRuns } from "../program/program-runs.ts";
import type { Tints } from "../program/references.ts";
import { Layouts } from "./Layouts.tsx";
import { Listing } from "./Listing.tsx";
import { Output } from "./Output.tsx";
import { Remarks } from "./Remarks.tsx";
import { BASIC_TABS, isExploring, useShownSide, useTab, type Tab } from "./tabs.ts";
import "./details.css";

const Explore = lazy(() => import("../explore/Explore.tsx"));

const EXPLORE = "Explore";
const SIDED: readonly Tab[] = ["Per-rank code", "Layout"];

interface Props {
  readonly configuration: Configuration;
  readonly tints: Tints;
}

export function Details({ configuration, tints }: Props): ReactNode {
  const [tab, setTab] = useTab();
  const [explored, setExplored] = useState<Tab>("Time");
  if (isExploring(tab) && tab !== explored) setExplored(tab);
  const [shownSide, setShownSide] = useShownSide();
  const edited = useEditing() ?? "after";
  const side = useRuns((runs) => runs[SIDED.includes(tab) ? shownSide : edited]);
  const run = side.shown?.result;
  const outer = isExploring(tab) ? EXPLORE : tab;

  function content(): ReactNode {
    if (tab === "Output") return <Output side={side} />;
    if (outer === EXPLORE) return <Explore configuration={configuration} run={run} />;
    if (!run) return <p className="empty">There is no finished run to show.</p>;
    if (tab === "Layout") return <Layouts run={run} side={shownSide} configuration={configuration} />;
    return tab === "Remarks" ? <Remarks run={run} tints={tints} /> : <Listing run={run} tints={tints} />;
  }

  return (
    <Tabs.Root asChild value={outer} onValueChange={(name) => setTab(name === EXPLORE ? explored : (name as Tab))}>
      <section className="card" aria-label="Details">
        <div className="tab-bar">
          <Tabs.List className="tab-list" aria-label="Details">
            {[...BASIC_TABS, EXPLORE].map((name) => (
              <Tabs.Trigger key={name} value={name} className="tab">
                {name}
              </Tabs.Trigger>
            ))}
          </Tabs.List>
          <span className="push" />
          {tab === "Per-rank code" && <MpiDownload side={shownSide} />}
          {[...SIDED, "Time", "Traffic"].includes(tab) && (
            <Segments label="Side" options={SIDES} value={shownSide} onChange={setShownSide} />
          )}
        </div>
        <Tabs.Content
          key={outer}
          value={outer}
          className="card-body details"
          data-stale={outer !== EXPLORE && side.timing.kind !== "done"}
        >
          <Suspense>{content()}</Suspense>
        </Tabs.Content>
      </section>
    </Tabs.Root>
  );
}
