import { handshakeTime, hopTime, transferTime } from "../../machine/message-cost.ts";
import type { Round } from "../../plan/message.ts";
import type { Target } from "./target.ts";

/** Seconds, for each message of a round. */
export interface RoundCosts {
  /** The sender's processor: before the port must be free, and after. */
  readonly packing: Float64Array;
  readonly startUp: Float64Array;
  /** Its time in the ports, stretched by the messages that share its busiest link. */
  readonly transfer: Float64Array;
  /** From its leaving the sender's port to its arrival. */
  readonly flight: Float64Array;
  readonly receiving: Float64Array;
}

/** What messages cost by the machine's parameters and their routes. */
export class MessageCosts {
  readonly target: Target;
  readonly nodeOfRank: Int32Array;
  private readonly known = new WeakMap<Round, RoundCosts>();
  private readonly links: Int32Array;

  constructor(target: Target, nodeOfRank: Int32Array) {
    this.target = target;
    this.nodeOfRank = nodeOfRank;
    this.links = new Int32Array(target.topology.diameter);
  }

  of(round: Round): RoundCosts {
    if (!this.known.has(round)) this.known.set(round, this.work(round));
    return this.known.get(round)!;
  }

  private work({ messages, combines }: Round): RoundCosts {
    const { machine, topology } = this.target;
    const all = new Float64Array(5 * messages.length);
    const [packing, startUp, transfer, flight, receiving] = [0, 1, 2, 3, 4].map((i) =>
      all.subarray(i * messages.length, (i + 1) * messages.length),
    );
    const crowds = this.crowds(messages);
    messages.forEach(({ source, target, bytes, packed }, m) => {
      const hops = topology.distance(this.nodeOfRank[source], this.nodeOfRank[target]);
      const alone = transferTime(machine, bytes);
      packing[m] = packed ? bytes * machine.copy : 0;
      startUp[m] = machine.sendOverhead + handshakeTime(machine, bytes);
      transfer[m] = alone * Math.max(1, (crowds?.[m] ?? 1) / machine.linkSpeedup);
      flight[m] = (hops - 1) * hopTime(machine, alone) + machine.hop;
      // A circuit holds the port while it is being set up.
      if (machine.switching === "circuit" && this.target.contention)
        [transfer[m], flight[m]] = [transfer[m] + flight[m], 0];
      receiving[m] = machine.receiveOverhead + (combines ? bytes * machine.gamma : packing[m]);
    });
    return { packing, startUp, transfer, flight, receiving };
  }

  /** How many messages share each one's busiest link. With one port, every rank's nth message is taken to go at once. */
  private crowds(messages: Round["messages"]): number[] | undefined {
    const { machine, topology, contention } = this.target;
    if (messages.length < 2 || (!contention && machine.ports === "one")) return undefined;
    const [sent, load] = [new Map<number, number>(), new Map<number, number>()];
    const routes = messages.map(({ source, target }) => {
      const turn = machine.ports === "one" ? (sent.get(source) ?? 0) : 0;
      sent.set(source, turn + 1);
      const hops = topology.route(this.nodeOfRank[source], this.nodeOfRank[target], this.links);
      const keys = Array.from(
        this.links.subarray(0, contention ? hops : 1),
        (link) => turn * topology.linkSource.length + link,
      );
      for (const key of keys) load.set(key, (load.get(key) ?? 0) + 1);
      return keys;
    });
    return routes.map((keys) => keys.reduce((most, key) => Math.max(most, load.get(key)!), 1));
  }
}
