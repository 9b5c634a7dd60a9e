import { EventQueue } from "../../event-queue.ts";

/** How many events are looked at ahead of their time, together. */
const PREVIEW = 16;

/** With fewer events in a lane, the network is small enough to stay in cache. */
const FEWEST_PREVIEWED = 1024;

/** Takes `count` events from `from` on. */
export type Preview = (events: Int32Array, from: number, count: number) => void;

/** Events that all came the same delay after their pushing: a ring buffer. */
class Lane {
  /** The time of the oldest event, or Infinity. */
  nextTime = Infinity;
  delay = NaN;
  private times = new Float64Array(64);
  private events = new Int32Array(64);
  private first = 0;
  private count = 0;

  push(time: number, event: number): void {
    if (this.count === this.events.length) this.grow();
    const at = (this.first + this.count) & (this.events.length - 1);
    this.times[at] = time;
    this.events[at] = event;
    if (this.count++ === 0) this.nextTime = time;
  }

  pop(preview: Preview): number {
    const event = this.events[this.first];
    if (this.count >= FEWEST_PREVIEWED && (this.first & (PREVIEW - 1)) === 0)
      preview(this.events, (this.first + PREVIEW) & (this.events.length - 1), PREVIEW);
    this.first = (this.first + 1) & (this.events.length - 1);
    this.nextTime = --this.count === 0 ? Infinity : this.times[this.first];
    return event;
  }

  /** Two copies side by side hold the ring in order from `first` on. */
  private grow(): void {
    const { times, events, count } = this;
    this.times = new Float64Array(2 * count);
    this.events = new Int32Array(2 * count);
    for (const at of [0, count]) {
      this.times.set(times, at);
      this.events.set(events, at);
    }
  }
}

export const NO_EVENT = -1;

/** An event is a number: its subject times four, plus one of these. */
export const Due = {
  /** A packet's head reaches the front of this channel. */
  head: 0,
  /** A packet's tail leaves this channel. */
  tail: 1,
  /** A flight is ready to be cut into packets. */
  flight: 2,
} as const;

/**
 * The packet network's own events, in order of time. Nearly all come a hop or a packet's length after the present, so
 * they are already sorted within a lane for each such delay. The few that find no lane go into a heap.
 */
export class Agenda {
  now = 0;
  private readonly lanes = [new Lane(), new Lane(), new Lane()] as const;
  private readonly others = new EventQueue();
  private othersTime = Infinity;

  get nextTime(): number {
    return Math.min(this.earliestLane().nextTime, this.othersTime);
  }

  /** For a delay that many events share. */
  after(delay: number, event: number): void {
    const { lanes } = this;
    const lane =
      lanes[0].delay === delay
        ? lanes[0]
        : lanes[1].delay === delay
          ? lanes[1]
          : lanes[2].delay === delay
            ? lanes[2]
            : this.claimLane(delay);
    if (lane) lane.push(this.now + delay, event);
    else this.at(this.now + delay, event);
  }

  at(time: number, event: number): void {
    this.others.push(time, event);
    if (time < this.othersTime) this.othersTime = time;
  }

  /** Removes the next event and moves `now` to its time, unless that is past `horizon`. */
  pop(horizon: number, preview: Preview): number {
    const lane = this.earliestLane();
    const inLane = lane.nextTime < this.othersTime;
    const time = inLane ? lane.nextTime : this.othersTime;
    if (time > horizon || time === Infinity) return NO_EVENT;
    this.now = time;
    if (inLane) return lane.pop(preview);
    const event = this.others.pop();
    this.othersTime = this.others.nextTime;
    return event;
  }

  private earliestLane(): Lane {
    const { lanes } = this;
    const lane = lanes[1].nextTime < lanes[0].nextTime ? lanes[1] : lanes[0];
    return lanes[2].nextTime < lane.nextTime ? lanes[2] : lane;
  }

  private claimLane(delay: number): Lane | undefined {
    const lane = this.lanes.find(({ nextTime }) => nextTime === Infinity);
    if (lane) lane.delay = delay;
    return lane;
  }
}
