import type { Span } from "./diagnostic.ts";

/** What a part of the compiler did, or what stopped it. */
export interface Remark {
  /** An optimization's name, or "normalize", "layout", "partition" or "reduction". */
  readonly pass: string;
  readonly applied: boolean;
  readonly span: Span;
  readonly message: string;
  /** The other references concerned, such as the write that a dependence comes from. */
  readonly related?: readonly Span[];
}
