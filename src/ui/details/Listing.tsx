import type { CSSProperties, ReactNode } from "react";
import type { Run } from "../../scenario/run-scenario.ts";
import { seriesOf, spansOfReferences, type Tints } from "../program/references.ts";
import { shareAny, toggleSelection, useSelection } from "../program/selection-store.ts";
import { useActivity, type Activity } from "../program/use-doing.ts";
import { seriesColour } from "../theme/palette.ts";
import { useReveal } from "./use-reveal.ts";

/** A long line wraps under its own indentation. */
export const indentOf = (text: string): CSSProperties =>
  ({ "--indent": `${Math.max(0, text.search(/\S/))}ch` }) as CSSProperties;

/** The kinds of line at which a rank can be in each of its states. */
const LINES: Partial<Record<Activity["kind"], readonly string[]>> = {
  sending: ["send", "combine"],
  receiving: ["receive", "combine"],
  waiting: ["receive", "combine"],
};

export function Listing({ run, tints }: { readonly run: Run; readonly tints: Tints }): ReactNode {
  const selected = useSelection(({ spans }) => spans);
  const activity = useActivity();
  const list = useReveal<HTMLPreElement>(selected);
  return (
    <pre ref={list} className="listing">
      {run.listing.map(({ text, kind, span, references }, index) => {
        const spans = references.length > 0 ? spansOfReferences(run, references) : span ? [span] : [];
        const series = kind === "code" ? undefined : seriesOf(tints, spans, selected);
        const style = indentOf(text);
        const isActive =
          activity?.run === run && LINES[activity.kind]?.includes(kind) && shareAny(spans, activity.spans);
        if (spans.length === 0) {
          return (
            <span key={index} data-kind={kind} style={style}>
              {text}
            </span>
          );
        }
        return (
          <button
            key={index}
            type="button"
            data-kind={kind}
            className={isActive ? `doing doing-${activity.kind}` : undefined}
            // Tabbing stops only at communication.
            tabIndex={kind === "code" ? -1 : undefined}
            aria-pressed={shareAny(spans, selected)}
            style={
              series === undefined ? style : { ...style, color: seriesColour(series), borderLeftColor: "currentColor" }
            }
            onClick={() => toggleSelection(spans)}
          >
            {text}
          </button>
        );
      })}
    </pre>
  );
}
