import type { ReactNode } from "react";
import { product } from "../../../machine/topology.ts";
import type { Catalogue } from "../../../scenario/collective-run.ts";
import type { CollectiveConfiguration, CollectiveScenario } from "../../../scenario/collective-scenario.ts";
import { refuse } from "../../../scenario/failure.ts";
import { configurationOf } from "../../../scenario/sides.ts";
import { formatShape, parseNumber, parseShape, parseWhole } from "../../../scenario/typed-values.ts";
import { Stepper } from "../../controls/Stepper.tsx";
import { withRanks } from "../../machine/setting-changes.ts";
import { Entry } from "../Entry.tsx";
import { SubjectPicker } from "../SubjectPicker.tsx";

interface Props {
  readonly scenario: CollectiveScenario;
  readonly ranks: number;
  readonly catalogue?: Catalogue;
  readonly onChange: (change: Partial<CollectiveConfiguration>) => void;
}

/** The operation and those of its arguments that matter. */
export function CallBar({ scenario, ranks, catalogue, onChange }: Props): ReactNode {
  const configuration = configurationOf(scenario, "after");
  const { operation, bytes, root, grid, distance, placement } = configuration;

  function enterRoot(text: string): void {
    const root = parseWhole(text, 0);
    if (root >= ranks) refuse("option", `The root must be a rank from 0 to ${ranks - 1}`);
    onChange({ root });
  }

  function enterGrid(text: string): void {
    const grid = text.trim() ? parseShape(text) : null;
    onChange({ grid, ...withRanks(configuration, String(grid ? product(grid) : ranks)) });
  }

  return (
    <div className="toolbar">
      <SubjectPicker scenario={scenario} summary={catalogue?.summary} />
      {operation !== "barrier" && (
        <Stepper
          name="bytes"
          hint={operation === "alltoall" ? "The size of one pair’s message" : "The size of the whole vector"}
          value={bytes}
          onEnter={(text) => onChange({ bytes: parseWhole(text, 0) })}
        />
      )}
      {(catalogue?.rooted ?? root > 0) && (
        <Entry name="root" hint="The rank at the root" value={String(root)} onEnter={enterRoot} />
      )}
      {(operation === "shift" || placement === "gray" || grid) && (
        <Entry
          name="grid"
          hint="The axes of a shift and of Gray placement, such as 4x4"
          value={formatShape(grid ?? [ranks])}
          onEnter={enterGrid}
        />
      )}
      {operation === "shift" && (
        <Entry
          name="distance"
          hint="How far the shift goes along each axis"
          value={String(distance)}
          onEnter={(text) => onChange({ distance: parseNumber(text) })}
        />
      )}
    </div>
  );
}
