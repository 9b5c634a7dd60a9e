import { ChevronDown } from "lucide-react";
import { Popover } from "radix-ui";
import type { ReactNode } from "react";
import type { AlgorithmEntry } from "../../../scenario/collective-run.ts";
import type { CollectiveConfiguration } from "../../../scenario/collective-scenario.ts";
import { machineOf } from "../../../scenario/resolve-setting.ts";
import { PLACEMENTS } from "../../../scenario/setting.ts";
import type { SideName } from "../../../scenario/sides.ts";
import { Field } from "../../controls/Field.tsx";
import { Flyout } from "../../controls/Flyout.tsx";
import { Segments } from "../../controls/Segments.tsx";
import { withPorts } from "../changes.ts";
import { sideColour, SIDE_TITLES } from "../sides.ts";
import { familyOf } from "./naming.ts";

interface Props {
  readonly side: SideName;
  readonly configuration: CollectiveConfiguration;
  readonly algorithms: readonly AlgorithmEntry[];
  readonly onChange: (change: Partial<CollectiveConfiguration>) => void;
}

const AUTO: AlgorithmEntry = {
  name: "auto",
  summary: "The fastest of those that apply, on this machine and at this size.",
  lacks: null,
  tuning: null,
  baseline: false,
};

const TUNINGS = { packets: "Packets", factors: "Factors of P" };

/** One side's algorithm, and the settings that it may have to itself. */
export function AlgorithmPicker({ side, configuration, algorithms, onChange }: Props): ReactNode {
  const { algorithm, placement } = configuration;
  const family = familyOf(algorithm);
  const tuning = algorithms.find(({ name }) => name === family)?.tuning;
  const label = `${SIDE_TITLES[side]} algorithm`;
  const trigger = (
    <button type="button" className="button contender" aria-label={`${label}: ${algorithm}`}>
      <i style={{ background: sideColour(side) }} />
      <span>{algorithm}</span>
      <ChevronDown />
    </button>
  );
  return (
    <Flyout label={label} trigger={trigger}>
      <div className="algorithms">
        {[AUTO, ...algorithms].map(({ name, summary, lacks }) => (
          <Popover.Close
            key={name}
            className="choice"
            aria-current={name === family}
            data-lacking={lacks !== null}
            onClick={() => onChange({ algorithm: name })}
          >
            <strong>{name}</strong>
            <span className="hint">{lacks ? `Doesn’t apply here: it needs ${lacks}.` : summary}</span>
          </Popover.Close>
        ))}
      </div>
      <div className="gallery-foot row own-setting">
        <span className="hint">This side only</span>
        <Segments
          label="Placement"
          options={PLACEMENTS}
          value={placement}
          onChange={(placement) => onChange({ placement })}
        />
        <Segments
          label="Ports"
          options={["one port", "all ports"]}
          value={machineOf(configuration).ports === "one" ? "one port" : "all ports"}
          onChange={(ports) => onChange({ parameters: withPorts(configuration, ports.split(" ")[0]) })}
        />
        {tuning && (
          <Field
            label={TUNINGS[tuning]}
            title={TUNINGS[tuning]}
            placeholder={`${tuning}: the best`}
            value={algorithm.split(":")[1] ?? ""}
            onEnter={(text) => onChange({ algorithm: text.trim() ? `${family}:${text.trim()}` : family })}
          />
        )}
      </div>
    </Flyout>
  );
}
