import { createTopology } from "../machine/create-topology.ts";
import type { MachineParameters } from "../machine/machine.ts";
import { handshakeTime, transferTime } from "../machine/message-cost.ts";
import { placeRanks } from "../machine/placement.ts";
import type { Topology } from "../machine/topology.ts";
import { Operation, type Schedule } from "../schedule/schedule.ts";
import { Backlog, NOTHING, UNPACK } from "./backlog.ts";
import { Channels } from "./channels.ts";
import { EventQueue } from "./event-queue.ts";
import { Flights, NO_FLIGHT } from "./flights.ts";
import { createNetwork } from "./networks/create-network.ts";
import type { Network, NetworkHost } from "./networks/network.ts";
import { Recorder } from "./recorder.ts";
import { MEMORY_LIMIT, TRACE_LIMIT, type Setting } from "./setting.ts";
import { refuseDeadlock, SimulationError } from "./simulation-error.ts";
import { RankState, type Trace } from "./trace.ts";

const NO_RANK = -1;

/**
 * Runs the ranks. Only a send affects others, so a rank runs ahead on its own clock until its next send, which becomes
 * the event `~rank`, or until it needs a message whose arrival is not yet known.
 */
export class Engine implements NetworkHost {
  readonly machine: MachineParameters;
  readonly topology: Topology;
  readonly events = new EventQueue();
  readonly flights: Flights;
  readonly recorder: Recorder;
  readonly traceLimit: number;
  readonly memoryLimit: number;
  private readonly schedule: Schedule;
  private readonly backlog: Backlog;
  private readonly channels: Channels;
  private readonly network: Network;
  private readonly onePort: boolean;
  private readonly nodeOfRank: Int32Array;
  private readonly clock: Float64Array;
  /** When the last of a rank's messages has left it. */
  private readonly sendingUntil: Float64Array;
  /** A blocked receive waits for a sender to send, and then for that flight to arrive. */
  private readonly awaitedSender: Int32Array;
  private readonly awaitedFlight: Int32Array;
  /** A stack of the ranks that have run out of operations. Time stands still until it is empty. */
  private readonly starved: Int32Array;
  private starvedCount: number;
  /** By rank, for its next sends. */
  private readonly routing: Uint8Array;
  private lastArrival = 0;
  private workLeft = 0;

  constructor(schedule: Schedule, setting: Setting) {
    const { ranks } = schedule;
    const { machine, topology, traceLimit = TRACE_LIMIT, memoryLimit = MEMORY_LIMIT } = setting;
    this.schedule = schedule;
    this.machine = machine;
    this.traceLimit = traceLimit;
    this.memoryLimit = memoryLimit;
    this.routing = new Uint8Array(ranks);
    this.topology = "shape" in topology ? topology : createTopology(topology);
    if (ranks > this.topology.nodes) throw new RangeError(`${ranks} ranks do not fit ${this.topology.nodes} nodes.`);
    this.flights = new Flights(memoryLimit);
    this.recorder = new Recorder(ranks, this.topology, this.flights, traceLimit);
    this.backlog = new Backlog(ranks, traceLimit, memoryLimit);
    this.channels = new Channels(this.flights);
    this.onePort = machine.ports === "one";
    // The trace gets a copy, because its columns may be transferred to another thread.
    this.nodeOfRank = setting.nodeOfRank?.slice() ?? placeRanks("binary", [ranks], this.topology.shape, 0);
    this.clock = new Float64Array(ranks);
    this.sendingUntil = new Float64Array(ranks);
    this.awaitedSender = new Int32Array(ranks).fill(NO_RANK);
    this.awaitedFlight = new Int32Array(ranks).fill(NO_FLIGHT);
    this.starved = new Int32Array(ranks).map((_, index) => ranks - 1 - index);
    this.starvedCount = ranks;
    this.network = createNetwork(setting.network, this);
  }

  /** Handles about `work` events and pulled operations. Returns whether there is more to do. */
  run(work: number): boolean {
    const { events, network } = this;
    for (this.workLeft = work; this.workLeft > 0; this.workLeft--) {
      if (this.starvedCount > 0) this.workLeft -= this.feed(this.starved[--this.starvedCount]);
      else if (events.empty) return false;
      else {
        const event = events.pop();
        if (event < 0) this.send(~event);
        else network.handle(event);
      }
    }
    return true;
  }

  finish(): Trace {
    if (this.awaitedFlight.some((flight) => flight !== NO_FLIGHT)) {
      throw new SimulationError("deadlock", "Deadlock: the network stopped with messages undelivered.");
    }
    if (this.awaitedSender.some((sender) => sender !== NO_RANK)) refuseDeadlock(this.awaitedSender);
    const { ranks } = this.schedule;
    let time = this.lastArrival;
    for (let rank = 0; rank < ranks; rank++) {
      this.spend(rank, RankState.send, this.sendingUntil[rank]);
      time = Math.max(time, this.clock[rank]);
    }
    return { ...this.recorder.finish(time, this.machine, this.nodeOfRank), load: this.network.load?.(time) };
  }

  worked(events: number): void {
    this.workLeft -= events;
  }

  departs(flight: number, time: number): void {
    const rank = this.flights.sender[flight];
    if (time > this.sendingUntil[rank]) this.sendingUntil[rank] = time;
    if (this.onePort) this.advance(rank);
  }

  arrives(flight: number, time: number): void {
    const rank = this.flights.receiver[flight];
    this.flights.arrival[flight] = time;
    this.recorder.arrived(flight, time);
    if (time > this.lastArrival) this.lastArrival = time;
    if (this.awaitedFlight[rank] !== flight) return;
    this.awaitedFlight[rank] = NO_FLIGHT;
    this.receive(rank, flight);
    this.advance(rank);
  }

  /** Returns the number of operations pulled. */
  private feed(rank: number): number {
    let pulled = 0;
    // A chunk pulled for another rank may have fed this one.
    if (this.backlog.peek(rank) === NOTHING) {
      const chunk = this.schedule.pull(rank);
      if (!chunk) return 0;
      this.recorder.pulled(chunk);
      this.backlog.add(chunk);
      pulled = chunk.length;
    }
    this.advance(rank);
    return pulled;
  }

  private advance(rank: number): void {
    const { backlog, machine, clock } = this;
    for (;;) {
      const kind = backlog.peek(rank);
      if (kind === NOTHING) {
        this.starved[this.starvedCount++] = rank;
        return;
      }
      if (kind === Operation.send) {
        if (this.onePort) this.spend(rank, RankState.send, this.sendingUntil[rank]);
        return this.events.push(clock[rank] + machine.sendOverhead, ~rank);
      }
      backlog.take(rank);
      if (kind === Operation.receive) {
        if (!this.tryReceive(rank, backlog.peer)) return;
      } else if (kind === Operation.route) this.routing[rank] = backlog.amount;
      else if (kind === Operation.copy || kind === UNPACK) {
        this.spend(
          rank,
          kind === UNPACK ? RankState.receive : RankState.send,
          clock[rank] + backlog.amount * machine.copy,
        );
      } else {
        const each = kind === Operation.compute ? machine.flop : machine.gamma;
        this.spend(rank, RankState.compute, clock[rank] + backlog.amount * each);
      }
    }
  }

  /** The send overhead ends now. With one port the rank goes on once the network says when the message will leave. */
  private send(rank: number): void {
    const { backlog, flights, machine } = this;
    backlog.take(rank);
    const { peer, amount } = backlog;
    const flight = flights.open();
    const source = (flights.source[flight] = this.nodeOfRank[rank]);
    const target = (flights.target[flight] = this.nodeOfRank[peer]);
    flights.sender[flight] = rank;
    flights.receiver[flight] = peer;
    flights.transfer[flight] = peer === rank ? 0 : transferTime(machine, amount);
    flights.arrival[flight] = -1;
    this.recorder.sent(flight, backlog, this.topology.distance(source, target), this.clock[rank]);
    if (this.awaitedSender[peer] === rank) {
      this.awaitedSender[peer] = NO_RANK;
      this.awaitedFlight[peer] = flight;
    } else this.channels.put(flight);
    const ready = this.events.now + handshakeTime(machine, amount);
    this.spend(rank, RankState.send, ready);
    if (peer === rank) this.arrives(flight, ready);
    else this.network.inject(flight, ready, amount, this.routing[rank]);
    if (peer === rank || !this.onePort) this.advance(rank);
  }

  private tryReceive(rank: number, sender: number): boolean {
    const flight = this.channels.take(sender, rank);
    if (flight === NO_FLIGHT) this.awaitedSender[rank] = sender;
    else if (this.flights.arrival[flight] < 0) this.awaitedFlight[rank] = flight;
    else {
      this.receive(rank, flight);
      return true;
    }
    return false;
  }

  private receive(rank: number, flight: number): void {
    const { flights, clock } = this;
    const arrival = flights.arrival[flight];
    if (arrival > clock[rank]) {
      this.spend(rank, RankState.send, Math.min(arrival, this.sendingUntil[rank]));
      clock[rank] = Math.max(clock[rank], arrival - flights.transfer[flight]);
    }
    const end = Math.max(clock[rank], arrival) + this.machine.receiveOverhead;
    this.spend(rank, RankState.receive, end);
    this.recorder.received(flight, end);
    flights.close(flight);
  }

  /** Keeps a rank in a state until `end`, if that is still to come on its clock. */
  private spend(rank: number, state: number, end: number): void {
    const start = this.clock[rank];
    if (end <= start) return;
    this.clock[rank] = end;
    this.recorder.activity(rank, state, start, end);
  }
}
