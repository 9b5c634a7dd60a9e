import type { ReactNode } from "react";
import type { ProgramScenario } from "../../scenario/program-scenario.ts";
import { configurationOf } from "../../scenario/sides.ts";
import { Problems } from "../editor/Problems.tsx";
import { useTabs } from "../editor/tab-store.ts";
import { useEditing } from "../program/editing.ts";
import { Inspector } from "../program/Inspector.tsx";
import { PassBar } from "../program/PassBar.tsx";
import { problemsOfBoth, useRuns, useScenario } from "../program/program-runs.ts";
import { ProgramStage } from "../program/ProgramStage.tsx";
import { ShrinkOffer } from "../program/ShrinkOffer.tsx";
import { EditingNotice } from "../program/SideMenu.tsx";
import { useTints } from "../program/use-tints.ts";
import { SourceText } from "./SourceText.tsx";

/** The Program mode for an audience: the source, the optimizations and the runs. */
export function ProgramShow({ scenario }: { readonly scenario: ProgramScenario }): ReactNode {
  useScenario(scenario);
  const configuration = configurationOf(scenario, useEditing() ?? "after");
  const { files, defines } = configuration;
  const tints = useTints();
  const name = useTabs(({ shown }) => shown);
  const problems = problemsOfBoth(useRuns());
  const wanted = name ?? [...tints.values()][0]?.span.file;
  return (
    <div className="show">
      <div className="inspected show-source">
        <section className="card" aria-label="Source">
          <SourceText file={files.find((file) => file.name === wanted) ?? files[0]} tints={tints} />
          <Problems problems={problems} configuration={configuration} />
        </section>
        <Inspector />
      </div>
      <section className="card" aria-label="Simulation">
        <EditingNotice />
        <PassBar configuration={configuration} />
        <ShrinkOffer files={files} defines={defines} />
        <div className="card-body">
          <ProgramStage scenario={scenario} tints={tints} />
        </div>
      </section>
    </div>
  );
}
