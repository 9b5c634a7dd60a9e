import type { MachineParameters } from "../machine/machine.ts";
import { handshakeTime, hopTime, transferTime } from "../machine/message-cost.ts";
import type { Topology } from "../machine/topology.ts";
import { doubled } from "../schedule/chunk-writer.ts";
import type { Backlog } from "./backlog.ts";
import { Records } from "./records.ts";
import type { Messages } from "./trace.ts";

const SOURCE = 0;
const TARGET = 1;
const BYTES = 2;
const ORIGIN = 3;
const PAYLOAD = 4;
const SENT = 5;
const ARRIVED = 6;
const RECEIVED = 7;

/** Collects messages. Of their hops it keeps only the waits, since the route and the machine give the rest. */
export class MessageLog {
  hops = 0;
  private readonly records = new Records(8);
  /** A hop and its wait. */
  private readonly waits = new Records(2);
  /** By hop, where the network reports the links too. It then does so for all. */
  private links = new Int32Array(1);
  private linkWaits = new Float32Array(1);
  private linksReported = false;

  get count(): number {
    return this.records.count;
  }

  /** `send` is the backlog, with the send as the operation last taken. Returns the message's index. */
  sent(rank: number, send: Backlog, hops: number, time: number): number {
    const { records } = this;
    const message = records.append();
    const page = records.page(message);
    const at = records.offset(message);
    page[at + SOURCE] = rank;
    page[at + TARGET] = send.peer;
    page[at + BYTES] = send.amount;
    page[at + ORIGIN] = send.origin;
    page[at + PAYLOAD] = send.payload;
    page[at + SENT] = time;
    this.hops += hops;
    return message;
  }

  waited(hop: number, seconds: number): void {
    const { waits } = this;
    const record = waits.append();
    waits.page(record)[waits.offset(record)] = hop;
    waits.page(record)[waits.offset(record) + 1] = seconds;
  }

  took(hop: number, link: number, wait: number): void {
    while (hop >= this.links.length) {
      this.links = doubled(this.links);
      this.linkWaits = doubled(this.linkWaits);
    }
    this.linksReported = true;
    this.links[hop] = link;
    this.linkWaits[hop] = wait;
  }

  arrived(message: number, time: number): void {
    this.records.page(message)[this.records.offset(message) + ARRIVED] = time;
  }

  received(message: number, time: number): void {
    this.records.page(message)[this.records.offset(message) + RECEIVED] = time;
  }

  finish(machine: MachineParameters, topology: Topology, nodeOfRank: Int32Array): Messages {
    const { count, hops } = this;
    const messages = {
      count,
      source: new Int32Array(count),
      target: new Int32Array(count),
      bytes: new Float64Array(count),
      origin: new Int32Array(count),
      payload: new Int32Array(count),
      sent: new Float64Array(count),
      arrived: new Float64Array(count),
      received: new Float64Array(count),
      hopOffsets: new Uint32Array(count + 1),
      hopLink: new Int32Array(hops),
      hopDelay: new Float32Array(hops),
      hopWait: new Float32Array(hops),
    };
    copyMessages(this.records, messages);
    copyWaits(this.waits, messages);
    if (this.linksReported) messages.hopWait.set(this.linkWaits.subarray(0, hops));
    replayRoutes(messages, machine, topology, nodeOfRank);
    if (this.linksReported) messages.hopLink.set(this.links.subarray(0, hops));
    return messages;
  }
}

function copyMessages(records: Records, messages: Messages): void {
  const { count, source, target, bytes, origin, payload, sent, arrived, received } = messages;
  for (let message = 0; message < count; message++) {
    const page = records.page(message);
    const at = records.offset(message);
    source[message] = page[at + SOURCE];
    target[message] = page[at + TARGET];
    bytes[message] = page[at + BYTES];
    origin[message] = page[at + ORIGIN];
    payload[message] = page[at + PAYLOAD];
    sent[message] = page[at + SENT];
    arrived[message] = page[at + ARRIVED];
    // A message that no rank ever takes counts as received when it arrives.
    received[message] = Math.max(page[at + ARRIVED], page[at + RECEIVED]);
  }
}

function copyWaits(waits: Records, { hopWait }: Messages): void {
  for (let record = 0; record < waits.count; record++) {
    const page = waits.page(record);
    hopWait[page[waits.offset(record)]] = page[waits.offset(record) + 1];
  }
}

function replayRoutes(
  messages: Messages,
  machine: MachineParameters,
  topology: Topology,
  nodeOfRank: Int32Array,
): void {
  const { count, source, target, bytes, hopOffsets, hopLink, hopDelay, hopWait } = messages;
  const route = new Int32Array(topology.diameter);
  for (let message = 0, hop = 0; message < count; message++) {
    const hops = topology.route(nodeOfRank[source[message]], nodeOfRank[target[message]], route);
    const stride = hopTime(machine, transferTime(machine, bytes[message]));
    let delay = machine.sendOverhead + handshakeTime(machine, bytes[message]);
    for (let index = 0; index < hops; index++, hop++) {
      hopLink[hop] = route[index];
      delay += hopWait[hop];
      hopDelay[hop] = delay;
      delay += stride;
    }
    hopOffsets[message + 1] = hop;
  }
}
