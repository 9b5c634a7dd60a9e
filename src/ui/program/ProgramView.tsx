import { useEffect, useMemo, type ReactNode } from "react";
import { Group, Panel, Separator } from "react-resizable-panels";
import { useShallow } from "zustand/react/shallow";
import { product } from "../../machine/topology.ts";
import type { ProgramScenario } from "../../scenario/program-scenario.ts";
import type { Setting } from "../../scenario/setting.ts";
import { configurationOf } from "../../scenario/sides.ts";
import { Details } from "../details/Details.tsx";
import { SourcePane } from "../editor/SourcePane.tsx";
import { MachineBar } from "../machine/MachineBar.tsx";
import { change } from "../session/session-store.ts";
import { PassBar } from "./PassBar.tsx";
import { useRuns, useScenario } from "./program-runs.ts";
import { ProgramStage } from "./ProgramStage.tsx";
import { tintsOf } from "./references.ts";
import { select } from "./selection-store.ts";
import { ShrinkOffer } from "./ShrinkOffer.tsx";
import { SizeControls } from "./SizeControls.tsx";
import "./program.css";

export function ProgramView({ scenario }: { readonly scenario: ProgramScenario }): ReactNode {
  useScenario(scenario);
  const configuration = useMemo(() => configurationOf(scenario, "after"), [scenario]);
  const runs = useRuns(useShallow(({ before, after }) => [before, after].flatMap(({ shown }) => shown?.result ?? [])));
  const tints = useMemo(() => tintsOf(runs), [runs]);
  const { files, grid } = configuration;

  // Places in the old text mean nothing in the new.
  useEffect(() => select([]), [files]);

  function changeSetting(setting: Partial<Setting>): void {
    const outgrown = grid && setting.procs && setting.procs !== product(grid);
    change({ ...setting, ...(outgrown && { grid: null }) });
  }

  return (
    <Group onKeyDown={(event) => event.key === "Escape" && select([])}>
      <Panel defaultSize="39%" minSize={280}>
        <Group orientation="vertical">
          <Panel defaultSize="62%" minSize={140}>
            <SourcePane configuration={configuration} tints={tints} />
          </Panel>
          <Separator className="divider" aria-label="Height of the source" />
          <Panel minSize={38}>
            <Details configuration={configuration} tints={tints} />
          </Panel>
        </Group>
      </Panel>
      <Separator className="divider" aria-label="Width of the source" />
      <Panel minSize={680}>
        <section className="card" aria-label="Simulation">
          <MachineBar setting={configuration} ranks={runs.at(-1)?.trace.ranks} onChange={changeSetting}>
            <SizeControls files={files} defines={configuration.defines} />
          </MachineBar>
          <PassBar passes={configuration.passes} />
          <ShrinkOffer files={files} defines={configuration.defines} />
          <div className="card-body">
            <ProgramStage scenario={scenario} tints={tints} />
          </div>
        </section>
      </Panel>
    </Group>
  );
}
