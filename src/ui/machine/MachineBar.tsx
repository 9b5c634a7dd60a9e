import { Settings2 } from "lucide-react";
import type { ReactNode } from "react";
import { TOPOLOGY_KINDS } from "../../machine/resolve-topology.ts";
import { Flyout } from "../controls/Flyout.tsx";
import { IconButton } from "../controls/IconButton.tsx";
import { Segments } from "../controls/Segments.tsx";
import { Stepper } from "../controls/Stepper.tsx";
import { MachinePicker } from "./MachinePicker.tsx";
import { NetworkEditor } from "./NetworkEditor.tsx";
import { topologyOf, withRanks } from "./setting-changes.ts";
import type { SettingProps } from "./setting-props.ts";
import "./machine.css";

interface Props extends SettingProps {
  /** P in the last run, for when the setting leaves it open. */
  readonly ranks?: number;
  /** Whether the mode places the ranks itself. */
  readonly placed?: boolean;
  /** The mode's own controls. */
  readonly children?: ReactNode;
}

export function MachineBar({ ranks, placed, children, ...props }: Props): ReactNode {
  const { setting, onChange } = props;
  const shownRanks = setting.procs ?? ranks;
  return (
    <div className="toolbar">
      <MachinePicker {...props} />
      <Segments
        label="Topology"
        options={TOPOLOGY_KINDS}
        value={topologyOf(setting).kind}
        // P may have come from the shape that is being left.
        onChange={(topology) => onChange({ topology, ...(topologyOf(setting).fixed && { procs: shownRanks ?? null }) })}
      />
      <Flyout label="Network" align="center" trigger={<IconButton icon={Settings2} label="Network settings" />}>
        <NetworkEditor {...props} placed={placed} />
      </Flyout>
      <Stepper
        name="P"
        hint="The number of ranks"
        value={shownRanks}
        onEnter={(text) => onChange(withRanks(setting, text))}
      />
      {children}
    </div>
  );
}
