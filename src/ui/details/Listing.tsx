import type { CSSProperties, ReactNode } from "react";
import type { Run } from "../../scenario/run-scenario.ts";
import { seriesOf, spansOfReferences, type Tints } from "../program/references.ts";
import { shareAny, toggleSelection, useSelection } from "../program/selection-store.ts";
import { seriesColour } from "../theme/palette.ts";
import { useReveal } from "./use-reveal.ts";

export function Listing({ run, tints }: { readonly run: Run; readonly tints: Tints }): ReactNode {
  const selected = useSelection(({ spans }) => spans);
  const list = useReveal<HTMLPreElement>(selected);
  return (
    <pre ref={list} className="listing">
      {run.listing.map(({ text, kind, span, references }, index) => {
        const spans = references.length > 0 ? spansOfReferences(run, references) : span ? [span] : [];
        const series = kind === "code" ? undefined : seriesOf(tints, spans, selected);
        // A long line wraps under its own indentation.
        const style = { "--indent": `${Math.max(0, text.search(/\S/))}ch` } as CSSProperties;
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
