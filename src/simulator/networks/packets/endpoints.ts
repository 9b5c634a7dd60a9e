import { longestSide, type LongestSide } from "../../../machine/longest-side.ts";
import { hopTime } from "../../../machine/message-cost.ts";
import { linkShare, packetCount, packetTime } from "../../../machine/packet-cost.ts";
import { doubled } from "../../../schedule/chunk-writer.ts";
import { Routing } from "../../../schedule/schedule.ts";
import { NO_FLIGHT } from "../../flights.ts";
import { SimulationError } from "../../simulation-error.ts";
import { FlightQueues } from "../flight-queues.ts";
import type { NetworkHost } from "../network.ts";
import { Due, type Agenda } from "./agenda.ts";
import { ADAPTIVE, ARRIVAL, FLAGS, FLIGHT, PORT_TIME, TARGET, TIE_SHIFT, TRACED, type Packets } from "./packets.ts";
import type { Wiring } from "./wiring.ts";

/** Stands for the routing of a relayed flight on its second leg. */
const FORWARDED = 255;

const MOST_PACKETS = 2 ** 26;

/**
 * The nodes' side of the network. An injection queue works on one message at a time, and makes each packet as the one
 * before starts to leave. A message with a fixed first link waits for that link's queue, and any other for the first
 * queue that is free. Each packet made or taken costs time on the node's communication processor.
 */
export class Endpoints {
  /** The earliest time reported to the host since this was last set. A rank may send again from then on. */
  horizon = Infinity;
  private readonly host: NetworkHost;
  private readonly wiring: Wiring;
  private readonly agenda: Agenda;
  private readonly packets: Packets;
  private readonly side: LongestSide | undefined;
  /** By node: one for each injection queue, and then the shared one. */
  private readonly waiting: FlightQueues;
  /** By node, then injection queue: its flight, how many packets of it have left and of how many, and when the last has left whole. */
  private readonly current: Int32Array;
  private readonly sent: Int32Array;
  private readonly toSend: Int32Array;
  private readonly queueFree: Float64Array;
  /** By node. */
  private readonly processorFree: Float64Array;
  private readonly paceFree: Float64Array;
  /** By node, or with all ports by link. */
  private readonly portFree: Float64Array;
  /** By flight. */
  private bytes = new Float64Array(64);
  private routing = new Uint8Array(64);
  private undelivered = new Int32Array(64);
  private deliveredAt = new Float64Array(64);

  constructor(host: NetworkHost, wiring: Wiring, agenda: Agenda, packets: Packets) {
    const { nodes, linkSource, shape } = host.topology;
    this.host = host;
    this.wiring = wiring;
    this.agenda = agenda;
    this.packets = packets;
    this.side = longestSide(shape);
    this.waiting = new FlightQueues(host.flights, nodes * (wiring.queues + 1));
    this.current = new Int32Array(nodes * wiring.queues).fill(NO_FLIGHT);
    this.sent = new Int32Array(nodes * wiring.queues);
    this.toSend = new Int32Array(nodes * wiring.queues);
    this.queueFree = new Float64Array(nodes * wiring.queues);
    this.processorFree = new Float64Array(nodes);
    this.paceFree = new Float64Array(nodes);
    this.portFree = new Float64Array(host.machine.ports === "all" ? linkSource.length : nodes);
  }

  admit(flight: number, time: number, bytes: number, routing: number): void {
    const { machine, flights } = this.host;
    if (packetCount(machine, bytes) > MOST_PACKETS) {
      const advice = "Use the links network, or a larger packetPayload.";
      throw new SimulationError("limit", `A message of ${bytes} B is over ${MOST_PACKETS} packets. ${advice}`);
    }
    while (flight >= this.bytes.length) {
      this.bytes = doubled(this.bytes);
      this.routing = doubled(this.routing);
      this.undelivered = doubled(this.undelivered);
      this.deliveredAt = doubled(this.deliveredAt);
    }
    this.bytes[flight] = bytes;
    if (routing === Routing.usual) routing = Routing[machine.routing];
    else if (routing === Routing.relayed && this.relayOf(flight) === flights.source[flight]) routing = Routing.adaptive;
    this.routing[flight] = routing;
    flights.ready[flight] = time;
    if (time > this.host.events.now) return this.agenda.at(time, 4 * flight + Due.flight);
    this.agenda.now = time;
    this.enqueue(flight);
  }

  /** The flight starts from its source, or from its relay. */
  enqueue(flight: number): void {
    const { flights, topology, machine } = this.host;
    const { queues, exit } = this.wiring;
    const node = flights.source[flight];
    const routing = this.routing[flight];
    this.undelivered[flight] = packetCount(machine, this.bytes[flight]);
    this.deliveredAt[flight] = 0;
    // A node that falls behind its pace may catch up, but one that has had nothing to send starts afresh.
    if (routing === Routing.paced && this.isIdle(node))
      this.paceFree[node] = Math.max(this.paceFree[node], this.agenda.now);
    const fixed = routing === Routing.deterministic || routing === Routing.relayed;
    const own = fixed ? exit[topology.nextLink(node, this.tieOf(flight), this.stopOf(flight))] % queues : queues;
    // With one queue, what is forwarded must not wait for all of the node's own messages, nor they for it.
    this.waiting.push(node * (queues + 1) + (queues === 1 ? 0 : own), flight);
    for (let queue = fixed ? own : 0; queue < (fixed ? own + 1 : queues); queue++) {
      if (this.current[node * queues + queue] === NO_FLIGHT) return this.takeNext(node, queue);
    }
  }

  /** A packet has started on its first link. */
  injected(packet: number, node: number, queue: number): void {
    const at = node * this.wiring.queues + queue;
    const flight = this.current[at];
    const end = (this.queueFree[at] = this.agenda.now + this.packets.times[(packet >> 1) + PORT_TIME]);
    if (++this.sent[at] < this.toSend[at]) return this.makePacket(node, queue);
    if (this.routing[flight] !== FORWARDED) {
      this.horizon = Math.min(this.horizon, end);
      this.host.departs(flight, end);
    }
    this.takeNext(node, queue);
  }

  /** A packet that came by `link` leaves the network. Returns when it has passed the port. */
  ejected(packet: number, link: number): number {
    const { host, packets, portFree } = this;
    const { machine, flights } = host;
    const flight = packets.words[packet + FLIGHT];
    const node = packets.words[packet + TARGET];
    const port = machine.ports === "all" ? link : node;
    const end = (portFree[port] = Math.max(portFree[port], this.agenda.now) + packets.times[(packet >> 1) + PORT_TIME]);
    packets.close(packet);
    const taken = Math.max(this.process(node), end + machine.packetOverhead, this.deliveredAt[flight]);
    this.deliveredAt[flight] = taken;
    if (--this.undelivered[flight] > 0) return end;
    if (node === flights.target[flight]) {
      this.horizon = Math.min(this.horizon, taken);
      host.arrives(flight, taken);
    } else {
      flights.source[flight] = node;
      this.routing[flight] = FORWARDED;
      this.agenda.at(taken, 4 * flight + Due.flight);
    }
    return end;
  }

  /** Records a hop of a message's first packet. The flight's `ready` is when it could have started on the link. */
  trace(packet: number, link: number): void {
    const { flights, recorder, machine } = this.host;
    const flight = this.packets.words[packet + FLIGHT];
    const wait = Math.max(0, this.agenda.now - flights.ready[flight]);
    recorder.hopBy(flight, link, wait);
    flights.ready[flight] += wait + hopTime(machine, flights.transfer[flight]);
  }

  private isIdle(node: number): boolean {
    const { queues } = this.wiring;
    return this.current.subarray(node * queues, (node + 1) * queues).every((flight) => flight === NO_FLIGHT);
  }

  private takeNext(node: number, queue: number): void {
    const { waiting } = this;
    const { queues } = this.wiring;
    const lists = node * (queues + 1);
    const list = lists + (waiting.isEmpty(lists + queue) ? queues : queue);
    const flight = (this.current[node * queues + queue] = waiting.isEmpty(list) ? NO_FLIGHT : waiting.shift(list));
    this.sent[node * queues + queue] = 0;
    if (flight === NO_FLIGHT) return;
    this.toSend[node * queues + queue] = this.undelivered[flight];
    this.makePacket(node, queue);
  }

  private makePacket(node: number, queue: number): void {
    const { packets, wiring, side } = this;
    const { machine, recorder } = this.host;
    const at = node * wiring.queues + queue;
    const flight = this.current[at];
    const routing = this.routing[flight];
    const packet = packets.open();
    const { words } = packets;
    const time = (packets.times[(packet >> 1) + PORT_TIME] = packetTime(machine, this.bytes[flight], this.sent[at]));
    words[packet + FLIGHT] = flight;
    words[packet + TARGET] = this.stopOf(flight);
    words[packet + FLAGS] =
      (this.tieOf(flight) << TIE_SHIFT) |
      (routing !== Routing.deterministic && wiring.lanes > 1 ? ADAPTIVE : 0) |
      (this.sent[at] === 0 && recorder.traces(flight) ? TRACED : 0);
    let ready = Math.max(this.process(node), this.queueFree[at]);
    if (routing === Routing.paced && side) {
      ready = Math.max(ready, this.paceFree[node]);
      this.paceFree[node] += time * linkShare(machine) * side.load;
    }
    packets.times[(packet >> 1) + ARRIVAL] = ready;
    const channel = (wiring.firstChannel[node] + queue) * wiring.channelWords;
    if (packets.append(packet, channel)) this.agenda.at(ready, 4 * channel + Due.head);
  }

  /** Returns when the node's processor is done with one more packet. */
  private process(node: number): number {
    const { processorFree } = this;
    return (processorFree[node] = Math.max(processorFree[node], this.agenda.now) + this.host.machine.packetOverhead);
  }

  /** Where the flight next leaves the network. */
  private stopOf(flight: number): number {
    return this.routing[flight] === Routing.relayed ? this.relayOf(flight) : this.host.flights.target[flight];
  }

  /** All flights from a node to one relay share both ends, so there the final target splits them between the two ways. */
  private tieOf(flight: number): number {
    const { source, target } = this.host.flights;
    return this.routing[flight] === Routing.relayed ? target[flight] : source[flight];
  }

  /** The node in the target's plane that the source reaches along the longest side. */
  private relayOf(flight: number): number {
    const source = this.host.flights.source[flight];
    if (!this.side) return source;
    const { stride, length } = this.side;
    const target = this.host.flights.target[flight];
    return source + ((((target / stride) | 0) % length) - (((source / stride) | 0) % length)) * stride;
  }
}
