import Papa from "papaparse";
import { STATE_NAMES } from "../../simulator/trace.ts";
import type { Recording } from "./recording.ts";

const COLUMNS = ["kind", "rank", "start", "end", "target", "arrived", "bytes", "hops", "payload", "cause"];
const NO_MESSAGE = COLUMNS.slice(COLUMNS.indexOf("target")).map(() => "");
const ROWS_AT_ONCE = 1024;

/** A row for each activity of each rank, and then one for each message. */
export function* csvLines(recording: Recording): Generator<string> {
  // Papa's own pattern misses a formula with a line break in it.
  const write = (rows: unknown[][]): string => Papa.unparse(rows, { newline: "\n", escapeFormulae: /^[=+\-@\t\r]/ });
  let rows: unknown[][] = [COLUMNS];
  for (const row of rowsOf(recording)) {
    if (rows.length === ROWS_AT_ONCE) {
      yield write(rows);
      rows = [];
    }
    rows.push(row);
  }
  yield write(rows);
}

function* rowsOf({ trace, payloadOf, causeOf }: Recording): Generator<unknown[]> {
  const { offsets, state, start, end } = trace.activities;
  for (let rank = 0; rank < trace.ranks; rank++) {
    for (let at = offsets[rank]; at < offsets[rank + 1]; at++) {
      yield [STATE_NAMES[state[at]], rank, start[at], end[at], ...NO_MESSAGE];
    }
  }
  const { count, source, sent, received, target, arrived, bytes, hopOffsets, origin } = trace.messages;
  for (let at = 0; at < count; at++) {
    const journey = [source[at], sent[at], received[at], target[at], arrived[at]];
    yield ["message", ...journey, bytes[at], hopOffsets[at + 1] - hopOffsets[at], payloadOf(at), causeOf(origin[at])];
  }
}
