import { PARAMETER_NAMES, PARAMETERS } from "../../machine/parameters.ts";
import { machineOf } from "../../scenario/resolve-setting.ts";
import type { Setting } from "../../scenario/setting.ts";
import { unitFor } from "../machine/units.ts";

/** The parameters that a setting overrides, in the units of the machine editor. */
export function describeParameters(setting: Setting): string {
  const machine = machineOf(setting);
  return PARAMETER_NAMES.filter((name) => Object.hasOwn(setting.parameters, name))
    .map((name) => {
      const [parameter, value] = [PARAMETERS[name], machine[name]];
      if (parameter.kind === "choice") return `${parameter.label}: ${value}`;
      const unit = unitFor(parameter.unit, Number(value));
      return `${parameter.label}: ${unit.format(Number(value))} ${unit.name}`;
    })
    .join(", ");
}
