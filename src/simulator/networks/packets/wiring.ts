import type { MachineParameters } from "../../../machine/machine.ts";
import type { Topology } from "../../../machine/topology.ts";
import { refuseMemory } from "../../simulation-error.ts";

/** The words of an output: a router's end of a link. */
export const BUSY = 0;
/** The number of the first channel at the far end, which is the escape channel. */
export const BEYOND = 1;
/** The number of the first channel of its own router. */
export const INPUTS = 2;
/** The input that it served last. */
export const TURN = 3;
export const DIMENSION = 4;
export const LINK = 5;
/** Three bit masks of the inputs that wait for it, word by word. */
export const WAITING = 6;
/** Who would take an adaptive channel; the escape channel; the escape channel if a place is left over. */
export const WANTS_ADAPTIVE = 0;
export const WANTS_ESCAPE = 1;
export const WANTS_BUBBLE = 2;
export const MASKS = 3;

/** The words of a channel: a queue of packets at a router's input. */
export const FIRST = 0;
export const LAST = 1;
export const VERTEX = 2;
/** Its number within the router. Injection queues come first. */
export const INPUT = 3;
/** The output that feeds it, or NONE for an injection queue. */
export const FEEDER = 4;
/** Its number among all channels. */
export const NUMBER = 5;
/** The output that its first packet is leaving by, or NONE. */
export const LEAVING = 6;
/** How many outputs its first packet waits for, and then those. */
export const WANTED = 7;

export const NONE = -1;
/** More places than any channel has. */
export const UNLIMITED = 1 << 13;

/** The routers' state, laid out so that one step of a packet touches few cache lines. An index is that of a first word. */
export class Wiring {
  readonly outputs: Int32Array;
  readonly channels: Int32Array;
  /** By a channel's number: its free places, as the router before it knows them. An injection queue has UNLIMITED. */
  readonly credits: Int16Array;
  readonly outputWords: number;
  readonly channelWords: number;
  /** Channels to a link, the escape channel among them. */
  readonly lanes: number;
  readonly maskWords: number;
  /** Injection queues to a node. */
  readonly queues: number;
  /** By vertex, a number. */
  readonly firstChannel: Int32Array;
  /** By link: its number among those that leave its source. */
  readonly exit: Int32Array;

  constructor(topology: Topology, machine: MachineParameters, memoryLimit: number) {
    const { linkSource, linkTarget, vertices, nodes } = topology;
    const degree = new Int32Array(vertices);
    const most = (counts: Int32Array): number => counts.reduce((a, b) => Math.max(a, b), 1);
    this.exit = linkSource.map((vertex) => degree[vertex]++);
    const lanes = (this.lanes = machine.adaptiveChannels + 1);
    const queues = (this.queues =
      machine.ports === "one" ? 1 : Math.min(machine.injectionQueues, most(degree.subarray(0, nodes))));
    this.maskWords = Math.ceil((queues + most(degree) * lanes) / 32);
    const outputWords = (this.outputWords = WAITING + MASKS * this.maskWords);
    const channelWords = (this.channelWords = WANTED + 1 + topology.mostChoices);
    const channelCount = vertices * queues + linkSource.length * lanes;
    if (4 * (linkSource.length * outputWords + channelCount * channelWords) > memoryLimit) {
      refuseMemory("the routers of the packet network", memoryLimit);
    }
    const outputs = (this.outputs = new Int32Array(linkSource.length * outputWords));
    const channels = (this.channels = new Int32Array(channelCount * channelWords));
    this.credits = new Int16Array(channelCount);
    this.firstChannel = new Int32Array(vertices);

    const inputs = new Int32Array(vertices);
    const addChannel = (vertex: number, feeder: number): void => {
      const number = this.firstChannel[vertex] + inputs[vertex];
      const channel = number * channelWords;
      this.credits[number] = feeder === NONE ? UNLIMITED : machine.bufferPackets;
      channels[channel + FIRST] = NONE;
      channels[channel + VERTEX] = vertex;
      channels[channel + INPUT] = inputs[vertex]++;
      channels[channel + FEEDER] = feeder;
      channels[channel + NUMBER] = number;
      channels[channel + LEAVING] = NONE;
    };
    // A cable is two links, so as many enter a vertex as leave it.
    for (let vertex = 0, first = 0; vertex < vertices; first += queues + degree[vertex++] * lanes) {
      this.firstChannel[vertex] = first;
      for (let queue = 0; queue < queues; queue++) addChannel(vertex, NONE);
    }
    linkTarget.forEach((vertex, link) => {
      const output = link * outputWords;
      outputs[output + BEYOND] = this.firstChannel[vertex] + inputs[vertex];
      outputs[output + INPUTS] = this.firstChannel[linkSource[link]];
      outputs[output + DIMENSION] = topology.linkDimension[link];
      outputs[output + LINK] = link;
      for (let lane = 0; lane < lanes; lane++) addChannel(vertex, output);
    });
  }

  /** The free places at the far end of a link. */
  room(link: number): number {
    const first = this.outputs[link * this.outputWords + BEYOND];
    let places = 0;
    for (let lane = 0; lane < this.lanes; lane++) places += this.credits[first + lane];
    return places;
  }
}
