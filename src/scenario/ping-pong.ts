import { greatest, median } from "d3-array";
import { fitProtocols, fittedTime, type Protocols } from "../machine/ping-pong-fit.ts";
import { readPingPong, type PingPongTable } from "../machine/ping-pong-table.ts";
import { formatBytes, formatCount, formatQuantity, formatSeconds } from "./quantities.ts";

export const USUAL_NAME = "My machine";

export const UNMEASURED =
  "A ping-pong shows only what a message costs. Arithmetic, copying and the topology are the cluster preset’s, and hops are free.";

export interface PingPongFit extends PingPongTable {
  readonly protocols: Protocols;
  /** For each point, the fit's seconds. */
  readonly fitted: readonly number[];
  /** For people, by name. */
  readonly figures: Readonly<Record<string, string>>;
}

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
const rounded = (value: number): number => Number(value.toPrecision(5));

export function fitPingPong(text: string): PingPongFit {
  const table = readPingPong(text);
  const { points } = table;
  const protocols = fitProtocols(table);
  const { latency, beta, shortLimit, handshake } = protocols;
  const fitted = points.map(({ bytes }) => fittedTime(protocols, bytes));
  const errors = points.map(({ bytes, seconds }, at) => ({ bytes, error: Math.abs(fitted[at] / seconds - 1) }));
  const worst = greatest(errors, ({ error }) => error)!;
  const figures = {
    latency: formatSeconds(latency),
    bandwidth: formatQuantity(1 / beta, "B/s"),
    "protocol switch": shortLimit ? `above ${formatCount(shortLimit)} B, adding ${formatSeconds(handshake)}` : "none",
    error: `median ${percent(median(errors, ({ error }) => error)!)}, worst ${percent(worst.error)} at ${formatBytes(worst.bytes)}`,
  };
  return { ...table, protocols, fitted, figures };
}

export function describeReading({ points, lines, reading }: PingPongTable): string {
  return `Read ${formatCount(points.length)} sizes from lines ${lines[0]} to ${lines[1]}, as ${reading}.`;
}

/** A machine file, as a scenario holds it. The latency already includes the hops between the two ranks. */
export function machineFrom({ protocols }: PingPongFit, name: string): Record<string, string | number> {
  const { latency, beta, shortLimit, shortBeta, handshake } = protocols;
  return {
    base: "cluster",
    name: name.trim() || USUAL_NAME,
    sendOverhead: rounded(latency / 2),
    receiveOverhead: rounded(latency / 2),
    beta: rounded(beta),
    shortLimit,
    shortBeta: rounded(shortBeta),
    handshake: rounded(handshake),
    hop: 0,
  };
}

export const formatMachine = (machine: object): string => `${JSON.stringify(machine, null, 2)}\n`;
