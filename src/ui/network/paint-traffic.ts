import type { Messages } from "../../simulator/trace.ts";
import { addArrowhead, addLine } from "../playback/canvas.ts";
import type { Palette } from "../theme/palette.ts";
import type { Scene } from "./scene.ts";
import type { Mark } from "./traffic.ts";

/** The length of a comet, in radii of its head. */
const TAIL = 7;
const CROWD = 400;

/** The way that each message has come. A link is drawn once for each colour, however many have crossed it. */
export function paintTrails(
  context: CanvasRenderingContext2D,
  scene: Scene,
  { hopOffsets, hopLink }: Messages,
  marks: readonly Mark[],
): void {
  const colours = [...new Set(marks.map(({ colour }) => colour))];
  const trails = new Map<number, { link: number; colour: string; opacity: number; reach: number }>();
  for (const { message, colour, opacity, hop: head, along, phase } of marks) {
    for (let hop = hopOffsets[message]; hop <= head && phase !== "leaving"; hop++) {
      const link = hopLink[hop];
      const reach = hop < head ? scene.track(link).length : along;
      // So short a trail would lie under the node and the dot.
      if (hop === head && reach < scene.layout.radius + 2 * scene.dotRadius) continue;
      const key = link * colours.length + colours.indexOf(colour);
      const other = trails.get(key) ?? { opacity, reach };
      trails.set(key, { link, colour, opacity: Math.max(opacity, other.opacity), reach: Math.max(reach, other.reach) });
    }
  }
  // The more trails there are the fainter each is, or they would hide the messages that make them.
  const strength = Math.min(0.6, Math.max(0.2, 6 / Math.sqrt(trails.size)));
  context.lineWidth = scene.dotRadius * 0.5;
  for (const { link, colour, opacity, reach } of trails.values()) {
    // In a crowd, trails along faint cables are faint too, so that the structure still shows.
    context.globalAlpha = opacity * strength * scene.track(link).weight ** Math.min(1, trails.size / CROWD);
    context.strokeStyle = colour;
    context.beginPath();
    addLine(context, scene.track(link).upTo(reach));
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
  context.lineWidth = size * 0.5;
  for (const { phase, head, colour, opacity, hop, along } of marks) {
    const [x, y, dx, dy] = head;
    context.fillStyle = context.strokeStyle = colour;
    const link = hopLink[hop];
    const room = along - scene.clearance(scene.topology.linkSource[link]);
    if (phase === "moving" && room > 2.5 * size) {
      const [tailX, tailY] = scene.track(link).at(along - Math.min(size * TAIL, room));
      context.globalAlpha = opacity * 0.4;
      context.beginPath();
      addLine(context, [
        [x - dy * size, y + dx * size],
        [tailX, tailY],
        [x + dy * size, y - dx * size],
      ]);
      context.fill();
    }
    context.globalAlpha = opacity;
    context.beginPath();
    if (phase === "arrived") addArrowhead(context, head, size * 2.3);
    else context.arc(x, y, size, 0, 2 * Math.PI);
    if (phase === "waiting") context.fillStyle = palette.surface;
    context.fill();
    if (phase === "waiting") context.stroke();
  }
}
