import { easeSinInOut, interpolateNumber, max, min, timer, type Timer } from "d3";
import { create } from "zustand";
import type { Trace } from "../../simulator/trace.ts";
import { advance, firstFinish, pace, revealing, spanOf, zoomed, type Interval, type Scale } from "./clock.ts";
import type { Side } from "./side.ts";
import { nextStop, timeAt } from "./stepping.ts";

export const DEEPEST_ZOOM = 1e8;
const WHOLE: Interval = [0, 1];

const SECONDS_A_MESSAGE = 0.5;
const SECONDS_A_PLAY = { least: 10, most: 40 };
/** Before it starts again, so that the end can be seen. */
const REST_SECONDS = 1;
const STEP_MILLISECONDS = 450;

type Run = Pick<Side, "trace" | "steps">;

/** `position` changes every frame, so views subscribe to it outside React. */
export interface Playback {
  readonly runs: readonly Run[];
  readonly position: number;
  /** The stretch that the timelines show, which is also the stretch that plays. */
  readonly window: Interval;
  /** The share of the ranks that the timelines show. */
  readonly rankWindow: Interval;
  readonly scale: Scale;
  readonly playing: boolean;
  readonly looping: boolean;
  readonly speed: number;
}

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export const usePlayback = create<Playback>(() => ({
  runs: [],
  position: 0,
  window: WHOLE,
  rankWindow: WHOLE,
  scale: "same",
  playing: !reducedMotion.matches,
  looping: true,
  speed: 1,
}));

const { getState, setState } = usePlayback;

/** The step that the playhead is gliding to. */
let glide: { readonly timer: Timer; readonly target: number } | undefined;

function tracesOf(runs: readonly Run[]): Trace[] {
  return runs.flatMap(({ trace }) => trace ?? []);
}

/** Long enough to follow the messages of the side that has fewer. */
function secondsAPlay({ runs, speed }: Playback): number {
  const messages = min(runs, ({ trace }) => (trace && trace.totals.messages / trace.ranks) || undefined) ?? 0;
  return Math.min(Math.max(messages * SECONDS_A_MESSAGE, SECONDS_A_PLAY.least), SECONDS_A_PLAY.most) / speed;
}

export interface Clock {
  /** The seconds that position 1 stands for. */
  readonly span: number;
  readonly now: number;
  /** Simulated seconds for each second of watching. */
  readonly rate: number;
}

/** What the shared playhead means for a run that takes `time`. */
export function clockOf(time: number, state: Playback): Clock {
  const { position, window, scale } = state;
  const traces = tracesOf(state.runs);
  const span = spanOf(time, traces, scale);
  const rate = (pace(position, window, firstFinish(traces, scale)) * span) / secondsAPlay(state);
  return { span, now: timeAt(position, span), rate };
}

/** A zoom means nothing in a run of another length, so it is kept only while the longer run stays as it was. */
export function showRuns(runs: readonly Run[]): void {
  const { runs: old, playing, position } = getState();
  const kept = max(runs, ({ trace }) => trace?.time) === max(old, ({ trace }) => trace?.time);
  const changed = runs.some(({ trace }, side) => trace !== old[side]?.trace);
  setState({
    runs,
    position: playing && changed ? (kept ? getState().window[0] : 0) : position,
    ...(!kept && { window: WHOLE, rankWindow: WHOLE }),
  });
}

/** Moves the playhead in real time until the returned function is called. */
export function startPlayer(): () => void {
  let [before, rested] = [0, 0];
  const ticker = timer((elapsed) => {
    // A hidden tab gets no frames, and should not jump when it comes back.
    const seconds = Math.min((elapsed - before) / 1000, 0.1);
    before = elapsed;
    const state = getState();
    const { position, window, scale, looping } = state;
    const traces = tracesOf(state.runs);
    if (traces.length === 0) return;
    if (position < window[0] || position > window[1] || rested > REST_SECONDS) {
      rested = 0;
      setState({ position: window[0] });
    } else if (position < window[1]) {
      setState({ position: advance(position, seconds / secondsAPlay(state), window, firstFinish(traces, scale)) });
    } else if (looping) rested += seconds;
    else setState({ playing: false });
  });
  return () => ticker.stop();
}

function stopGliding(): void {
  glide?.timer.stop();
  glide = undefined;
}

function moveTo(position: number): void {
  setState({ position, playing: false, window: revealing(getState().window, position) });
}

export function togglePlaying(): void {
  stopGliding();
  const { playing, position, window } = getState();
  setState({ playing: !playing, position: !playing && position >= window[1] ? window[0] : position });
}

/** Pauses at a position. */
export function seek(position: number): void {
  stopGliding();
  moveTo(Math.min(Math.max(position, 0), 1));
}

export function step(direction: 1 | -1): void {
  const state = getState();
  const stops = state.runs.flatMap(({ trace, steps }) =>
    trace ? { times: steps ?? trace.messages.sent, span: clockOf(trace.time, state).span } : [],
  );
  const target = nextStop(stops, glide?.target ?? state.position, direction);
  if (reducedMotion.matches) return seek(target);
  stopGliding();
  setState({ playing: false });
  const between = interpolateNumber(state.position, target);
  glide = {
    target,
    timer: timer((elapsed) =>
      elapsed < STEP_MILLISECONDS ? moveTo(between(easeSinInOut(elapsed / STEP_MILLISECONDS))) : seek(target),
    ),
  };
}

/** Magnifies the timelines about the playhead. */
export function zoomBy(factor: number): void {
  const { window, position } = getState();
  const width = Math.max((window[1] - window[0]) / factor, 1 / DEEPEST_ZOOM);
  setState({ window: zoomed(window, width, Math.min(Math.max(position, window[0]), window[1])) });
}

export function resetZoom(): void {
  setState({ window: WHOLE, rankWindow: WHOLE });
}
