import type { ReactNode } from "react";
import { PARAMETERS } from "../../machine/parameters.ts";
import { machineOf } from "../../scenario/resolve-setting.ts";
import { NETWORKS, PLACEMENTS, type Setting } from "../../scenario/setting.ts";
import { Field } from "../controls/Field.tsx";
import { Row } from "../controls/Row.tsx";
import { Segments } from "../controls/Segments.tsx";
import { topologyOf, withDetails } from "./setting-changes.ts";
import type { SettingProps } from "./setting-props.ts";

const NETWORK_HINTS: Record<Setting["network"], string> = {
  ideal: "Messages never wait for one another on a link.",
  links: "Each message follows its route and waits for busy links.",
  packets: "Messages are cut into packets, which wait for room in the routers' buffers.",
};

const PLACEMENT_HINTS: Record<Setting["placement"], string> = {
  binary: "Rank r runs on node r.",
  gray: "Neighbours in the grid are one hop apart on a hypercube.",
  random: "Ranks are shuffled over the nodes, by the seed.",
};

export function NetworkEditor({ setting, onChange, placed }: SettingProps & { readonly placed?: boolean }): ReactNode {
  const { network, placement, parameters } = setting;
  return (
    <div className="form">
      <Shape setting={setting} onChange={onChange} />
      <Row name="Network" hint={NETWORK_HINTS[network]}>
        <Segments label="Network" options={NETWORKS} value={network} onChange={(network) => onChange({ network })} />
      </Row>
      <Row name="Ports" hint={PARAMETERS.ports.meaning}>
        <Segments
          label="Ports"
          options={["one", "all"]}
          value={machineOf(setting).ports}
          onChange={(ports) => onChange({ parameters: { ...parameters, ports } })}
        />
      </Row>
      {!placed && (
        <Row name="Placement" hint={PLACEMENT_HINTS[placement]}>
          <Segments
            label="Placement"
            options={PLACEMENTS}
            value={placement}
            onChange={(placement) => onChange({ placement })}
          />
        </Row>
      )}
    </div>
  );
}

function Shape({ setting, onChange }: SettingProps): ReactNode {
  const { kind, details } = topologyOf(setting);
  const [first = "", taper = ""] = details;
  const row = (
    name: string,
    hint: string,
    value: string,
    placeholder: string,
    toDetails: (text: string) => string[],
  ) => (
    <Row name={name} hint={hint}>
      <Field
        label={name}
        {...{ value, placeholder }}
        onEnter={(text) => onChange(withDetails(setting, toDetails(text)))}
      />
    </Row>
  );
  if (kind === "hypercube") return row("Dimensions", "d dimensions make 2ᵈ nodes.", first, "to fit P", Array.of);
  if (kind !== "fat-tree") return row("Shape", "Sides such as 8x4x4, or 3d to fit P.", first, "to fit P", Array.of);
  return (
    <>
      {row("Arity", "The children of each switch.", first, "4", (arity) => [arity])}
      {row("Taper", "Children per parent, from the lowest switches up, such as 2,2.", taper, "none", (text) => [
        first || "4",
        text || "1",
      ])}
    </>
  );
}
