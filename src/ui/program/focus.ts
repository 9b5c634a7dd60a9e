import { useMemo } from "react";
import * as v from "valibot";
import { carrierTest } from "../../ir/cargo.ts";
import type { Run } from "../../scenario/run-scenario.ts";
import { SIDES, type SideName } from "../../scenario/sides.ts";
import { crosses, messagesWhere } from "../../simulator/queries/traffic.ts";
import { once, topologyIn } from "../playback/trace-facts.ts";
import { choose, useText } from "../session/view-store.ts";
import { useRuns } from "./program-runs.ts";
import { originsOf, spansOfOrigin } from "./references.ts";
import { keyOf, select, useSelection } from "./selection-store.ts";

const index = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const side = v.picklist(SIDES);

const focus = v.variant("kind", [
  v.object({ kind: v.literal("message"), side, message: index }),
  v.object({ kind: v.literal("link"), side, link: index }),
  v.object({ kind: v.literal("rank"), side, rank: index }),
  /** `width` ranks from `source` on, sending to as many from `target` on. */
  v.object({ kind: v.literal("pair"), side, source: index, target: index, width: index }),
  v.object({
    kind: v.literal("element"),
    side,
    array: index,
    subscripts: v.array(v.pipe(v.number(), v.safeInteger())),
  }),
]);

/** The part of the selection that belongs to one side's run. The view's choices hold it as JSON. */
export type Focus = v.InferOutput<typeof focus>;

const focusText = v.pipe(v.string(), v.parseJson(), focus);

/** A focus may come from a link, or outlive its run. */
function exists(run: Run, chosen: Focus): boolean {
  const { trace, arrays } = run;
  switch (chosen.kind) {
    case "message":
      return chosen.message < trace.messages.count;
    case "link":
      return chosen.link < topologyIn(trace).linkSource.length;
    case "rank":
      return chosen.rank < trace.ranks;
    case "pair":
      return Math.max(chosen.source, chosen.target) < trace.ranks;
    case "element": {
      const { dimensions } = arrays.at(chosen.array) ?? {};
      return (
        dimensions?.length === chosen.subscripts.length &&
        dimensions.every(({ lower, upper }, d) => chosen.subscripts[d] >= lower && chosen.subscripts[d] <= upper)
      );
    }
  }
}

function find({ trace: { messages }, legend, arrays }: Run, chosen: Focus): Uint32Array {
  const { source, target, origin, payload } = messages;
  switch (chosen.kind) {
    case "message":
      return Uint32Array.of(chosen.message);
    case "link":
      return messagesWhere(messages, (message) => crosses(messages, message, chosen.link));
    case "rank":
      return messagesWhere(messages, (message) => target[message] === chosen.rank);
    case "pair": {
      const within = (rank: number, first: number): boolean => rank >= first && rank < first + chosen.width;
      return messagesWhere(
        messages,
        (message) => within(source[message], chosen.source) && within(target[message], chosen.target),
      );
    }
    case "element": {
      const carries = carrierTest(legend, arrays[chosen.array], chosen.subscripts);
      return messagesWhere(messages, (message) => carries(origin[message], payload[message]));
    }
  }
}

export interface Focused {
  readonly focus: Focus;
  readonly run: Run;
  /** Those that it concerns, in order of sending. For a rank, those that it receives. */
  readonly messages: Uint32Array;
}

/** Several views ask about the same focus, so each run keeps its last answer. */
const lastIn = once<Run, { text?: string; focused?: Focused }>(() => ({}));

function focusedIn(run: Run, chosen: Focus): Focused | undefined {
  const [last, text] = [lastIn(run), JSON.stringify(chosen)];
  if (last.text !== text)
    Object.assign(last, {
      text,
      focused: exists(run, chosen) ? { focus: chosen, run, messages: find(run, chosen) } : undefined,
    });
  return last.focused;
}

/** With a side, only a focus that is on that side. */
export function useFocus(only?: SideName): Focused | undefined {
  const text = useText("focus");
  const chosen = useMemo(() => {
    const parsed = v.safeParse(focusText, text);
    return parsed.success && (only ?? parsed.output.side) === parsed.output.side ? parsed.output : undefined;
  }, [text, only]);
  const run = useRuns((runs) => chosen && runs[chosen.side].shown?.result);
  return chosen && run && focusedIn(run, chosen);
}

/** The messages of a side that the selection concerns. Undefined if nothing is selected that causes any. */
export function useSelectedMessages(run: Run, side: SideName): Uint32Array | undefined {
  const focused = useFocus(side);
  const spans = useSelection((selection) => selection.spans);
  return useMemo(() => {
    if (focused) return focused.messages;
    const [origins, { messages }] = [new Set(originsOf(run, spans)), run.trace];
    return origins.size > 0 ? messagesWhere(messages, (message) => origins.has(messages.origin[message])) : undefined;
  }, [run, focused, spans]);
}

/** Selects one thing in a run, and with it the references that its messages serve. A rank's follow the playhead. */
export function focusOn(asked: Focus): void {
  const chosen = v.parse(focus, asked);
  const run = useRuns.getState()[chosen.side].shown?.result;
  const focused = run && focusedIn(run, chosen);
  if (!focused) return;
  const origins = new Set<number>();
  if (chosen.kind !== "rank") for (const message of focused.messages) origins.add(run.trace.messages.origin[message]);
  const spans = [...origins].flatMap((origin) => spansOfOrigin(run, origin));
  select([...new Map(spans.map((span) => [keyOf(span), span])).values()]);
  choose("focus", JSON.stringify(chosen));
  choose("side", chosen.side);
}
