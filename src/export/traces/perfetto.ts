import { STATE_NAMES } from "../../simulator/trace.ts";
import type { Recording } from "./recording.ts";

/** Microseconds, to the nanosecond that viewers keep. */
const stampOf = (seconds: number): number => Math.round(seconds * 1e9) / 1e3;

/** Perfetto reserves thread 0 for the kernel's idle task. */
const threadOf = (rank: number): string => `"pid":1,"tid":${rank + 1}`;

/** Chrome's trace event format: a thread for each rank, a slice for each activity and a flow for each message. */
export function* perfettoLines({ title, trace, payloadOf, causeOf }: Recording): Generator<string> {
  const { ranks, activities, messages } = trace;
  yield '{"displayTimeUnit":"ns","traceEvents":[';
  yield `{"ph":"M","pid":1,"name":"process_name","args":${JSON.stringify({ name: title })}}`;
  for (let rank = 0; rank < ranks; rank++) {
    const thread = threadOf(rank);
    yield `,{"ph":"M",${thread},"name":"thread_name","args":{"name":"rank ${rank}"}}`;
    yield `,{"ph":"M",${thread},"name":"thread_sort_index","args":{"sort_index":${rank}}}`;
    for (let at = activities.offsets[rank]; at < activities.offsets[rank + 1]; at++) {
      const [start, end] = [stampOf(activities.start[at]), stampOf(activities.end[at])];
      if (start === end) continue;
      // A start and a duration would be rounded apart, and Perfetto drops a slice that overlaps its neighbour.
      const slice = `${thread},"cat":"rank","name":"${STATE_NAMES[activities.state[at]]}"`;
      yield `,{"ph":"B",${slice},"ts":${start}}`;
      yield `,{"ph":"E",${slice},"ts":${end}}`;
    }
  }
  for (let message = 0; message < messages.count; message++) {
    const [source, target] = [messages.source[message], messages.target[message]];
    const args = JSON.stringify({
      bytes: messages.bytes[message],
      hops: messages.hopOffsets[message + 1] - messages.hopOffsets[message],
      payload: payloadOf(message),
      cause: causeOf(messages.origin[message]),
    });
    // A flow binds to the slice that encloses it. A rank may have none at that time, so each end brings its own.
    const sent = `${threadOf(source)},"cat":"message","ts":${stampOf(messages.sent[message])}`;
    const received = `${threadOf(target)},"cat":"message","ts":${stampOf(messages.received[message])}`;
    yield `,{"ph":"X",${sent},"dur":0,"name":"to ${target}","args":${args}}`;
    yield `,{"ph":"s",${sent},"name":"message","id":${message + 1}}`;
    yield `,{"ph":"X",${received},"dur":0,"name":"from ${source}"}`;
    yield `,{"ph":"f",${received},"name":"message","id":${message + 1},"bp":"e"}`;
  }
  if (trace.detailUntil < trace.time) {
    yield `,{"ph":"i","s":"g",${threadOf(0)},"name":"trace limit","ts":${stampOf(trace.detailUntil)}}`;
  }
  yield "]}";
}
