import { SlidersHorizontal } from "lucide-react";
import type { ReactNode } from "react";
import type { Configuration } from "../../scenario/program-scenario.ts";
import { parseDefine, parseSeed } from "../../scenario/typed-values.ts";
import { Field } from "../controls/Field.tsx";
import { Flyout } from "../controls/Flyout.tsx";
import { Row } from "../controls/Row.tsx";
import { change, write } from "../session/session-store.ts";
import { formatArguments, parseArguments } from "./arguments.ts";
import { useSizes } from "./program-runs.ts";
import { SizeStepper } from "./SizeControls.tsx";

interface Props {
  readonly configuration: Configuration;
}

/** All that a program takes in besides its source. */
export function Inputs({ configuration }: Props): ReactNode {
  const sizes = useSizes(configuration.files);
  const trigger = (
    <button type="button" className="button quiet">
      <SlidersHorizontal />
      Inputs
    </button>
  );
  return (
    <Flyout label="Inputs" align="end" trigger={trigger}>
      <div className="form">
        {sizes.length > 0 && (
          <Row name="Sizes" hint="Empty a field to return to the value in the source.">
            <div className="row">
              {sizes.map((size, index) => (
                <SizeStepper key={index} size={size} defines={configuration.defines} />
              ))}
            </div>
          </Row>
        )}
        <Surroundings configuration={configuration} />
      </div>
    </Flyout>
  );
}

function Surroundings({ configuration }: Props): ReactNode {
  const { defines, standardInput, seed } = configuration;
  return (
    <>
      <Row name="Defines" hint="As for -D, such as SMALL_DATASET N=100.">
        <Field
          label="Defines"
          size={40}
          value={formatArguments(defines.map(({ name, value }) => `${name}=${value}`))}
          onEnter={(text) => change({ defines: parseArguments(text).map(parseDefine) })}
        />
      </Row>
      <Row name="Arguments" hint="Separated by spaces. Quote one that contains a space.">
        <Field
          label="Arguments"
          size={40}
          value={formatArguments(configuration.arguments)}
          onEnter={(text) => change({ arguments: parseArguments(text) })}
        />
      </Row>
      <Row name="Standard input">
        <textarea
          className="text-area"
          aria-label="Standard input"
          rows={4}
          spellCheck={false}
          value={standardInput}
          onChange={(event) => write({ standardInput: event.target.value })}
        />
      </Row>
      <Row name="Seed" hint="For random numbers, the data of bare loops, and random placement.">
        <Field label="Seed" size={10} value={String(seed)} onEnter={(text) => change({ seed: parseSeed(text) })} />
      </Row>
    </>
  );
}
