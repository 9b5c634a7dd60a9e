import { RotateCcw } from "lucide-react";
import type { ReactNode } from "react";
import type { ParameterName } from "../../machine/machine.ts";
import { PARAMETER_NAMES, PARAMETERS, withParameters } from "../../machine/parameters.ts";
import { machineOf } from "../../scenario/resolve-setting.ts";
import { Field } from "../controls/Field.tsx";
import { IconButton } from "../controls/IconButton.tsx";
import type { SettingProps } from "./setting-props.ts";
import { unitFor } from "./units.ts";

export function MachineEditor(props: SettingProps): ReactNode {
  return (
    <div className="parameters">
      <p className="hint">
        Each figure is marked: published, derived from others, recalled but not confirmed, or assumed.
      </p>
      {PARAMETER_NAMES.map((name) => (
        <Parameter key={name} name={name} {...props} />
      ))}
    </div>
  );
}

function Parameter({ name, setting, onChange }: SettingProps & { readonly name: ParameterName }): ReactNode {
  const parameter = PARAMETERS[name];
  const [machine, base] = [machineOf(setting), machineOf({ ...setting, parameters: {} })];
  const { mark, note } = machine.sources[name];

  function set(value: number | string): void {
    withParameters(base, { [name]: value });
    const { [name]: _, ...others } = setting.parameters;
    onChange({ parameters: value === base[name] ? others : { ...others, [name]: value } });
  }

  function control(): ReactNode {
    if (parameter.kind === "choice") {
      return (
        <select
          className="select"
          aria-label={parameter.label}
          value={machine[name]}
          onChange={(event) => set(event.target.value)}
        >
          {parameter.choices.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      );
    }
    // The unit follows the preset's figure, so that it holds still while another is typed.
    const unit = unitFor(parameter.unit, Number(base[name]));
    return (
      <>
        <Field
          label={parameter.label}
          value={unit.format(Number(machine[name]))}
          onEnter={(text) => set(unit.parse(text))}
        />
        <span className="hint">{unit.name}</span>
      </>
    );
  }

  return (
    <div className="parameter">
      <div>
        <strong title={parameter.meaning}>{parameter.label}</strong>{" "}
        <span className="mark" data-mark={mark}>
          {mark}
        </span>
        <p className="hint">{note}</p>
      </div>
      {machine[name] !== base[name] && (
        <IconButton icon={RotateCcw} label={`Reset ${parameter.label}`} onClick={() => set(base[name])} />
      )}
      <div className="parameter-control">{control()}</div>
    </div>
  );
}
