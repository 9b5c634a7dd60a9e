import type { Load } from "../../trace.ts";
import type { Wiring } from "./wiring.ts";

const MOST_FRAMES = 128;
const FEWEST_FRAMES = 8;
/** Links times frames. */
const MOST_CELLS = 1 << 22;

interface Frame {
  /** By link: seconds of use since the start, and the share of its buffers that is taken, out of 255. */
  readonly used: Float32Array;
  readonly fill: Uint8Array;
}

/** Looks at every link at even intervals. When it has too many frames it drops every other and doubles the interval. */
export class LoadLog {
  nextTime: number;
  private interval: number;
  private frames: Frame[] = [];
  private readonly mostFrames: number;
  private readonly wiring: Wiring;
  private readonly places: number;
  private readonly used: Float64Array;
  private readonly heldUntil: Float64Array;

  constructor(wiring: Wiring, bufferPackets: number, firstInterval: number) {
    const links = wiring.exit.length;
    this.nextTime = this.interval = firstInterval;
    this.mostFrames = Math.max(FEWEST_FRAMES, Math.min(MOST_FRAMES, 2 * Math.floor(MOST_CELLS / links / 2)));
    this.wiring = wiring;
    this.places = wiring.lanes * bufferPackets;
    this.used = new Float64Array(links);
    this.heldUntil = new Float64Array(links);
  }

  held(link: number, start: number, seconds: number): void {
    this.used[link] += seconds;
    this.heldUntil[link] = start + seconds;
  }

  /** Takes the frames that are due before `time`. Nothing has happened in the network since the first of them. */
  catchUp(time: number): void {
    while (time > this.interval * this.mostFrames) {
      this.frames = this.frames.filter((_, index) => index % 2 === 1);
      this.interval *= 2;
    }
    while ((this.nextTime = (this.frames.length + 1) * this.interval) < time) this.takeFrame();
  }

  finish(time: number): Load {
    this.catchUp(time);
    if (time > 0) this.takeFrame();
    const { frames, interval } = this;
    const links = this.used.length;
    const [use, fill] = [0, 1].map(() => new Uint8Array(frames.length * links));
    frames.forEach((frame, index) => {
      const seconds = Math.min(interval, time - index * interval);
      const before = frames[index - 1]?.used;
      fill.set(frame.fill, index * links);
      for (let link = 0; link < links; link++) {
        use[index * links + link] = Math.min(
          255,
          Math.round((255 * (frame.used[link] - (before?.[link] ?? 0))) / seconds),
        );
      }
    });
    return { frames: frames.length, interval, use, fill };
  }

  private takeFrame(): void {
    const { wiring, places, nextTime } = this;
    const used = new Float32Array(this.used.length);
    const fill = new Uint8Array(used.length);
    for (let link = 0; link < used.length; link++) {
      used[link] = this.used[link] - Math.max(0, this.heldUntil[link] - nextTime);
      fill[link] = Math.round(255 * (1 - wiring.room(link) / places));
    }
    this.frames.push({ used, fill });
  }
}
