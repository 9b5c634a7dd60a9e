import { interpolateViridis, scaleLinear, type ScaleLinear } from "d3";
import { useEffect, useMemo, useRef, useState, type PointerEvent, type ReactNode } from "react";
import { extentOf } from "../../ir/array.ts";
import { product } from "../../machine/topology.ts";
import type { PlacedArray } from "../../scenario/run-scenario.ts";
import { useTheme } from "../theme/theme-store.ts";
import { ownerMapOf, type Stripe } from "./owner-map.ts";

/** In pixels. */
const SIDE = 148;
const THINNEST = 30;

const lengthOf = (stripes: readonly Stripe[]): number => (stripes.at(-1)?.last ?? 0) + 1 - (stripes[0]?.first ?? 0);

function scaleOf(stripes: readonly Stripe[], pixels: number): ScaleLinear<number, number> {
  const first = stripes[0]?.first ?? 0;
  return scaleLinear([first, first + lengthOf(stripes)], [0, pixels]);
}

const rangeText = ({ first, last }: Stripe): string => (first === last ? `${first}` : `${first}:${last}`);

/** An array coloured by owner, from dark for the first rank to light for the last. */
export function OwnerPicture({ array, ranks }: { readonly array: PlacedArray; readonly ranks: number }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const palette = useTheme((theme) => theme.palette);
  const [pointed, setPointed] = useState<string>();
  const { map, x, y, width, height } = useMemo(() => {
    const map = ownerMapOf(array);
    const [tall, wide] = [lengthOf(map.rows), lengthOf(map.columns)];
    const [height, width] = [tall, wide].map((extent) =>
      Math.max(THINNEST, Math.round((SIDE * extent) / Math.max(tall, wide))),
    );
    return { map, width, height, x: scaleOf(map.columns, width), y: scaleOf(map.rows, height) };
  }, [array]);

  useEffect(() => {
    const density = Math.max(2, devicePixelRatio);
    Object.assign(canvas.current!, { width: width * density, height: height * density });
    const context = canvas.current!.getContext("2d")!;
    context.scale(density, density);
    Object.assign(context, { font: `500 10px ${palette.font}`, textAlign: "center", textBaseline: "middle" });
    for (const row of map.rows) {
      for (const column of map.columns) {
        const rank = map.owner(row, column);
        const shade = ranks > 1 ? rank / (ranks - 1) : 0;
        const [left, top] = [x(column.first), y(row.first)];
        const [wide, tall] = [x(column.last + 1) - left, y(row.last + 1) - top];
        context.fillStyle = interpolateViridis(0.12 + 0.83 * shade);
        context.fillRect(left, top, wide > 8 ? wide - 1 : wide + 0.5, tall > 8 ? tall - 1 : tall + 0.5);
        if (tall < 12 || wide < 6 * String(rank).length + 3) continue;
        context.fillStyle = shade < 0.4 ? "white" : "black";
        context.fillText(String(rank), left + (wide - 1) / 2, top + tall / 2);
      }
    }
  }, [map, x, y, width, height, ranks, palette]);

  function describe(row: Stripe, column: Stripe): string {
    const [down, across] = map.dimensions;
    const subscripts = map.corner(row, column);
    return subscripts
      .map((fixed, at) => (at === down ? rangeText(row) : at === across ? rangeText(column) : fixed))
      .join(", ");
  }

  function point({ nativeEvent: { offsetX, offsetY } }: PointerEvent): void {
    const row = map.rows.findLast(({ first }) => first <= y.invert(offsetY));
    const column = map.columns.findLast(({ first }) => first <= x.invert(offsetX));
    setPointed(row && column && `${describe(row, column)} on rank ${map.owner(row, column)}`);
  }

  const drawn = (stripes: readonly Stripe[]): Stripe => ({
    first: stripes[0]?.first ?? 1,
    last: stripes.at(-1)?.last ?? 0,
  });
  const elements = product(array.dimensions.map(extentOf));
  const whole = lengthOf(map.rows) * lengthOf(map.columns) >= elements;
  return (
    <>
      <span className="hint">
        {pointed ?? `${whole ? "" : "the part "}${describe(drawn(map.rows), drawn(map.columns))}`}
      </span>
      <canvas
        ref={canvas}
        role="img"
        aria-label={`The owners of ${array.name}, laid out ${array.layout.text}`}
        style={{ width, height }}
        onPointerMove={point}
        onPointerLeave={() => setPointed(undefined)}
      />
    </>
  );
}
