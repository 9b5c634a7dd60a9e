import type { ReactNode } from "react";
import type { Subject } from "../../scenario/export-formats.ts";
import type { CriticalPath } from "../../simulator/queries/critical-path.ts";
import type { Trace } from "../../simulator/trace.ts";
import type { Target } from "./picture.ts";

/** What is singled out in a side's pictures. */
export interface Marks {
  /** These messages, in order of sending, stand out in place of those of the selected origins. */
  readonly among?: Uint32Array;
  readonly message?: number;
  readonly link?: number;
  readonly rank?: number;
  readonly path?: CriticalPath;
  /** Whether the network shows the bytes that each link carries. */
  readonly loads?: boolean;
}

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
  /** What the trace is of, if that can be exported. */
  readonly subject?: Subject;
  /** Why there is no trace, or why the one given is about to be replaced. `progress` runs from 0 to 1. */
  readonly status?: { readonly text: string; readonly progress?: number };
  /** The colour series of the messages with this origin; undefined for none. */
  readonly seriesOf: (origin: number) => number | undefined;
  /** What a message carries, given its index in the trace. Newlines are kept. */
  readonly describe: (message: number) => string | Promise<string>;
  /** Messages with these origins stand out and the rest are dimmed. Undefined when nothing is selected. */
  readonly selected?: ReadonlySet<number>;
  readonly marks?: Marks;
  /** Takes the clicks on messages, ranks and links, in place of the stage's `onSelect`. */
  readonly onPick?: (target: Target) => void;
  /** Ascending times at which the step buttons stop. By default they stop at every message. */
  readonly steps?: readonly number[];
}
