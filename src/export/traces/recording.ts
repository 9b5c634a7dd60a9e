import type { Trace } from "../../simulator/trace.ts";

/** A simulated run, and the words for it. The words may be a user's. */
export interface Recording {
  readonly title: string;
  readonly trace: Trace;
  /** What a message carries, such as "a(2:63, 17)". */
  readonly payloadOf: (message: number) => string;
  /** Why messages of an origin are sent: places in the source, or a round. */
  readonly causeOf: (origin: number) => string;
}
