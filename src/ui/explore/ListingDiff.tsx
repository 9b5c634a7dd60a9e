import { structuredPatch } from "diff";
import { useMemo, type ReactNode } from "react";
import type { ListingLine } from "../../export/listing.ts";
import { indentOf } from "../details/Listing.tsx";

/** Comparing takes time by the square of the number of changed lines. */
const OPTIONS = { maxEditLength: 2000, context: 2, ignoreWhitespace: true };

type Props = Record<"older" | "newer", readonly ListingLine[]>;

const textOf = (lines: readonly ListingLine[]): string =>
  lines.map(({ text, kind }) => (kind === "comment" ? "" : `${text}\n`)).join("");

export function ListingDiff({ older, newer }: Props): ReactNode {
  const patch = useMemo(() => structuredPatch("", "", textOf(older), textOf(newer), "", "", OPTIONS), [older, newer]);
  if (!patch) return <p className="hint lead">Too many lines change to show them here.</p>;
  if (patch.hunks.length === 0)
    return <p className="hint lead">It changes nothing here: it finds nothing to do, or would not pay.</p>;
  return patch.hunks.map(({ lines }, hunk) => (
    <pre key={hunk} className="listing diff">
      {lines.map((line, at) => {
        const Line = line[0] === "+" ? "ins" : line[0] === "-" ? "del" : "span";
        return (
          <Line key={at} style={indentOf(line.slice(1))}>
            {`${line[0]} ${line.slice(1)}`}
          </Line>
        );
      })}
    </pre>
  ));
}
