import { sum } from "d3";
import type { Holdings, Sum } from "../../../collectives/holdings.ts";
import type { OperationName } from "../../../scenario/collective-scenario.ts";
import { formatBytes } from "../../../scenario/quantities.ts";
import type { Tip } from "../../playback/tips.ts";

const SUMMING: readonly OperationName[] = ["reduce", "reduce-scatter", "allreduce", "scan"];

/** Whether cells hold partial sums, and not some rank's data as it was. */
export const isSumming = (operation: OperationName): boolean => SUMMING.includes(operation);

const FILLING: readonly OperationName[] = ["broadcast", "allgather", "allreduce", "barrier"];

/** Whether the result needs marking: it doesn't where it is simply every cell filled. */
export const isOutlined = (operation: OperationName): boolean => !FILLING.includes(operation);

const COLUMNS: Partial<Record<OperationName, string>> = { alltoall: "slot", shift: "axis", barrier: "heard from" };

export const columnOf = (operation: OperationName): string => COLUMNS[operation] ?? "block";

const MOST_STRETCHES = 12;

function describeSum({ stretches, terms }: Sum): string {
  const parts = stretches.map(({ first, last }) => (first === last ? `${first}` : `${first}–${last}`));
  const listed = parts.slice(0, MOST_STRETCHES).join(", ") + (parts.length > MOST_STRETCHES ? ", …" : "");
  return terms === 1 ? `the values of rank ${listed}` : `the sum over ranks ${listed}`;
}

/** How many cells of the result are right, and how many it has. */
export function progressOf({ result }: Holdings): [right: number, all: number] {
  return [sum(result, (state) => Number(state === 2)), sum(result, (state) => Number(state > 0))];
}

export function cellTip(holdings: Holdings, column: string, rank: number, block: number, colour: string): Tip {
  const cell = rank * holdings.blocks + block;
  const held = holdings.sums[holdings.sum[cell]] as Sum | undefined;
  const source = holdings.messages.find(({ target, blocks }) => target === rank && blocks.includes(block))?.source;
  return {
    key: `${holdings.round} ${cell}`,
    colour,
    title: `Rank ${rank}, ${column} ${block}`,
    detail: () => (held ? describeSum(held) : "not held"),
    rows: [
      ["Size", formatBytes(holdings.blockBytes[block])],
      ["Part of the result", ["no", "not right yet", "yes, complete"][holdings.result[cell]]],
      ...(source === undefined
        ? []
        : [[holdings.combines ? "Just added" : "Just came", `from rank ${source}`] as const]),
    ],
  };
}
