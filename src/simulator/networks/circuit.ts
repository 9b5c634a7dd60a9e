import { NO_FLIGHT } from "../flights.ts";
import type { Network, NetworkHost } from "./network.ts";

const NO_RESOURCE = -1;

/**
 * The `links` network under circuit switching. A message waits at its source until its whole route and its target's
 * port are free, and then holds them all until its last byte has arrived. Holding nothing while it waits keeps a torus
 * free of deadlock.
 *
 * Resources are the links, then the nodes' receiving ports. Their numbers are also the events that serve their queues,
 * and events above those are flights. A queued flight's position is the flight behind it.
 */
export class CircuitNetwork implements Network {
  private readonly host: NetworkHost;
  private readonly onePort: boolean;
  private readonly needed: Int32Array;
  private readonly free: Float64Array;
  private readonly firstQueued: Int32Array;
  private readonly lastQueued: Int32Array;

  constructor(host: NetworkHost) {
    const { machine, topology } = host;
    const resources = topology.linkSource.length + topology.nodes;
    this.host = host;
    this.onePort = machine.ports === "one";
    this.needed = new Int32Array(topology.diameter + 1);
    this.free = new Float64Array(resources);
    this.firstQueued = new Int32Array(resources).fill(NO_FLIGHT);
    this.lastQueued = new Int32Array(resources);
  }

  inject(flight: number, time: number): void {
    const { events, flights } = this.host;
    flights.ready[flight] = time;
    if (time > events.now) events.push(time, this.free.length + flight);
    else this.connect(flight, true);
  }

  handle(event: number): void {
    if (event < this.free.length) this.serve(event);
    else this.connect(event - this.free.length, true);
  }

  private serve(resource: number): void {
    const { free, firstQueued } = this;
    const { events, flights } = this.host;
    while (firstQueued[resource] !== NO_FLIGHT) {
      if (free[resource] > events.now) return events.push(free[resource], resource);
      const flight = firstQueued[resource];
      firstQueued[resource] = flights.position[flight];
      this.connect(flight, false);
    }
  }

  /** Sets up the circuit, or queues for the resource that stays busy longest. A newcomer never passes a queue. */
  private connect(flight: number, newcomer: boolean): void {
    const { host, needed, free } = this;
    const { flights, topology, recorder } = host;
    const { now } = host.events;
    const hops = topology.route(flights.source[flight], flights.target[flight], needed);
    needed[hops] = topology.linkSource.length + flights.target[flight];
    const count = this.onePort ? hops + 1 : hops;
    let blocker = NO_RESOURCE;
    let latest = now;
    for (let index = 0; index < count; index++) {
      const resource = needed[index];
      if (free[resource] < latest) continue;
      if (free[resource] === now && !(newcomer && this.firstQueued[resource] !== NO_FLIGHT)) continue;
      blocker = resource;
      latest = free[resource];
    }
    if (blocker !== NO_RESOURCE) return this.enqueue(flight, blocker);

    const { hop } = host.machine;
    const end = now + hops * hop + flights.transfer[flight];
    for (let index = 0; index < count; index++) free[needed[index]] = end;
    recorder.hop(flight, now - flights.ready[flight]);
    host.departs(flight, end);
    host.arrives(flight, end);
  }

  private enqueue(flight: number, resource: number): void {
    const { events, flights } = this.host;
    flights.position[flight] = NO_FLIGHT;
    if (this.firstQueued[resource] === NO_FLIGHT) {
      this.firstQueued[resource] = flight;
      events.push(this.free[resource], resource);
    } else flights.position[this.lastQueued[resource]] = flight;
    this.lastQueued[resource] = flight;
  }
}
