import type { Span } from "../../ir/diagnostic.ts";
import type { Syntax } from "./syntax.ts";

export interface ListingLine {
  /** Indented. */
  readonly text: string;
  readonly kind: "code" | "comment" | "send" | "receive" | "combine";
  readonly span?: Span;
  /** The references whose messages the line sends or receives. */
  readonly references: readonly number[];
}

export const line = (text: string, span: Span): ListingLine => ({ text, kind: "code", span, references: [] });

export const comment = (text: string, syntax: Syntax): ListingLine => ({
  text: `${syntax.comment} ${text}`,
  kind: "comment",
  references: [],
});

export const indented = (lines: readonly ListingLine[]): ListingLine[] =>
  lines.map((inner) => ({ ...inner, text: `  ${inner.text}` }));

export function enclosed([open, close]: readonly string[], lines: readonly ListingLine[], span: Span): ListingLine[] {
  return [line(open, span), ...indented(lines), line(close, span)];
}
