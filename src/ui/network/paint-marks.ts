import { max, sort } from "d3";
import type { Trace } from "../../simulator/trace.ts";
import { addLine } from "../playback/canvas.ts";
import type { Look } from "../playback/look.ts";
import { loadsIn } from "../playback/trace-facts.ts";
import { heatOf } from "../theme/palette.ts";
import type { Scene } from "./scene.ts";

/** Of more links than this, the busiest are drawn. */
const MOST_LINKS = 8000;

/** What lies on the cables: their loads, and the selected link, routes or rank. */
export function paintMarks(context: CanvasRenderingContext2D, scene: Scene, trace: Trace, look: Look): void {
  const { marks, palette } = look;
  const { hopOffsets, hopLink, origin } = trace.messages;
  const stroke = (link: number, colour: string, width: number): void => {
    Object.assign(context, { strokeStyle: colour, lineWidth: width });
    context.beginPath();
    addLine(context, scene.track(link).upTo(scene.track(link).length));
    context.stroke();
  };
  context.globalAlpha = 1;
  if (marks.loads) {
    const { bytes } = loadsIn(trace);
    const [most, heat] = [max(bytes) || 1, heatOf(palette)];
    const used = [...bytes.keys()].filter((link) => bytes[link] > 0);
    for (const link of sort(used, (each) => bytes[each]).slice(-MOST_LINKS))
      stroke(link, heat(bytes[link] / most), scene.dotRadius * (0.35 + (0.65 * bytes[link]) / most));
  }
  const routed = marks.message === undefined ? marks.among?.subarray(0, MOST_LINKS) : [marks.message];
  const colours = new Map<number, string>();
  if (marks.link !== undefined) colours.set(marks.link, palette.focus);
  else {
    for (const message of routed ?? [])
      for (const link of hopLink.subarray(hopOffsets[message], hopOffsets[message + 1]))
        colours.set(link, look.colourOf(origin[message]));
  }
  for (const [link, colour] of colours) stroke(link, colour, scene.dotRadius * 1.1);
  if (marks.rank === undefined) return;
  const [x, y] = scene.layout.positions[trace.nodeOfRank[marks.rank]];
  Object.assign(context, { strokeStyle: palette.text, lineWidth: 2 });
  context.beginPath();
  context.arc(x, y, scene.nodeRadius + 3, 0, 2 * Math.PI);
  context.stroke();
}
