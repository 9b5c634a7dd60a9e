import { max } from "d3";
import type { SourceFile } from "../../ir/diagnostic.ts";
import { withDefine, type Configuration } from "../../scenario/program-scenario.ts";
import type { Size } from "../../scenario/work.ts";

type Defines = Configuration["defines"];

/** Shrinking brings the largest size down to this or to its half, whichever is less. */
const HANDY = 64;

/** Smaller sizes are left alone: they are seldom the cause, and often constants such as a stencil's width. */
const SMALL = 16;

/** Fortran names match in any case and C names do not, so another spelling counts only if it took effect. */
export function defineOf({ name, value }: Size, defines: Defines): Defines[number] | undefined {
  return (
    defines.find((define) => define.name === name) ??
    defines.find((define) => define.name.toLowerCase() === name.toLowerCase() && Number(define.value) === value)
  );
}

/** Cuts the large sizes to one value, so that a size that was within another still is. */
export function shrink(sizes: readonly Size[]): { large: Size[]; to: number } {
  const whole = sizes.filter(({ value }) => Number.isInteger(value));
  const half = Math.floor((max(whole, ({ value }) => value) ?? 0) / 2);
  const to = Math.max(SMALL, Math.min(HANDY, half));
  return { large: whole.filter(({ value }) => value > to), to };
}

/** Whoever edits the line that sets a size wants what the line says, so its override goes. */
export function definesAfterEdit(defines: Defines, sizes: readonly Size[], old: SourceFile, text: string): Defines {
  if (defines.length === 0) return defines;
  const [oldLines, lines] = [old.text.split(/\r?\n/), new Set(text.split(/\r?\n/))];
  return sizes
    .filter(({ span }) => span.file === old.name && !lines.has(oldLines[span.line - 1]))
    .reduce((kept, size) => withDefine(kept, defineOf(size, kept)?.name ?? size.name), defines);
}
