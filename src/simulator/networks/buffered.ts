import { hopTime } from "../../machine/message-cost.ts";
import type { Network, NetworkHost } from "./network.ts";

/**
 * The `links` network under cut-through or store-and-forward switching. A link serves heads in the order in which they
 * reach it, and a message that must wait is buffered whole, so it frees the links behind it. A flight's position is
 * the vertex where its head is.
 */
export class BufferedNetwork implements Network {
  private readonly host: NetworkHost;
  private readonly allPorts: boolean;
  /** For how much of a transfer a message holds a link that is not also a port. */
  private readonly linkShare: number;
  private readonly linkFree: Float64Array;
  /** By node, for receiving with one port. */
  private readonly portFree: Float64Array;

  constructor(host: NetworkHost) {
    const { machine, topology } = host;
    this.host = host;
    this.allPorts = machine.ports === "all";
    this.linkShare = machine.switching === "store-and-forward" ? 1 : 1 / machine.linkSpeedup;
    this.linkFree = new Float64Array(topology.linkSource.length);
    this.portFree = new Float64Array(topology.nodes);
  }

  inject(flight: number, time: number): void {
    const { flights, events } = this.host;
    flights.position[flight] = flights.source[flight];
    if (time > events.now) events.push(time, flight);
    else this.handle(flight);
  }

  /** Moves the head on for as long as that takes no time. */
  handle(flight: number): void {
    const { host, linkFree, allPorts } = this;
    const { flights, topology, events } = host;
    const { now } = events;
    const { hop } = host.machine;
    const source = flights.source[flight];
    const target = flights.target[flight];
    const transfer = flights.transfer[flight];
    for (let vertex = flights.position[flight]; vertex !== target;) {
      const link = topology.nextLink(vertex, source, target);
      const first = vertex === source;
      vertex = topology.linkTarget[link];
      const last = vertex === target;
      const start = linkFree[link] > now ? linkFree[link] : now;
      linkFree[link] = start + (allPorts && (first || last) ? transfer : transfer * this.linkShare);
      host.recorder.hop(flight, start - now);
      if (first) host.departs(flight, start + transfer);
      if (last && allPorts) return host.arrives(flight, start + transfer + hop);
      // The last link and the target's port work together, so the port is asked for as the head enters that link.
      const onward = last ? start : start + hopTime(host.machine, transfer);
      if (onward > now) {
        flights.position[flight] = vertex;
        return events.push(onward, flight);
      }
    }
    const { portFree } = this;
    portFree[target] = (portFree[target] > now ? portFree[target] : now) + transfer;
    host.arrives(flight, portFree[target] + hop);
  }
}
