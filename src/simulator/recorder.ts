import type { MachineParameters } from "../machine/machine.ts";
import type { Topology } from "../machine/topology.ts";
import { doubled } from "../schedule/chunk-writer.ts";
import { Operation, type Chunk } from "../schedule/schedule.ts";
import { ActivityLog } from "./activity-log.ts";
import type { Backlog } from "./backlog.ts";
import type { Flights } from "./flights.ts";
import { MessageLog } from "./message-log.ts";
import { RankState, type Trace } from "./trace.ts";

const UNTRACED = -1;

/** Detail also ends when a run has this many times the trace limit in hops, or in activities. */
const HOPS_PER_MESSAGE = 8;
const ACTIVITIES_PER_MESSAGE = 4;

/** Keeps totals for the whole run, and detail until the trace limit is reached. */
export class Recorder {
  private readonly ranks: number;
  private readonly topology: Topology;
  private readonly flights: Flights;
  private readonly traceLimit: number;
  private readonly activities: ActivityLog;
  private readonly messages = new MessageLog();
  private detailUntil = Infinity;
  private lastSent = 0;
  private bytes = 0;
  /** By state, then rank. */
  private readonly seconds: Float64Array;
  private origins = 0;
  private messagesByOrigin = new Float64Array(8);
  private bytesByOrigin = new Float64Array(8);
  private readonly messagesByHops: Float64Array;

  constructor(ranks: number, topology: Topology, flights: Flights, traceLimit: number) {
    this.ranks = ranks;
    this.topology = topology;
    this.flights = flights;
    this.traceLimit = traceLimit;
    this.activities = new ActivityLog(ranks);
    if (traceLimit === 0) this.endDetail();
    this.seconds = new Float64Array(Object.keys(RankState).length * ranks);
    this.messagesByHops = new Float64Array(topology.diameter + 1);
  }

  get messageCount(): number {
    return this.messagesByHops.reduce((sum, count) => sum + count, 0);
  }

  /** Sends are counted as they are pulled, so that the backlog need not hold the origin of every one. */
  pulled({ length, kind, amount, origin: origins }: Chunk): void {
    for (let index = 0; index < length; index++) {
      if (kind[index] !== Operation.send) continue;
      const origin = origins[index];
      this.bytes += amount[index];
      if (origin < 0) continue;
      if (origin >= this.origins) this.admitOrigin(origin);
      this.messagesByOrigin[origin]++;
      this.bytesByOrigin[origin] += amount[index];
    }
  }

  activity(rank: number, state: number, start: number, end: number): void {
    this.seconds[state * this.ranks + rank] += end - start;
    if (start >= this.detailUntil) return;
    this.activities.add(rank, state, start, end);
    if (this.activities.count > ACTIVITIES_PER_MESSAGE * (this.traceLimit + this.ranks)) this.endDetail();
  }

  /** `send` is the backlog, with the send as the operation last taken. */
  sent(flight: number, send: Backlog, hops: number, time: number): void {
    const { flights, messages, traceLimit } = this;
    this.messagesByHops[hops]++;
    flights.message[flight] = UNTRACED;
    if (this.detailUntil !== Infinity) return;
    // Sends come in order of time plus overhead, and rounding that sum can swap two that differ in the last bit.
    if (time > this.lastSent) this.lastSent = time;
    if (!send.described || messages.count >= traceLimit || messages.hops >= HOPS_PER_MESSAGE * traceLimit) {
      this.endDetail();
      return;
    }
    flights.hop[flight] = messages.hops;
    flights.message[flight] = messages.sent(flights.sender[flight], send, hops, this.lastSent);
  }

  /** A flight's head enters its next link after `wait`. Hops that are not reported had no wait. */
  hop(flight: number, wait: number): void {
    const { flights } = this;
    if (flights.message[flight] === UNTRACED) return;
    const hop = flights.hop[flight]++;
    if (wait > 0) this.messages.waited(hop, wait);
  }

  traces(flight: number): boolean {
    return this.flights.message[flight] !== UNTRACED;
  }

  /** The same for a traced flight whose route is not fixed in advance. */
  hopBy(flight: number, link: number, wait: number): void {
    this.messages.took(this.flights.hop[flight]++, link, wait);
  }

  arrived(flight: number, time: number): void {
    const message = this.flights.message[flight];
    if (message !== UNTRACED) this.messages.arrived(message, time);
  }

  received(flight: number, time: number): void {
    const message = this.flights.message[flight];
    if (message !== UNTRACED) this.messages.received(message, time);
  }

  finish(time: number, machine: MachineParameters, nodeOfRank: Int32Array): Trace {
    const seconds = (state: number): Float64Array => this.seconds.slice(state * this.ranks, (state + 1) * this.ranks);
    return {
      ranks: this.ranks,
      topology: this.topology.shape,
      nodeOfRank,
      time,
      totals: {
        messages: this.messageCount,
        bytes: this.bytes,
        compute: seconds(RankState.compute),
        send: seconds(RankState.send),
        receive: seconds(RankState.receive),
        messagesByOrigin: this.messagesByOrigin.slice(0, this.origins),
        bytesByOrigin: this.bytesByOrigin.slice(0, this.origins),
        messagesByHops: this.messagesByHops,
      },
      detailUntil: Math.min(this.detailUntil, time),
      activities: this.activities.finish(),
      messages: this.messages.finish(machine, this.topology, nodeOfRank),
    };
  }

  private endDetail(): void {
    this.detailUntil = this.lastSent;
  }

  private admitOrigin(origin: number): void {
    this.origins = origin + 1;
    while (origin >= this.messagesByOrigin.length) {
      this.messagesByOrigin = doubled(this.messagesByOrigin);
      this.bytesByOrigin = doubled(this.bytesByOrigin);
    }
  }
}
