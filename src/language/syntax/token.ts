import type { Span } from "../../ir/diagnostic.ts";

export interface Token {
  /** A keyword is a name, and an operator or punctuation mark is a symbol. */
  readonly kind: "name" | "symbol" | "number" | "string" | "character" | "pragma" | "end";
  readonly text: string;
  readonly span: Span;
}

/** The spelling by which a grammar knows a token. A literal has none, so the string "+" is never an operator. */
export const spellingOf = ({ kind, text }: Token): string => (kind === "name" || kind === "symbol" ? text : "");
