import { FlightQueues } from "./flight-queues.ts";
import type { Network, NetworkHost } from "./network.ts";

const NO_RESOURCE = -1;

/**
 * The `links` network under circuit switching. A message waits at its source until its whole route and its target's
 * port are free, and then holds them all until its last byte has arrived. Holding nothing while it waits keeps a torus
 * free of deadlock.
 *
 * Resources are the links, then the nodes' receiving ports. Their numbers are also the events that serve their queues,
 * and the events above those are flights that become ready.
 */
export class CircuitNetwork implements Network {
  private readonly host: NetworkHost;
  private readonly onePort: boolean;
  private readonly needed: Int32Array;
  /** By resource: when it is next free, the flights that it blocks, and whether an event will serve them. */
  private readonly free: Float64Array;
  private readonly blocked: FlightQueues;
  private readonly scheduled: Uint8Array;
  /** By first link: a port asks for one circuit at a time, and its other flights wait their turn. */
  private readonly asking: Uint8Array;
  private readonly behind: FlightQueues;

  constructor(host: NetworkHost) {
    const { machine, topology, flights } = host;
    const links = topology.linkSource.length;
    this.host = host;
    this.onePort = machine.ports === "one";
    this.needed = new Int32Array(topology.diameter + 1);
    this.free = new Float64Array(links + topology.nodes);
    this.blocked = new FlightQueues(flights, this.free.length);
    this.scheduled = new Uint8Array(this.free.length);
    this.asking = new Uint8Array(links);
    this.behind = new FlightQueues(flights, links);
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
    const { free, blocked, scheduled } = this;
    while (!blocked.isEmpty(resource) && free[resource] <= this.host.events.now)
      this.connect(blocked.shift(resource), false);
    scheduled[resource] = 0;
    if (!blocked.isEmpty(resource)) this.wakeWhenFree(resource);
  }

  private connect(flight: number, newcomer: boolean): void {
    const { host, needed, asking, behind } = this;
    const { flights, topology } = host;
    const hops = topology.route(flights.source[flight], flights.target[flight], needed);
    const port = needed[0];
    if (newcomer && asking[port]) return behind.push(port, flight);
    asking[port] = 1;
    needed[hops] = topology.linkSource.length + flights.target[flight];
    const count = this.onePort ? hops + 1 : hops;
    const blocker = this.blocker(count, newcomer);
    if (blocker !== NO_RESOURCE) return this.block(flight, blocker);

    const { now } = host.events;
    const end = now + hops * host.machine.hop + flights.transfer[flight];
    for (let index = 0; index < count; index++) this.free[needed[index]] = end;
    if (behind.isEmpty(port)) asking[port] = 0;
    else this.block(behind.shift(port), port);
    host.recorder.hop(flight, now - flights.ready[flight]);
    host.departs(flight, end);
    host.arrives(flight, end);
  }

  /** The needed resource that stays busy longest. A newcomer may not pass flights that are about to be served. */
  private blocker(count: number, newcomer: boolean): number {
    const { needed, free } = this;
    const { now } = this.host.events;
    let blocker = NO_RESOURCE;
    for (let index = 0, latest = now; index < count; index++) {
      const resource = needed[index];
      if (free[resource] < latest || (free[resource] === now && !(newcomer && this.scheduled[resource]))) continue;
      blocker = resource;
      latest = free[resource];
    }
    return blocker;
  }

  private block(flight: number, resource: number): void {
    this.blocked.push(resource, flight);
    if (!this.scheduled[resource]) this.wakeWhenFree(resource);
  }

  private wakeWhenFree(resource: number): void {
    this.scheduled[resource] = 1;
    this.host.events.push(this.free[resource], resource);
  }
}
