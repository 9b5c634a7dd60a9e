import type { Messages } from "../../simulator/trace.ts";
import { addArrowhead, addLine } from "../playback/canvas.ts";
import type { Palette } from "../theme/palette.ts";
import type { Scene } from "./scene.ts";
import type { Mark } from "./traffic.ts";

/** The length of a comet, in radii of its head. */
const TAIL = 4.5;

/** The way that each message has come. A link is drawn once for each colour, however many have crossed it. */
export function paintTrails(
  context: CanvasRenderingContext2D,
  scene: Scene,
  { hopOffsets, hopLink }: Messages,
  marks: readonly Mark[],
): void {
  const trails = new Map<string, { link: number; colour: string; opacity: number; reach: number }>();
  for (const { message, colour, opacity, hop: head, along, phase } of marks) {
    for (let hop = hopOffsets[message]; hop <= head && phase !== "leaving"; hop++) {
      const link = hopLink[hop];
      const reach = hop < head ? scene.track(link).length : along;
      const other = trails.get(colour + link) ?? { opacity, reach };
      trails.set(colour + link, {
        link,
        colour,
        opacity: Math.max(opacity, other.opacity),
        reach: Math.max(reach, other.reach),
      });
    }
  }
  context.lineWidth = scene.dotRadius * 0.5;
  for (const { link, colour, opacity, reach } of trails.values()) {
    context.globalAlpha = opacity * 0.55;
    context.strokeStyle = colour;
    context.beginPath();
    addLine(context, scene.track(link).between(0, reach));
    context.stroke();
  }
}

/** A comet while a message moves, a ring while it waits for a link, and an arrowhead once it has arrived. */
export function paintHeads(
  context: CanvasRenderingContext2D,
  scene: Scene,
  { hopLink }: Messages,
  marks: readonly Mark[],
  palette: Palette,
): void {
  const size = scene.dotRadius;
  for (const { phase, head, colour, opacity, hop, along } of marks) {
    const [x, y, dx, dy] = head;
    context.globalAlpha = opacity;
    context.fillStyle = context.strokeStyle = colour;
    context.beginPath();
    if (phase === "arrived") {
      addArrowhead(context, head, size * 2.3);
      context.fill();
      continue;
    }
    if (phase === "waiting") {
      context.arc(x, y, size * 1.05, 0, 2 * Math.PI);
      context.fillStyle = palette.surface;
      context.lineWidth = size * 0.5;
      context.fill();
      context.stroke();
      continue;
    }
    const heading = Math.atan2(dy, dx);
    context.arc(x, y, size, heading - Math.PI / 2, heading + Math.PI * (phase === "moving" ? 0.5 : 1.5));
    if (phase === "moving") {
      const link = hopLink[hop];
      const room = along - scene.clearance(scene.topology.linkSource[link]);
      const [tailX, tailY] = scene.track(link).at(along - Math.min(size * TAIL, Math.max(room, size)));
      context.lineTo(tailX, tailY);
    }
    context.fill();
  }
}
