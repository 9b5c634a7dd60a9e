import { group, lab, maxIndex, median, pairs, range, sum } from "d3";
import { RankState, type Trace } from "../../simulator/trace.ts";
import { addLine } from "../playback/canvas.ts";
import type { Palette } from "../theme/palette.ts";
import { addShares, stateAt, STATES } from "../../simulator/queries/state-shares.ts";
import type { Scene } from "./scene.ts";

/** More links than this would fill the frame, so only their messages are drawn. */
const MOST_LINKS = 17_000;
const LEAST_LABEL_PIXELS = 7.5;
/** Nodes with a smaller radius are plain squares, which cost less and look the same. */
const LEAST_ROUND = 2;
const LEAST_OUTLINED = 3.25;

/** The cables, the switches and the nodes that run no rank. */
export function paintHardware(context: CanvasRenderingContext2D, scene: Scene, palette: Palette): void {
  const { topology, layout } = scene;
  const { linkSource, linkTarget } = topology;
  const unused = (vertex: number): boolean => scene.rankOfNode[vertex] === -1;
  context.strokeStyle = palette.link;
  context.lineWidth = Math.min(1.6, 0.6 + layout.radius * 0.09);
  for (const link of range(linkSource.length > MOST_LINKS ? 0 : linkSource.length)) {
    if (linkSource[link] > linkTarget[link]) continue;
    const { points, weight, dashed } = scene.cable(link);
    context.globalAlpha = unused(linkSource[link]) || unused(linkTarget[link]) ? weight * 0.45 : weight;
    context.setLineDash(dashed ? [context.lineWidth * 3, context.lineWidth * 2] : []);
    context.beginPath();
    addLine(context, points);
    context.stroke();
  }

  context.setLineDash([]);
  context.globalAlpha = 1;
  context.lineWidth = 1;
  context.beginPath();
  for (const node of scene.nodes.filter(unused)) addNode(context, scene, node, scene.nodeRadius * 0.6);
  context.fillStyle = layout.radius < LEAST_ROUND ? palette.sunken : palette.surface;
  context.fill();
  if (layout.radius >= LEAST_ROUND) context.stroke();

  context.beginPath();
  for (const level of group(scene.switches, (vertex) => layout.positions[vertex][1]).values()) {
    const gaps = pairs(level, (a, b) => layout.positions[b][0] - layout.positions[a][0]);
    const width = Math.min(18, Math.max(1.5, (median(gaps) ?? Infinity) * 0.7));
    const height = Math.max(4, Math.min(10, width * 0.7));
    for (const vertex of level) {
      const [x, y] = layout.positions[vertex];
      context.roundRect(x - width / 2, y - height / 2, width, height, width / 7);
    }
  }
  context.fillStyle = palette.borderStrong;
  context.fill();
}

/** The ranks, each in the state that took most of the last `blur` seconds, so that quick changes don't flicker. */
export function paintRanks(
  context: CanvasRenderingContext2D,
  { scene, trace, palette }: { scene: Scene; trace: Trace; palette: Palette },
  now: number,
  blur: number,
): void {
  const radius = scene.nodeRadius;
  const { positions } = scene.layout;
  const shares = new Float32Array(STATES);
  const byState = range(STATES).map((): number[] => []);
  for (const node of scene.nodes) {
    const rank = scene.rankOfNode[node];
    if (rank < 0) continue;
    if (blur === 0 || radius < LEAST_ROUND) byState[stateAt(trace.activities, rank, now)].push(node);
    else {
      addShares(trace.activities, rank, now - blur, blur, shares.fill(0));
      shares[RankState.idle] = 1 - sum(shares);
      byState[maxIndex(shares)].push(node);
    }
  }

  const fontSize = Math.min(13, radius * [1.35, 1.15, 0.95, 0.7][Math.min(3, String(trace.ranks - 1).length - 1)]);
  context.lineWidth = Math.min(1.25, radius / 4);
  context.font = `600 ${fontSize}px ${palette.font}`;
  context.textAlign = "center";
  byState.forEach((nodes, state) => {
    const fill = lab(palette.states[state]);
    const idle = state === RankState.idle;
    context.fillStyle = idle && radius < LEAST_OUTLINED ? palette.link : palette.states[state];
    context.strokeStyle = idle ? palette.borderStrong : fill.brighter(lab(palette.surface).l > 50 ? -1 : 1).formatHex();
    for (const node of nodes) {
      if (radius < LEAST_ROUND) {
        context.fillRect(positions[node][0] - radius, positions[node][1] - radius, 2 * radius, 2 * radius);
        continue;
      }
      context.beginPath();
      addNode(context, scene, node, radius);
      context.fill();
      if (radius >= LEAST_OUTLINED) context.stroke();
    }
    if (fontSize < LEAST_LABEL_PIXELS) return;
    context.fillStyle = fill.l > 50 ? "#10141a" : "#ffffff";
    for (const node of nodes) {
      context.fillText(String(scene.rankOfNode[node]), positions[node][0], positions[node][1] + fontSize * 0.36);
    }
  });
}

function addNode(context: CanvasRenderingContext2D, { layout }: Scene, node: number, radius: number): void {
  const [x, y] = layout.positions[node];
  context.moveTo(x + radius, y);
  context.arc(x, y, radius, 0, 2 * Math.PI);
}
