import { Check, Info, Minus } from "lucide-react";
import type { ReactNode } from "react";
import type { Run } from "../../scenario/run-scenario.ts";
import { goTo } from "../editor/tab-store.ts";
import { seriesOf, type Tints } from "../program/references.ts";
import { shareAny, toggleSelection, useSelection } from "../program/selection-store.ts";
import { seriesColour } from "../theme/palette.ts";
import { useReveal } from "./use-reveal.ts";

export function Remarks({ run: { remarks, notes }, tints }: { readonly run: Run; readonly tints: Tints }): ReactNode {
  const selected = useSelection(({ spans }) => spans);
  const list = useReveal<HTMLUListElement>(selected);
  if (remarks.length + notes.length === 0) return <p className="empty">The compiler has nothing to remark on.</p>;
  const severalFiles = new Set(remarks.map(({ span }) => span.file)).size > 1;
  return (
    <ul ref={list} className="remarks">
      {notes.map(({ span, message }, index) => (
        <li key={`note ${index}`}>
          <button type="button" onClick={() => span && goTo(span)}>
            <span className="remark-line">{span?.line}</span>
            <span className="remark-pass">
              <Info size={13} />
              note
            </span>
            <span>{message}</span>
          </button>
        </li>
      ))}
      {remarks.map(({ pass, applied, span, related = [], message }, index) => {
        const spans = [span, ...related];
        const series = seriesOf(tints, [span]);
        return (
          <li key={index}>
            <button
              type="button"
              aria-pressed={shareAny(spans, selected)}
              style={{ borderLeftColor: series === undefined ? undefined : seriesColour(series) }}
              onClick={() => toggleSelection(spans)}
            >
              <span className="remark-line" title={`${span.file}:${span.line}`}>
                {span.line}
              </span>
              <span className="remark-pass" data-applied={applied}>
                {applied ? <Check size={13} aria-label="applied" /> : <Minus size={13} aria-label="not applied" />}
                {pass}
              </span>
              <span>
                {message} {severalFiles && <span className="hint">{span.file}</span>}
              </span>
            </button>
          </li>
        );
      })}
    </ul>
  );
}
