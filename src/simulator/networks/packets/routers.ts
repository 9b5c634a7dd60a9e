import { linkShare } from "../../../machine/packet-cost.ts";
import type { Topology } from "../../../machine/topology.ts";
import type { NetworkHost } from "../network.ts";
import { Due, type Agenda, type Preview } from "./agenda.ts";
import type { Endpoints } from "./endpoints.ts";
import type { LoadLog } from "./load-log.ts";
import { ADAPTIVE, ARRIVAL, FLAGS, NEXT, PORT_TIME, TARGET, TIE_SHIFT, TRACED, type Packets } from "./packets.ts";
import {
  BEYOND,
  BUSY,
  DIMENSION,
  FEEDER,
  FIRST,
  INPUT,
  INPUTS,
  NUMBER,
  UNLIMITED,
  WAITING,
  LEAVING,
  LINK,
  MASKS,
  NONE,
  TURN,
  VERTEX,
  WANTED,
  WANTS_ADAPTIVE,
  WANTS_BUBBLE,
  WANTS_ESCAPE,
  type Wiring,
} from "./wiring.ts";

/** In place of an output, for a packet that is leaving the network. */
const TO_NODE = -2;
/** More than a router has inputs. */
const ROUND_BITS = 14;
const ROUND = 1 << ROUND_BITS;
/** Behind every input, when they are ranked by their credits and then by their turn. */
const NO_PLACE = (UNLIMITED + 1) * ROUND;

/**
 * Moves packets from buffer to buffer. A packet starts on a link only if there is a place for all of it beyond, and
 * gives its own place back when its tail has left.
 *
 * Channel 0 of each link is the escape channel, routed in dimension order. On a ring a packet enters it only if a
 * second place is free (the bubble rule), so escape channels always drain, and every packet may fall back on them.
 */
export class Routers {
  private readonly topology: Topology;
  private readonly agenda: Agenda;
  private readonly packets: Packets;
  private readonly endpoints: Endpoints;
  private readonly log: LoadLog | undefined;
  private readonly wiring: Wiring;
  private readonly outputs: Int32Array;
  private readonly channels: Int32Array;
  private readonly credits: Int16Array;
  private readonly choices: Int32Array;
  /** Keeps the optimizer from dropping reads whose values are not needed. */
  private readonly warmed = new Int32Array(1);
  private readonly lanes: number;
  private readonly hasRings: boolean;
  private readonly stores: boolean;
  private readonly hop: number;
  private readonly linkShare: number;
  /** With all ports, a node's end of a link is its port, and sets the pace. */
  private readonly firstLinkShare: number;

  constructor(
    host: NetworkHost,
    wiring: Wiring,
    agenda: Agenda,
    packets: Packets,
    endpoints: Endpoints,
    log?: LoadLog,
  ) {
    const { topology, machine } = host;
    this.topology = topology;
    this.agenda = agenda;
    this.packets = packets;
    this.endpoints = endpoints;
    this.log = log;
    this.wiring = wiring;
    this.outputs = wiring.outputs;
    this.channels = wiring.channels;
    this.credits = wiring.credits;
    this.choices = new Int32Array(topology.mostChoices);
    this.lanes = wiring.lanes;
    this.hasRings = topology.shape.kind === "torus";
    this.stores = machine.switching === "store-and-forward";
    this.hop = machine.hop;
    this.linkShare = linkShare(machine);
    this.firstLinkShare = machine.ports === "all" ? 1 : this.linkShare;
  }

  /**
   * Reads what the coming events will need. A large network is mostly out of cache, and here the misses overlap, while
   * within one event each would wait for the last.
   */
  readonly warm: Preview = (events, from, count) => {
    const { channels, outputs, credits } = this;
    const { words } = this.packets;
    let sum = 0;
    for (let at = from; at < from + count; at++)
      sum ^= channels[events[at] >> 2] ^ channels[(events[at] >> 2) + WANTED];
    for (let at = from; at < from + count; at++) {
      const channel = events[at] >> 2;
      sum ^= words[Math.max(0, channels[channel + FIRST])] ^ credits[channels[channel + NUMBER]];
      sum ^= outputs[Math.max(0, channels[channel + FEEDER])] ^ outputs[Math.max(0, channels[channel + LEAVING])];
    }
    this.warmed[0] = sum;
  };

  tailLeaves(channel: number): void {
    const { channels, outputs } = this;
    const output = channels[channel + LEAVING];
    channels[channel + LEAVING] = NONE;
    const next = channels[channel + FIRST];
    if (next !== NONE) {
      const arrival = this.packets.times[(next >> 1) + ARRIVAL];
      if (arrival > this.agenda.now) this.agenda.at(arrival, 4 * channel + Due.head);
      // It asks while the link still counts as busy, so that it takes its turn with the others.
      else this.route(channel);
    }
    if (output >= 0) {
      outputs[output + BUSY] = 0;
      this.serve(output);
    }
    const feeder = channels[channel + FEEDER];
    if (feeder === NONE) return;
    this.credits[channels[channel + NUMBER]]++;
    if (outputs[feeder + BUSY] === 0) this.serve(feeder);
  }

  /** A packet has come to the front. It takes the free link with the emptiest channel, or else waits for all of them. */
  route(channel: number): void {
    const { channels, outputs, credits, choices } = this;
    const { outputWords } = this.wiring;
    const { words } = this.packets;
    const packet = channels[channel + FIRST];
    const vertex = channels[channel + VERTEX];
    const target = words[packet + TARGET];
    if (vertex === target) return this.eject(channel, packet);
    const flags = words[packet + FLAGS];
    const adaptive = (flags & ADAPTIVE) !== 0;
    let count = 1;
    if (adaptive) {
      count = this.topology.choices(vertex, flags >> TIE_SHIFT, target, choices);
      let best = NONE;
      let bestBeyond = 0;
      let most = 0;
      for (let choice = 0; choice < count; choice++) {
        const output = choices[choice] * outputWords;
        if (outputs[output + BUSY] !== 0) continue;
        const beyond = this.emptiestAdaptive(outputs[output + BEYOND]);
        if (credits[beyond] <= most) continue;
        most = credits[beyond];
        best = output;
        bestBeyond = beyond;
      }
      if (best !== NONE) return this.start(channel, best, bestBeyond);
    } else choices[0] = this.topology.nextLink(vertex, flags >> TIE_SHIFT, target);

    const escape = choices[0] * outputWords;
    const entersRing = this.hasRings && !this.isEscapeAlong(channel, outputs[escape + DIMENSION]);
    if (outputs[escape + BUSY] === 0 && credits[outputs[escape + BEYOND]] > (entersRing ? 1 : 0)) {
      return this.start(channel, escape, outputs[escape + BEYOND]);
    }
    const input = channels[channel + INPUT];
    const masks = WAITING + MASKS * (input >> 5);
    outputs[escape + masks + (entersRing ? WANTS_BUBBLE : WANTS_ESCAPE)] |= 1 << input;
    channels[channel + WANTED] = count;
    for (let choice = 0; choice < count; choice++) {
      const output = (channels[channel + WANTED + 1 + choice] = choices[choice] * outputWords);
      if (adaptive) outputs[output + masks + WANTS_ADAPTIVE] |= 1 << input;
    }
  }

  private isEscapeAlong(channel: number, dimension: number): boolean {
    const { channels, outputs } = this;
    const feeder = channels[channel + FEEDER];
    return (
      feeder !== NONE &&
      outputs[feeder + BEYOND] === channels[channel + NUMBER] &&
      outputs[feeder + DIMENSION] === dimension
    );
  }

  /** The number of the emptiest of the channels that follow an escape channel. There must be one. */
  private emptiestAdaptive(escape: number): number {
    const { credits } = this;
    let best = escape + 1;
    // The sign of the difference picks without a branch, which the processor could not predict.
    for (let other = (escape + 2) | 0, end = (escape + this.lanes) | 0; other < end; other++) {
      best ^= (other ^ best) & ((credits[best] - credits[other]) >> 31);
    }
    return best;
  }

  /** Of the packets with room beyond it, a free link takes the one from the fullest channel. New ones come last, and ties in turn. */
  private serve(output: number): void {
    const { outputs, channels, credits } = this;
    const { maskWords, channelWords } = this.wiring;
    const waiting = output + WAITING;
    const wanted =
      outputs[waiting + WANTS_ADAPTIVE] | outputs[waiting + WANTS_ESCAPE] | outputs[waiting + WANTS_BUBBLE];
    if (wanted === 0 && maskWords === 1) return;
    const escape = outputs[output + BEYOND];
    const emptiest = this.lanes > 1 ? this.emptiestAdaptive(escape) : escape;
    // Each is all ones if there is room.
    const adaptiveRoom = -credits[emptiest] >> 31;
    const escapeRoom = -credits[escape] >> 31;
    const bubbleRoom = (1 - credits[escape]) >> 31;
    const inputs = outputs[output + INPUTS];
    const next = outputs[output + TURN] + 1;
    let least = NO_PLACE;
    for (let word = 0, masks = waiting; word < maskWords; word++, masks += MASKS) {
      let able =
        (adaptiveRoom & outputs[masks + WANTS_ADAPTIVE]) |
        (escapeRoom & outputs[masks + WANTS_ESCAPE]) |
        (bubbleRoom & outputs[masks + WANTS_BUBBLE]);
      for (; able !== 0; able &= able - 1) {
        const input = (word << 5) | (31 ^ Math.clz32(able & -able));
        const ahead = (((credits[inputs + input] << ROUND_BITS) | ((input - next) & (ROUND - 1))) - least) | 0;
        least = (least + (ahead & (ahead >> 31))) | 0;
      }
    }
    if (least === NO_PLACE) return;
    const winner = (outputs[output + TURN] = (least + next) & (ROUND - 1));
    const channel = (inputs + winner) * channelWords;
    const masks = WAITING + MASKS * (winner >> 5);
    const adapts = (adaptiveRoom & outputs[output + masks + WANTS_ADAPTIVE] & (1 << winner)) !== 0;
    const others = ~(1 << winner);
    const first = channels[channel + WANTED + 1];
    outputs[first + masks + WANTS_ESCAPE] &= others;
    outputs[first + masks + WANTS_BUBBLE] &= others;
    for (let choice = channels[channel + WANTED]; choice > 0; choice--) {
      outputs[channels[channel + WANTED + choice] + masks + WANTS_ADAPTIVE] &= others;
    }
    this.start(channel, output, adapts ? emptiest : escape);
  }

  /** `number` is that of the channel to go to. */
  private start(channel: number, output: number, number: number): void {
    const { channels, outputs, agenda } = this;
    const { words, times } = this.packets;
    const { now } = agenda;
    const packet = channels[channel + FIRST];
    const injected = channels[channel + FEEDER] === NONE;
    const hold = times[(packet >> 1) + PORT_TIME] * (injected ? this.firstLinkShare : this.linkShare);
    const beyond = number * this.wiring.channelWords;
    channels[channel + FIRST] = words[packet + NEXT];
    channels[channel + LEAVING] = output;
    outputs[output + BUSY] = 1;
    this.credits[number]--;
    agenda.after(hold, 4 * channel + Due.tail);
    const stored = this.stores && channels[beyond + VERTEX] !== words[packet + TARGET];
    const crossing = stored ? this.hop + hold : this.hop;
    times[(packet >> 1) + ARRIVAL] = now + crossing;
    if (this.packets.append(packet, beyond)) agenda.after(crossing, 4 * beyond + Due.head);
    this.log?.held(outputs[output + LINK], now, hold);
    if ((words[packet + FLAGS] & TRACED) !== 0) this.endpoints.trace(packet, outputs[output + LINK]);
    if (injected) this.endpoints.injected(packet, channels[channel + VERTEX], channels[channel + INPUT]);
  }

  /** The packet keeps its place until it has passed the node's port. */
  private eject(channel: number, packet: number): void {
    const { channels, agenda } = this;
    channels[channel + FIRST] = this.packets.words[packet + NEXT];
    channels[channel + LEAVING] = TO_NODE;
    const portTime = this.packets.times[(packet >> 1) + PORT_TIME];
    const end = this.endpoints.ejected(packet, this.outputs[channels[channel + FEEDER] + LINK]);
    if (end === agenda.now + portTime) agenda.after(portTime, 4 * channel + Due.tail);
    else agenda.at(end, 4 * channel + Due.tail);
  }
}
