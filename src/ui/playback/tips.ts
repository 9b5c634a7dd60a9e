import { formatBytes, formatCount, formatSeconds } from "../../scenario/quantities.ts";
import { sum } from "d3";
import { doingAt } from "../../simulator/queries/doing.ts";
import { rankSplit } from "../../simulator/queries/time-split.ts";
import type { Trace } from "../../simulator/trace.ts";
import { seriesColour, STATE_NAMES } from "../theme/palette.ts";
import { stateAt } from "../../simulator/queries/state-shares.ts";
import type { Side } from "./side.ts";
import { describeLink, loadsIn, postIn } from "./trace-facts.ts";

/** What a tooltip says. */
export interface Tip {
  /** Tips with the same key say the same. */
  readonly key: string;
  readonly colour: string;
  readonly title: string;
  readonly detail?: () => string | Promise<string>;
  readonly rows: readonly (readonly [label: string, value: string])[];
}

export function messageTip({ seriesOf, describe }: Side, { messages }: Trace, message: number): Tip {
  const { sent, arrived, received, hopOffsets, hopWait } = messages;
  const waits = hopWait.subarray(hopOffsets[message], hopOffsets[message + 1]);
  const after = (time: number): string => `${formatSeconds(time - sent[message])} later`;
  return {
    key: `message ${message}`,
    colour: seriesColour(seriesOf(messages.origin[message])),
    title: `Rank ${messages.source[message]} → rank ${messages.target[message]}`,
    detail: () => describe(message),
    rows: [
      ["Size", formatBytes(messages.bytes[message])],
      ["Hops", formatCount(waits.length)],
      ["Sent", `at ${formatSeconds(sent[message])}`],
      ...(sum(waits) > 0 ? [["Held at busy links", formatSeconds(sum(waits))] as const] : []),
      ["Arrived", after(arrived[message])],
      ["Received", after(received[message])],
    ],
  };
}

export function rankTip({ onPick }: Side, trace: Trace, rank: number, time: number): Tip {
  const { compute, send, receive } = trace.totals;
  const state = STATE_NAMES[stateAt(trace.activities, rank, time)];
  const doing = time >= trace.time ? "finished" : time > trace.detailUntil ? "not recorded" : state;
  const wait = doing === "idle" ? doingAt(trace, postIn(trace), rank, time) : undefined;
  const awaited = wait?.kind === "waiting" ? wait.message : undefined;
  const totals = [rankSplit(trace, rank).idle, compute[rank], send[rank], receive[rank]];
  return {
    key: `rank ${rank} ${doing} ${awaited}`,
    detail: () =>
      awaited === undefined
        ? ""
        : `Waits ${formatSeconds(wait!.to - wait!.from)} for rank ${trace.messages.source[awaited]}.${onPick ? "\nClick to see why." : ""}`,
    colour: `var(--${state})`,
    title: `Rank ${rank} on node ${trace.nodeOfRank[rank]}: ${doing}`,
    rows: STATE_NAMES.map((name, index) => [`Total ${name}`, formatSeconds(totals[index])]),
  };
}

export function linkTip(trace: Trace, link: number): Tip {
  const { messages, bytes, held } = loadsIn(trace);
  return {
    key: `link ${link}`,
    colour: "var(--link)",
    title: `Link ${describeLink(trace, link)}`,
    rows: [
      ["Messages", formatCount(messages[link] ?? 0)],
      ["Bytes", formatBytes(bytes[link] ?? 0)],
      ["Waiting to enter", formatSeconds(held[link] ?? 0)],
    ],
  };
}

export function unusedNodeTip(node: number): Tip {
  return { key: `node ${node}`, colour: "var(--surface)", title: `Node ${node}: unused`, rows: [] };
}
