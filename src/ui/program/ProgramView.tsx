import { useEffect, useMemo, useRef, useState, type ReactNode } from "react";
import { Group, Panel, Separator, usePanelRef } from "react-resizable-panels";
import { product } from "../../machine/topology.ts";
import type { ProgramScenario } from "../../scenario/program-scenario.ts";
import type { Setting } from "../../scenario/setting.ts";
import { configurationOf } from "../../scenario/sides.ts";
import { Details } from "../details/Details.tsx";
import { isExploring, useTab, type Tab } from "../details/tabs.ts";
import { SourcePane } from "../editor/SourcePane.tsx";
import { MachineBar } from "../machine/MachineBar.tsx";
import { change } from "../session/session-store.ts";
import { useEditing } from "./editing.ts";
import { Inspector } from "./Inspector.tsx";
import { PassBar } from "./PassBar.tsx";
import { useRuns, useScenario } from "./program-runs.ts";
import { ProgramStage } from "./ProgramStage.tsx";
import { select } from "./selection-store.ts";
import { ShrinkOffer } from "./ShrinkOffer.tsx";
import { EditingNotice } from "./SideMenu.tsx";
import { SizeControls } from "./SizeControls.tsx";
import { useTints } from "./use-tints.ts";
import "./program.css";

/** How much of the height the details take when a tab is opened, in per cent. */
function roomFor(tab: Tab): number {
  if (tab === "Sweep" || tab === "Ladder") return 76;
  return isExploring(tab) || tab === "Layout" ? 60 : 38;
}

export function ProgramView({ scenario }: { readonly scenario: ProgramScenario }): ReactNode {
  useScenario(scenario);
  const edited = useEditing() ?? "after";
  const configuration = useMemo(() => configurationOf(scenario, edited), [scenario, edited]);
  const ranks = useRuns((sides) => sides[edited].shown?.result.trace.ranks);
  const tints = useTints();
  const { files, grid } = configuration;

  const [tab] = useTab();
  const details = usePanelRef();
  const share = roomFor(tab);
  const [firstShare] = useState(share);
  const sized = useRef(share);
  useEffect(() => {
    if (sized.current !== share) details.current?.resize(`${share}%`);
    sized.current = share;
  }, [details, share]);

  function changeSetting(setting: Partial<Setting>): void {
    const outgrown = grid && setting.procs && setting.procs !== product(grid);
    change({ ...setting, ...(outgrown && { grid: null }) });
  }

  return (
    <Group onKeyDown={(event) => event.key === "Escape" && select([])}>
      <Panel defaultSize="39%" minSize={280}>
        <Group orientation="vertical">
          <Panel minSize={140} className="inspected">
            <SourcePane configuration={configuration} tints={tints} />
            <Inspector />
          </Panel>
          <Separator className="divider" aria-label="Height of the source" />
          <Panel panelRef={details} defaultSize={`${firstShare}%`} minSize={38}>
            <Details configuration={configuration} tints={tints} />
          </Panel>
        </Group>
      </Panel>
      <Separator className="divider" aria-label="Width of the source" />
      <Panel minSize={680}>
        <section className="card" aria-label="Simulation">
          <EditingNotice />
          <MachineBar setting={configuration} ranks={ranks} onChange={changeSetting}>
            <SizeControls files={files} defines={configuration.defines} />
          </MachineBar>
          <PassBar configuration={configuration} />
          <ShrinkOffer files={files} defines={configuration.defines} />
          <div className="card-body">
            <ProgramStage scenario={scenario} tints={tints} />
          </div>
        </section>
      </Panel>
    </Group>
  );
}
