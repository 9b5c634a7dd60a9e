import { doubled } from "../../../schedule/chunk-writer.ts";
import { refuseMemory } from "../../simulation-error.ts";
import { FIRST, LAST, LEAVING, NONE } from "./wiring.ts";

/** A packet starts with two doubles: its time in a port, and when its head reaches its channel. */
export const PORT_TIME = 0;
export const ARRIVAL = 1;
/** Its further words. */
export const NEXT = 4;
export const FLIGHT = 5;
export const TARGET = 6;
/** Two flags, and above them the node that, with the target, decides which way to go exactly half way round a ring. */
export const FLAGS = 7;
const PACKET_WORDS = 8;

export const ADAPTIVE = 1;
/** The first packet of a message that is traced. Its hops stand for the message's. */
export const TRACED = 2;
export const TIE_SHIFT = 2;

/** The packets that are in a buffer or at the head of an injection queue. A packet is the index of its first word. */
export class Packets {
  words = new Int32Array(64 * PACKET_WORDS);
  /** By half a packet's index. */
  times = new Float64Array(this.words.buffer);
  private used = 0;
  private free = NONE;
  private readonly memoryLimit: number;

  private readonly channels: Int32Array;

  constructor(channels: Int32Array, memoryLimit: number) {
    this.channels = channels;
    this.memoryLimit = memoryLimit;
  }

  open(): number {
    const packet = this.free;
    if (packet !== NONE) {
      this.free = this.words[packet + NEXT];
      return packet;
    }
    if (this.used === this.words.length) {
      if (2 * this.words.byteLength > this.memoryLimit) refuseMemory("packets in buffers", this.memoryLimit);
      this.words = doubled(this.words);
      this.times = new Float64Array(this.words.buffer);
    }
    this.used += PACKET_WORDS;
    return this.used - PACKET_WORDS;
  }

  /** Returns whether the packet needs an event. Behind another it does not, as it is looked at when that has left. */
  append(packet: number, channel: number): boolean {
    const { channels, words } = this;
    words[packet + NEXT] = NONE;
    const empty = channels[channel + FIRST] === NONE;
    if (empty) channels[channel + FIRST] = packet;
    else words[channels[channel + LAST] + NEXT] = packet;
    channels[channel + LAST] = packet;
    return empty && channels[channel + LEAVING] === NONE;
  }

  close(packet: number): void {
    this.words[packet + NEXT] = this.free;
    this.free = packet;
  }
}
