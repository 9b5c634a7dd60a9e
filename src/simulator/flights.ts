import { doubled } from "../schedule/chunk-writer.ts";
import { refuseMemory } from "./simulation-error.ts";

export const NO_FLIGHT = -1;

const FIRST_CAPACITY = 64;
const FLIGHT_BYTES = 56;

/** Messages that are sent but not yet received. A flight is an index into the columns, used again once it is over. */
export class Flights {
  /** Ranks. */
  sender = new Int32Array(FIRST_CAPACITY);
  receiver = new Int32Array(FIRST_CAPACITY);
  /** Nodes. */
  source = new Int32Array(FIRST_CAPACITY);
  target = new Int32Array(FIRST_CAPACITY);
  /** Seconds for which it occupies a port. */
  transfer = new Float64Array(FIRST_CAPACITY);
  /** When it was handed to a network that makes it wait at its source. */
  ready = new Float64Array(FIRST_CAPACITY);
  /** When its last byte arrives; negative until that is known. */
  arrival = new Float64Array(FIRST_CAPACITY);
  /** The next flight between the same two ranks, or the next unused one. */
  next = new Int32Array(FIRST_CAPACITY);
  /** Where it is, in the network's own terms. */
  position = new Int32Array(FIRST_CAPACITY);
  /** Its message and its next hop in the trace. The message is negative if it is not traced. */
  message = new Int32Array(FIRST_CAPACITY);
  hop = new Int32Array(FIRST_CAPACITY);

  private used = 0;
  private free = NO_FLIGHT;
  private readonly memoryLimit: number;

  constructor(memoryLimit: number) {
    this.memoryLimit = memoryLimit;
  }

  open(): number {
    const flight = this.free;
    if (flight !== NO_FLIGHT) {
      this.free = this.next[flight];
      return flight;
    }
    if (this.used === this.next.length) this.grow();
    return this.used++;
  }

  close(flight: number): void {
    this.next[flight] = this.free;
    this.free = flight;
  }

  private grow(): void {
    if (2 * this.used * FLIGHT_BYTES > this.memoryLimit) {
      refuseMemory(`over ${this.used} messages that are sent but not yet received`, this.memoryLimit);
    }
    this.sender = doubled(this.sender);
    this.receiver = doubled(this.receiver);
    this.source = doubled(this.source);
    this.target = doubled(this.target);
    this.transfer = doubled(this.transfer);
    this.ready = doubled(this.ready);
    this.arrival = doubled(this.arrival);
    this.next = doubled(this.next);
    this.position = doubled(this.position);
    this.message = doubled(this.message);
    this.hop = doubled(this.hop);
  }
}
