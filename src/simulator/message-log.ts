import { doubled } from "../schedule/chunk-writer.ts";
import type { Messages } from "./trace.ts";

const FIRST_CAPACITY = 64;

/** The columns of Messages while they grow. */
export class MessageLog implements Messages {
  count = 0;
  source = new Int32Array(FIRST_CAPACITY);
  target = new Int32Array(FIRST_CAPACITY);
  bytes = new Float64Array(FIRST_CAPACITY);
  origin = new Int32Array(FIRST_CAPACITY);
  payload = new Int32Array(FIRST_CAPACITY);
  sent = new Float64Array(FIRST_CAPACITY);
  arrived = new Float64Array(FIRST_CAPACITY);
  received = new Float64Array(FIRST_CAPACITY);
  hopOffsets = new Uint32Array(FIRST_CAPACITY);
  hopLink = new Int32Array(FIRST_CAPACITY);
  hopDelay = new Float32Array(FIRST_CAPACITY);
  hopWait = new Float32Array(FIRST_CAPACITY);

  get hops(): number {
    return this.hopOffsets[this.count];
  }

  /** Makes room for a message and its hops, and returns its index. */
  open(hops: number): number {
    const end = this.hops + hops;
    if (this.count + 1 === this.hopOffsets.length) this.growMessages();
    while (end > this.hopLink.length) this.growHops();
    this.hopOffsets[this.count + 1] = end;
    return this.count++;
  }

  finish(): Messages {
    const { count, hops } = this;
    return {
      count,
      source: this.source.slice(0, count),
      target: this.target.slice(0, count),
      bytes: this.bytes.slice(0, count),
      origin: this.origin.slice(0, count),
      payload: this.payload.slice(0, count),
      sent: this.sent.slice(0, count),
      arrived: this.arrived.slice(0, count),
      received: this.received.slice(0, count),
      hopOffsets: this.hopOffsets.slice(0, count + 1),
      hopLink: this.hopLink.slice(0, hops),
      hopDelay: this.hopDelay.slice(0, hops),
      hopWait: this.hopWait.slice(0, hops),
    };
  }

  private growMessages(): void {
    this.source = doubled(this.source);
    this.target = doubled(this.target);
    this.bytes = doubled(this.bytes);
    this.origin = doubled(this.origin);
    this.payload = doubled(this.payload);
    this.sent = doubled(this.sent);
    this.arrived = doubled(this.arrived);
    this.received = doubled(this.received);
    this.hopOffsets = doubled(this.hopOffsets);
  }

  private growHops(): void {
    this.hopLink = doubled(this.hopLink);
    this.hopDelay = doubled(this.hopDelay);
    this.hopWait = doubled(this.hopWait);
  }
}
