import { useEffect, type RefObject } from "react";
import type { Span } from "../../ir/diagnostic.ts";
import type { Remark } from "../../ir/remark.ts";
import { usePlayback } from "../playback/playback-store.ts";
import { useActivity } from "../program/use-doing.ts";
import type { SourceEditor } from "./create-editor.ts";
import { rangeOf, type monaco } from "./monaco.ts";

type Parts = RefObject<SourceEditor | null>;
type Mark = readonly [Span, monaco.editor.IModelDecorationOptions];

function decorate({ editor }: SourceEditor, file: string, marks: readonly Mark[]): () => void {
  const collection = editor.createDecorationsCollection(
    marks.flatMap(([span, options]) => (span.file === file ? { range: rangeOf(span), options } : [])),
  );
  return () => collection.clear();
}

/** Underlines both references of each dependence that stopped a pass. */
export function useDependenceMarks(parts: Parts, file: string, remarks: readonly Remark[] | undefined): void {
  useEffect(() => {
    const marks = (remarks ?? []).flatMap(({ applied, pass, message, span, related = [] }) => {
      // As code, so that nothing in a name is read as Markdown.
      const hoverMessage = { value: `    ${pass}: ${message.replace(/\s+/g, " ")}` };
      // Vectorization may leave some loops and be stopped at the next, and then relates what stopped it.
      const ends = (!applied || pass === "vectorize") && related.length > 0 ? [span, ...related] : [];
      return ends.map((end): Mark => [end, { className: "dependence", hoverMessage }]);
    });
    return decorate(parts.current!, file, marks);
  }, [parts, file, remarks]);
}

/** Marks the lines at which the selected rank is, in the colour of its state. It renders nothing itself. */
export function ActivityMarks({ parts, file }: { readonly parts: Parts; readonly file: string }): null {
  const activity = useActivity();
  useEffect(() => {
    const options = { isWholeLine: true, className: `doing doing-${activity?.kind}` };
    const lines = new Map(activity?.spans.map((span) => [`${span.file}:${span.line}`, span]));
    const first = activity?.spans.find((span) => span.file === file);
    // In play the text stays where it is, or it could not be read.
    if (first && !usePlayback.getState().playing)
      parts.current!.editor.revealRangeInCenterIfOutsideViewport(rangeOf(first));
    return decorate(
      parts.current!,
      file,
      [...lines.values()].map((span) => [span, options]),
    );
  }, [parts, file, activity]);
  return null;
}
