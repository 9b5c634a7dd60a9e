import { least } from "d3";
import type { Trace } from "../../simulator/trace.ts";
import type { Look } from "../playback/look.ts";
import { sampleMessages } from "../../simulator/queries/message-sample.ts";
import { flightOf, type Flight } from "./flight.ts";
import type { Point } from "./layouts/layout.ts";
import type { Scene } from "./scene.ts";

/** In seconds of watching. */
const LEAST_FLIGHT = 0.6;
const AFTERGLOW = 0.45;
/** The most links that the messages on show may cross between them. */
const MOST_HOPS = 1000;
const HOPS_A_LINK = 2;
const LONGEST_QUEUE = 4;

/** A message as it is drawn in one frame. */
export interface Mark extends Flight {
  readonly message: number;
  readonly colour: string;
  readonly opacity: number;
  /** Its head, and the direction of travel. */
  readonly head: readonly [x: number, y: number, dx: number, dy: number];
  /** The link that its head is on or is waiting for, and the pixels along it. */
  readonly hop: number;
  readonly along: number;
}

export interface Moment {
  readonly now: number;
  /** Simulated seconds for each second of watching. */
  readonly rate: number;
  /** A still picture is exact. In a moving one, short flights are drawn out. */
  readonly still: boolean;
}

/** The messages under way or just arrived, from back to front. */
export function trafficAt(scene: Scene, { messages }: Trace, look: Look, { now, rate, still }: Moment): Mark[] {
  const { hopOffsets, hopLink } = messages;
  const { linkSource, linkTarget } = scene.topology;
  const leastFlight = still ? 0 : LEAST_FLIGHT * rate;
  const afterglow = AFTERGLOW * rate;
  const queues = new Map<number, number>();

  return look.layers.flatMap(({ includes, among, opacity, share }) => {
    const since = (from: number, hops: number): readonly number[] =>
      sampleMessages(messages, {
        from,
        to: now,
        end: "arrived",
        includes,
        among,
        cost: (message) => hopOffsets[message + 1] - hopOffsets[message],
        budget: hops * share,
      }).messages;
    const recent = since(now - leastFlight - afterglow, Math.min(MOST_HOPS, 24 + linkSource.length * HOPS_A_LINK));
    const shown = still ? new Set([...recent, ...since(now, MOST_HOPS * 2)]) : recent;

    return [...shown].flatMap((message): Mark | [] => {
      const flight = flightOf(messages, message, now, leastFlight);
      if (flight.age >= afterglow) return [];
      const hop = Math.min(hopOffsets[message] + Math.floor(flight.progress), hopOffsets[message + 1] - 1);
      const link = hopLink[hop];
      const track = scene.track(link);
      const start = Math.min(scene.clearance(linkSource[link]) + scene.dotRadius, track.length / 2);
      const end = Math.max(track.length - scene.clearance(linkTarget[link]), start);
      let along = start + (end - start) * (flight.progress - (hop - hopOffsets[message]));
      if (flight.phase === "waiting") {
        const ahead = queues.get(link) ?? 0;
        queues.set(link, ahead + 1);
        along = Math.min(start + (1 + 2.2 * Math.min(ahead, LONGEST_QUEUE)) * scene.dotRadius, end);
      }
      const colour = look.colourOf(messages.origin[message]);
      const faded = opacity * (1 - flight.age / afterglow);
      return { ...flight, message, colour, opacity: faded, head: track.at(along), hop, along };
    });
  });
}

/** The mark nearest to a point, if one is within reach. */
export function markNear(marks: readonly Mark[], [x, y]: Point, reach: number): Mark | undefined {
  const gap = ({ head }: Mark): number => Math.hypot(head[0] - x, head[1] - y);
  return least(
    marks.filter((mark) => gap(mark) <= reach),
    gap,
  );
}
