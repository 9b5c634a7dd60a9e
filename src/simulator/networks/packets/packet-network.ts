import type { Load } from "../../trace.ts";
import type { Network, NetworkHost } from "../network.ts";
import { Agenda, Due, NO_EVENT } from "./agenda.ts";
import { Endpoints } from "./endpoints.ts";
import { LoadLog } from "./load-log.ts";
import { Packets } from "./packets.ts";
import { Routers } from "./routers.ts";
import { Wiring } from "./wiring.ts";

/** The most events of its own between two of the host's, so that a run can be cancelled in good time. */
const BATCH = 1024;

/** Seconds. Far below any run's length, since the interval only grows. */
const FIRST_INTERVAL = 2 ** -40;

/** The `packets` network. It keeps its own agenda, and has the host wake it for the next thing on that. */
export class PacketNetwork implements Network {
  private readonly host: NetworkHost;
  private readonly agenda = new Agenda();
  private readonly endpoints: Endpoints;
  private readonly routers: Routers;
  private readonly log: LoadLog | undefined;
  private wakeTime = Infinity;

  constructor(host: NetworkHost) {
    const { topology, machine, memoryLimit, traceLimit } = host;
    const wiring = new Wiring(topology, machine, memoryLimit);
    const packets = new Packets(wiring.channels, memoryLimit);
    this.host = host;
    this.log = traceLimit > 0 ? new LoadLog(wiring, machine.bufferPackets, FIRST_INTERVAL) : undefined;
    this.endpoints = new Endpoints(host, wiring, this.agenda, packets);
    this.routers = new Routers(host, wiring, this.agenda, packets, this.endpoints, this.log);
  }

  inject(flight: number, time: number, bytes: number, routing: number): void {
    this.endpoints.admit(flight, time, bytes, routing);
    this.wakeAt(this.agenda.nextTime);
  }

  /** Works ahead of the host's clock for as long as no rank can send. */
  handle(): void {
    const { host, agenda, endpoints, routers, log } = this;
    if (host.events.now >= this.wakeTime) this.wakeTime = Infinity;
    endpoints.horizon = host.events.nextTime;
    let handled = 0;
    for (; handled < BATCH; handled++) {
      const event = agenda.pop(endpoints.horizon, routers.warm);
      if (event === NO_EVENT) break;
      if (log && agenda.now > log.nextTime) log.catchUp(agenda.now);
      const kind = event & 3;
      if (kind === Due.head) routers.route(event >> 2);
      else if (kind === Due.tail) routers.tailLeaves(event >> 2);
      else endpoints.enqueue(event >> 2);
    }
    host.worked(handled);
    this.wakeAt(agenda.nextTime);
  }

  load(time: number): Load | undefined {
    return this.log?.finish(time);
  }

  private wakeAt(time: number): void {
    if (time >= this.wakeTime) return;
    this.wakeTime = time;
    this.host.events.push(time, 0);
  }
}
