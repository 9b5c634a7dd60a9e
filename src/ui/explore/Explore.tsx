import { Tabs } from "radix-ui";
import type { ReactNode } from "react";
import { EXPLORE_TABS, useShownSide, useTab, type Tab } from "../details/tabs.ts";
import { useRuns } from "../program/program-runs.ts";
import { Algorithms } from "./Algorithms.tsx";
import { Candidates } from "./Candidates.tsx";
import { Ladder } from "./Ladder.tsx";
import type { EarlyProps } from "./panel-props.ts";
import { Strips } from "./Strips.tsx";
import { Sweep } from "./Sweep.tsx";
import { Time } from "./Time.tsx";
import { Traffic } from "./Traffic.tsx";
import "./explore.css";

const NO_RUN = <p className="empty">There is no finished run to show.</p>;

export default function Explore({ configuration, run }: EarlyProps): ReactNode {
  const [tab, setTab] = useTab();
  const [side] = useShownSide();
  const { shown, timing } = useRuns((runs) => runs[side]);

  function content(): ReactNode {
    if (tab === "Sweep") return <Sweep {...{ configuration, run }} />;
    if (tab === "Ladder") return <Ladder configuration={configuration} />;
    if (tab === "Strips") return <Strips configuration={configuration} />;
    if (tab === "Time") return shown ? <Time side={side} run={shown.result} /> : NO_RUN;
    if (tab === "Traffic") return shown ? <Traffic side={side} run={shown.result} /> : NO_RUN;
    if (!run) return NO_RUN;
    return tab === "Candidates" ? (
      <Candidates {...{ configuration, run }} />
    ) : (
      <Algorithms {...{ configuration, run }} />
    );
  }

  return (
    <Tabs.Root className="explore" value={tab} onValueChange={(name) => setTab(name as Tab)}>
      <Tabs.List aria-label="Explore">
        {EXPLORE_TABS.map((name) => (
          <Tabs.Trigger key={name} value={name}>
            {name}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      <Tabs.Content
        key={tab}
        value={tab}
        className="details"
        data-stale={["Time", "Traffic"].includes(tab) && timing.kind !== "done"}
      >
        {content()}
      </Tabs.Content>
    </Tabs.Root>
  );
}
