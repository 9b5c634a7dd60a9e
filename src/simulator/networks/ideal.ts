import { hopTime } from "../../machine/message-cost.ts";
import type { Network, NetworkHost } from "./network.ts";

/** Links are never busy, so only ports make a message wait. With all ports, a port is a node's end of a link. */
export class IdealNetwork implements Network {
  private readonly host: NetworkHost;
  private readonly allPorts: boolean;
  private readonly route: Int32Array;
  /** When each port is next free. A rank with one port waits for it before sending, so that needs no entry. */
  private readonly outFree: Float64Array;
  private readonly inFree: Float64Array;

  constructor(host: NetworkHost) {
    const { machine, topology } = host;
    this.host = host;
    this.allPorts = machine.ports === "all";
    this.route = new Int32Array(topology.diameter);
    this.outFree = new Float64Array(this.allPorts ? topology.linkSource.length : 0);
    this.inFree = new Float64Array(this.allPorts ? topology.linkSource.length : topology.nodes);
  }

  inject(flight: number, time: number): void {
    const { host, route, allPorts } = this;
    const { flights, topology, recorder, events } = host;
    const source = flights.source[flight];
    const target = flights.target[flight];
    const transfer = flights.transfer[flight];
    const hops = allPorts ? topology.route(source, target, route) : topology.distance(source, target);
    let start = time;
    if (allPorts) {
      start = Math.max(time, this.outFree[route[0]]);
      this.outFree[route[0]] = start + transfer;
      recorder.hop(flight, start - time);
    }
    flights.position[flight] = allPorts ? route[hops - 1] : target;
    host.departs(flight, start + transfer);
    const atLastLink = start + (hops - 1) * hopTime(host.machine, transfer);
    if (atLastLink > events.now) events.push(atLastLink, flight);
    else this.handle(flight);
  }

  /** The flight asks for the port that is its position. */
  handle(flight: number): void {
    const { host, inFree } = this;
    const port = host.flights.position[flight];
    inFree[port] = Math.max(host.events.now, inFree[port]) + host.flights.transfer[flight];
    host.arrives(flight, inFree[port] + host.machine.hop);
  }
}
