import { useCallback, useLayoutEffect, useRef, useState, type RefObject } from "react";
import type { Point, Size } from "../network/layouts/layout.ts";
import { usePlayback, type Playback } from "./playback-store.ts";

/** Pictures are not drawn in less, in pixels. */
const LEAST_SIDE = 60;

/** An element's size in whole pixels; undefined until it is known, and while it is too small to draw in. */
export function useSize(element: RefObject<HTMLElement | null>): Size | undefined {
  const [size, setSize] = useState<Size>();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      const [width, height] = [Math.floor(contentRect.width), Math.floor(contentRect.height)];
      setSize(Math.min(width, height) < LEAST_SIDE ? undefined : { width, height });
    });
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, [element]);
  return size;
}

/** Draws a frame, and returns true to ask for another. */
type Painter = (playback: Playback) => boolean | void;

/** Once a frame's painting has taken this long, as it may for a large new trace, the rest waits for the next frame. */
const FRAME_MILLISECONDS = 20;

let latest = { frameTime: 0, began: 0 };

/**
 * Calls a painter in the next frame, and in each frame in which playback has changed, without rendering anything.
 * Returns a function that asks for one more call.
 */
export function usePainter(paint: Painter): () => void {
  const frame = useRef(0);
  const request = useCallback(
    function again(): void {
      frame.current ||= requestAnimationFrame((frameTime) => {
        frame.current = 0;
        if (frameTime !== latest.frameTime) latest = { frameTime, began: performance.now() };
        if (performance.now() - latest.began > FRAME_MILLISECONDS || paint(usePlayback.getState())) again();
      });
    },
    [paint],
  );
  // A layout effect is undone before the elements that the painter uses are gone.
  useLayoutEffect(() => {
    request();
    const unsubscribe = usePlayback.subscribe(request);
    return () => {
      unsubscribe();
      cancelAnimationFrame(frame.current);
      frame.current = 0;
    };
  }, [request]);
  return request;
}

/** A canvas on the screen, or a context that is making a file. */
export type Surface = HTMLCanvasElement | CanvasRenderingContext2D;

/** A cleared context that takes CSS pixels and draws at the screen's resolution. */
export function blankContext(canvas: Surface, size: Size): CanvasRenderingContext2D {
  if (!(canvas instanceof HTMLCanvasElement)) return canvas;
  const [width, height] = [size.width, size.height].map((length) => Math.round(length * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) {
    Object.assign(canvas, { width, height });
    Object.assign(canvas.style, { width: `${size.width}px`, height: `${size.height}px` });
  }
  const context = canvas.getContext("2d")!;
  context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

export function addLine(context: CanvasRenderingContext2D, points: readonly Point[]): void {
  for (const [index, [x, y]] of points.entries()) context[index ? "lineTo" : "moveTo"](x, y);
}

/** Adds an arrowhead with its tip at a point, pointing along a unit vector. */
export function addArrowhead(
  context: CanvasRenderingContext2D,
  [x, y, dx, dy]: readonly [number, number, number, number],
  length: number,
): void {
  const half = length * 0.42;
  context.moveTo(x, y);
  context.lineTo(x - dx * length - dy * half, y - dy * length + dx * half);
  context.lineTo(x - dx * length + dy * half, y - dy * length - dx * half);
  context.closePath();
}
