import { interpolateViridis, type ScaleLinear } from "d3";
import type { Size } from "../network/layouts/layout.ts";
import type { Mask } from "./element-mask.ts";
import type { OwnerMap } from "./owner-map.ts";

export interface ArrayFrame extends Size {
  readonly map: OwnerMap;
  /** From subscripts to pixels. */
  readonly x: ScaleLinear<number, number>;
  readonly y: ScaleLinear<number, number>;
}

/** The owners' colours are the same in both themes, so these are too. */
export const HALO = "#ffffff";
export const IN_FLIGHT = "#ff2d55";

/** From dark for the first rank to light for the last. */
export function paintOwners(
  context: CanvasRenderingContext2D,
  { map, x, y }: ArrayFrame,
  ranks: number,
  font: string,
): void {
  Object.assign(context, { font: `500 10px ${font}`, textAlign: "center", textBaseline: "middle" });
  for (const row of map.rows) {
    for (const column of map.columns) {
      const rank = map.owner(row, column);
      const shade = ranks > 1 ? rank / (ranks - 1) : 0;
      const [left, top] = [x(column.first), y(row.first)];
      const [wide, tall] = [x(column.last + 1) - left, y(row.last + 1) - top];
      context.fillStyle = interpolateViridis(0.12 + 0.78 * shade);
      context.fillRect(left, top, wide + 0.5, tall + 0.5);
      context.fillStyle = "#0007";
      if (wide > 8) context.fillRect(left + wide - 0.5, top, 0.5, tall);
      if (tall > 8) context.fillRect(left, top + tall - 0.5, wide, 0.5);
      if (tall < 12 || wide < 6 * String(rank).length + 3) continue;
      context.fillStyle = shade < 0.45 ? "white" : "black";
      context.fillText(String(rank), left + wide / 2, top + tall / 2);
    }
  }
}

/** Tints the marked cells and draws a line round them. */
export function paintMask(
  context: CanvasRenderingContext2D,
  { width, height }: Size,
  { rows, columns, cells }: Mask,
  colour: string,
  weight: number,
): void {
  const [wide, tall] = [width / columns, height / rows];
  const isSet = (row: number, column: number): boolean =>
    column >= 0 && column < columns && cells[row * columns + column] === 1;
  const runs = (marked: (at: number) => boolean, length: number, visit: (from: number, to: number) => void): void => {
    for (let at = 0, from = 0; at <= length; at++) {
      if (at < length && marked(at)) continue;
      if (from < at) visit(from, at);
      from = at + 1;
    }
  };
  context.beginPath();
  for (let row = 0; row < rows; row++)
    runs(
      (column) => isSet(row, column),
      columns,
      (from, to) => context.rect(from * wide, row * tall, (to - from) * wide, tall),
    );
  context.fillStyle = context.strokeStyle = colour;
  context.globalAlpha = 0.4 * weight;
  context.fill();

  const line = (left: number, top: number, right: number, bottom: number): void => {
    context.moveTo(left * wide, top * tall);
    context.lineTo(right * wide, bottom * tall);
  };
  context.beginPath();
  for (let row = 0; row <= rows; row++)
    runs(
      (column) => isSet(row - 1, column) !== isSet(row, column),
      columns,
      (from, to) => line(from, row, to, row),
    );
  for (let column = 0; column <= columns; column++)
    runs(
      (row) => isSet(row, column - 1) !== isSet(row, column),
      rows,
      (from, to) => line(column, from, column, to),
    );
  context.globalAlpha = 1;
  context.lineWidth = weight;
  context.stroke();
}
