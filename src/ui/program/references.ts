import { sum } from "d3";
import type { Span } from "../../ir/diagnostic.ts";
import { describePayload } from "../../ir/legend.ts";
import type { Run } from "../../scenario/run-scenario.ts";
import { inSourceOrder } from "../../scenario/source-order.ts";
import { keyOf, shareAny } from "./selection-store.ts";

/** The colour series of each reference that causes messages, by the key of its span. */
export type Tints = ReadonlyMap<string, { readonly span: Span; readonly series: number }>;

export interface Traffic {
  readonly messages: number;
  readonly bytes: number;
}

export function spansOfReferences({ legend }: Run, references: readonly number[]): Span[] {
  return references.map((reference) => legend.references[reference].span);
}

export function spansOfOrigin(run: Run, origin: number): Span[] {
  return spansOfReferences(run, run.legend.origins[origin] ?? []);
}

/** The origins of the messages that serve any of these references. */
export function originsOf(run: Run, spans: readonly Span[]): number[] {
  const keys = new Set(spans.map(keyOf));
  const wanted = run.legend.references.map(({ span }) => keys.has(keyOf(span)));
  return run.legend.origins.flatMap((references, origin) =>
    run.trace.totals.messagesByOrigin[origin] > 0 && references.some((reference) => wanted[reference]) ? origin : [],
  );
}

/** A message that serves several of the references counts once. */
export function trafficOf(run: Run, spans: readonly Span[]): Traffic {
  const { messagesByOrigin, bytesByOrigin } = run.trace.totals;
  const origins = originsOf(run, spans);
  return {
    messages: sum(origins, (origin) => messagesByOrigin[origin]),
    bytes: sum(origins, (origin) => bytesByOrigin[origin]),
  };
}

/** In source order, so that a reference has one colour on both sides and under any passes. */
export function tintsOf(runs: readonly Run[]): Tints {
  const spans = runs
    .flatMap((run) =>
      run.legend.origins.flatMap((_, origin) =>
        run.trace.totals.messagesByOrigin[origin] > 0 ? spansOfOrigin(run, origin) : [],
      ),
    )
    .toSorted(inSourceOrder);
  const distinct = new Map(spans.map((span) => [keyOf(span), span]));
  return new Map([...distinct].map(([key, span], series) => [key, { span, series }]));
}

/** What serves several references takes the colour of one that is selected, or else of the first that has one. */
export function seriesOf(tints: Tints, spans: readonly Span[], selected: readonly Span[] = []): number | undefined {
  return [...selected.filter((span) => shareAny([span], spans)), ...spans]
    .map((span) => tints.get(keyOf(span))?.series)
    .find((series) => series !== undefined);
}

export function payloadOf({ legend, trace: { messages } }: Run, message: number): string {
  return describePayload(legend, messages.origin[message], messages.payload[message]);
}

/** A group of neighbours, which the last rank may cut short. */
export function describeRanks(first: number, width: number, ranks: number): string {
  const last = Math.min(first + width, ranks) - 1;
  return last > first ? `ranks ${first}–${last}` : `rank ${first}`;
}
