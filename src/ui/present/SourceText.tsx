import { group } from "d3";
import { useEffect, useRef, type CSSProperties, type ReactNode } from "react";
import type { SourceFile } from "../../ir/diagnostic.ts";
import type { Tints } from "../program/references.ts";
import { shareAny, toggleSelection, useSelection } from "../program/selection-store.ts";
import { seriesColour } from "../theme/palette.ts";

type Tint = NonNullable<ReturnType<Tints["get"]>>;

interface Props {
  readonly file: SourceFile;
  readonly tints: Tints;
}

/** A file to read and point at, which opens on its communication. */
export function SourceText({ file, tints }: Props): ReactNode {
  const box = useRef<HTMLPreElement>(null);
  const selected = useSelection(({ spans }) => spans);
  const own = [...tints.values()].filter(({ span }) => span.file === file.name);
  const byLine = group(own, ({ span }) => span.line);
  const firstLine = own[0]?.span.line;

  useEffect(() => {
    const first = box.current!.querySelector("button");
    box.current!.scrollTop = first ? first.offsetTop - box.current!.clientHeight / 2.5 : 0;
  }, [file.text, firstLine]);

  function tinted(text: string, marks: readonly Tint[]): ReactNode[] {
    let done = 0;
    const parts = marks.flatMap(({ span, series }) => {
      // A reference within another one's subscript has the outer one's colour.
      if (span.column - 1 < done) return [];
      const before = text.slice(done, span.column - 1);
      done = span.endLine === span.line ? span.endColumn - 1 : text.length;
      return [
        before,
        <button
          key={span.column}
          type="button"
          style={{ "--ink": seriesColour(series) } as CSSProperties}
          aria-pressed={shareAny([span], selected)}
          onClick={() => toggleSelection([span])}
        >
          {text.slice(span.column - 1, done)}
        </button>,
      ];
    });
    return [...parts, text.slice(done)];
  }

  return (
    <pre ref={box} className="source-text" role="group" aria-label={file.name} tabIndex={0}>
      {file.text.split(/\r\n?|\n/).map((text, index) => (
        <span key={index} style={{ "--indent": `${text.search(/\S/) + 2}ch` } as CSSProperties}>
          {tinted(text, byLine.get(index + 1) ?? [])}
        </span>
      ))}
    </pre>
  );
}
