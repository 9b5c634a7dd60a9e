import { sum } from "d3";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { subscripted } from "../../ir/array.ts";
import { firstOwner } from "../../ir/layout.ts";
import { formatBytes, formatCount, formatSeconds } from "../../scenario/quantities.ts";
import { IconButton } from "../controls/IconButton.tsx";
import { describeLink, loadsIn } from "../playback/trace-facts.ts";
import { useFocus, type Focused } from "./focus.ts";
import { RankStory } from "./RankStory.tsx";
import { describeRanks, payloadOf } from "./references.ts";
import { select } from "./selection-store.ts";
import { seekTime } from "./use-doing.ts";

/** How many of an element's receivers are named. */
const NAMED = 8;

/** Says what is selected, if that is more than a reference. */
export function Inspector(): ReactNode {
  const focused = useFocus();
  if (!focused) return null;
  const { focus, run, messages } = focused;
  const { sent, received } = run.trace.messages;
  return (
    <section className="inspector" aria-label="Selection">
      <div>
        {focus.kind === "rank" ? <RankStory side={focus.side} run={run} rank={focus.rank} /> : <Carried {...focused} />}
        {focus.kind !== "rank" && messages.length > 0 && (
          <button
            type="button"
            className="text-button"
            onClick={() => seekTime(run, (sent[messages[0]] + received[messages[0]]) / 2)}
          >
            {messages.length > 1 ? "Go to the first" : "Go to it"}
          </button>
        )}
      </div>
      <span className="hint">{focus.side}</span>
      <IconButton icon={X} label="Clear the selection" onClick={() => select([])} />
    </section>
  );
}

function Carried({ focus, run, messages }: Focused): ReactNode {
  const { trace, legend } = run;
  const { source, target, bytes, sent, received } = trace.messages;
  const count = `${formatCount(messages.length)} ${messages.length === 1 ? "message" : "messages"}`;
  const traffic = `${count}, ${formatBytes(sum(messages, (message) => bytes[message]))}`;
  const partial = trace.detailUntil < trace.time ? " Later messages were not recorded." : "";
  const told = (title: string, text: ReactNode): ReactNode => (
    <>
      <strong>{title}</strong> {text}
      {focus.kind !== "message" && partial}{" "}
    </>
  );
  if (focus.kind === "message") {
    const { message } = focus;
    return told(
      `Rank ${source[message]} → rank ${target[message]}:`,
      <>
        <code>{payloadOf(run, message)}</code>, {formatBytes(bytes[message])}, sent at {formatSeconds(sent[message])}{" "}
        and received {formatSeconds(received[message] - sent[message])} later.
      </>,
    );
  }
  if (focus.kind === "link") {
    const held = loadsIn(trace).held[focus.link];
    return told(
      `Link ${describeLink(trace, focus.link)}:`,
      `${traffic}.${held > 0 ? ` They wait ${formatSeconds(held)} in all to enter it.` : ""}`,
    );
  }
  if (focus.kind === "pair") {
    const [from, to] = [focus.source, focus.target].map((first) => describeRanks(first, focus.width, trace.ranks));
    return told(`From ${from} to ${to}:`, `${traffic}.`);
  }
  if (focus.kind !== "element") return null;
  const { name, layout } = run.arrays[focus.array];
  const readers = [...new Set(messages.map((message) => target[message]))].sort((a, b) => a - b);
  const named = `${readers.length > 1 ? "ranks" : "rank"} ${readers.slice(0, NAMED).join(", ")}${readers.length > NAMED ? ", …" : ""}`;
  const unlisted = legend.cargoes.includes(null) ? " The contents of some messages are not listed." : "";
  return told(
    subscripted(name, focus.subscripts, legend.language),
    `is on rank ${firstOwner(focus.subscripts, layout)}. ${messages.length > 0 ? `It travels in ${count}, to ${named}.` : "No message carries it."}${unlisted}`,
  );
}
