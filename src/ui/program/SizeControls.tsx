import { Ellipsis } from "lucide-react";
import type { ReactNode } from "react";
import { withDefine, type Configuration } from "../../scenario/program-scenario.ts";
import { parseDefine, parseNumber, parseSeed } from "../../scenario/typed-values.ts";
import type { Size } from "../../scenario/work.ts";
import { Field } from "../controls/Field.tsx";
import { Flyout } from "../controls/Flyout.tsx";
import { IconButton } from "../controls/IconButton.tsx";
import { Row } from "../controls/Row.tsx";
import { Stepper } from "../controls/Stepper.tsx";
import { change, write } from "../session/session-store.ts";
import { formatArguments, parseArguments } from "./arguments.ts";
import { useRuns } from "./program-runs.ts";
import { defineOf } from "./sizes.ts";

/** The rest are on demand. */
const SIZES_IN_SIGHT = 2;

interface Props {
  readonly configuration: Configuration;
}

export function SizeControls({ configuration }: Props): ReactNode {
  const sizes = useRuns(({ after }) => after.sizes) ?? [];
  const control = (size: Size): ReactNode => <SizeStepper key={size.name} size={size} configuration={configuration} />;
  return (
    <>
      {sizes
        .filter(({ value }) => Number.isInteger(value))
        .slice(0, SIZES_IN_SIGHT)
        .map(control)}
      <Flyout
        label="Inputs"
        align="end"
        trigger={<IconButton icon={Ellipsis} label="All sizes, arguments and input" />}
      >
        <div className="form">
          {sizes.length > 0 && (
            <Row name="Sizes" hint="Empty a field to return to the value in the source.">
              <div className="row">{sizes.map(control)}</div>
            </Row>
          )}
          <Inputs configuration={configuration} />
        </div>
      </Flyout>
    </>
  );
}

function SizeStepper({ size, configuration: { defines } }: Props & { readonly size: Size }): ReactNode {
  const define = defineOf(size, defines);
  const { file, line } = size.span;
  const set = (text: string): void =>
    change({
      defines: withDefine(defines, define?.name ?? size.name, text.trim() ? String(parseNumber(text)) : undefined),
    });
  const typed = Number(define?.value);
  return (
    <Stepper
      name={size.name}
      hint={define ? `Overrides line ${line} of ${file}. Empty it to undo that.` : `From line ${line} of ${file}`}
      value={Number.isFinite(typed) ? typed : size.value}
      overridden={Boolean(define)}
      onEnter={set}
    />
  );
}

function Inputs({ configuration }: Props): ReactNode {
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
