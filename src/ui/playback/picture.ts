import type { Surface } from "./canvas.ts";
import type { Playback } from "./playback-store.ts";

/** What the pointer is on. */
export type Target =
  | { readonly kind: "message"; readonly message: number }
  | { readonly kind: "rank"; readonly rank: number; readonly time: number }
  | { readonly kind: "link"; readonly link: number }
  | { readonly kind: "node"; readonly node: number };

/** A view of one trace at one size, on two canvases. Each is repainted only if what it shows has changed. */
export interface Picture {
  /** What is costly and stays the same during play. Returns true if it has more to add in the next frame. */
  paintBack(canvas: Surface, playback: Playback): boolean;
  /** What moves with the playhead or the pointer. */
  paintFront(canvas: Surface, playback: Playback, hovered: Target | undefined): void;
  /** Makes the next calls paint everything, as another surface needs. */
  forget(): void;
  targetOf(event: MouseEvent, canvas: HTMLCanvasElement): Target | undefined;
}
