import type { ReactNode } from "react";
import type { Trace } from "../../simulator/trace.ts";

/** One of the two runs on show. */
export interface Side {
  readonly title: string;
  /** Stands in for the title on the screen. */
  readonly heading?: ReactNode;
  /** Shown beside the network. */
  readonly companion?: ReactNode;
  /** Shown beside the title. */
  readonly header?: ReactNode;
  readonly trace?: Trace;
  /** Why there is no trace, or why the one given is about to be replaced. `progress` runs from 0 to 1. */
  readonly status?: { readonly text: string; readonly progress?: number };
  /** The colour series of the messages with this origin; undefined for none. */
  readonly seriesOf: (origin: number) => number | undefined;
  /** What a message carries, given its index in the trace. Newlines are kept. */
  readonly describe: (message: number) => string | Promise<string>;
  /** Messages with these origins stand out and the rest are dimmed. Undefined when nothing is selected. */
  readonly selected?: ReadonlySet<number>;
  /** Ascending times at which the step buttons stop. By default they stop at every message. */
  readonly steps?: readonly number[];
}
