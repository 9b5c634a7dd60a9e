import type { ReactNode } from "react";
import { withDefine, type Configuration } from "../../scenario/program-scenario.ts";
import { parseNumber } from "../../scenario/typed-values.ts";
import type { Size } from "../../scenario/work.ts";
import { Stepper } from "../controls/Stepper.tsx";
import { change } from "../session/session-store.ts";
import { useSizes } from "./program-runs.ts";
import { defineOf } from "./sizes.ts";

/** The style sheet hides those that do not fit. All of them are under Inputs. */
const MOST_IN_SIGHT = 3;

/** A longer name would not be legible there, and is more often a library's switch than a problem's size. */
const LONGEST_NAME = 12;

type Props = Pick<Configuration, "defines">;

export function SizeControls({ defines, files }: Props & Pick<Configuration, "files">): ReactNode {
  const sizes = useSizes(files);
  return (
    <div className="sizes">
      {sizes
        .filter(({ name, value }) => Number.isInteger(value) && name.length <= LONGEST_NAME)
        .slice(0, MOST_IN_SIGHT)
        .map((size, index) => (
          <SizeStepper key={index} size={size} defines={defines} />
        ))}
    </div>
  );
}

export function SizeStepper({ size, defines }: Props & { readonly size: Size }): ReactNode {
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
