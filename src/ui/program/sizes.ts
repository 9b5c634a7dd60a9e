import { max } from "d3";
import type { SourceFile } from "../../ir/diagnostic.ts";
import { withDefine, type Configuration } from "../../scenario/program-scenario.ts";
import type { Size } from "../../scenario/work.ts";

type Defines = Configuration["defines"];

/** Shrinking brings the largest size down to this or to its half, whichever is less. */
const HANDY = 256;

/** Smaller sizes are left alone: they are seldom the cause, and often constants such as a stencil's width. */
const SMALL = 16;

/** Fortran names match in any case and C names do not, so another spelling counts only if it took effect. */
export function defineOf({ name, value }: Size, defines: Defines): Defines[number] | undefined {
  return (
    defines.find((define) => define.name === name) ??
    defines.find((define) => define.name.toLowerCase() === name.toLowerCase() && Number(define.value) === value)
  );
}

/** Scales the large sizes by one factor, which keeps their proportions. */
export function shrink(sizes: readonly Size[]): { size: Size; to: number }[] {
  const large = sizes.filter(({ value }) => Number.isInteger(value) && value > SMALL);
  const factor = Math.min(1 / 2, HANDY / (max(large, ({ value }) => value) ?? 1));
  return large.map((size) => ({ size, to: Math.max(SMALL, Math.round(size.value * factor)) }));
}

/** Whoever edits the line that sets a size wants what the line says, so its override goes. */
export function definesAfterEdit(defines: Defines, sizes: readonly Size[], old: SourceFile, text: string): Defines {
  if (defines.length === 0) return defines;
  const [oldLines, lines] = [old.text.split(/\r?\n/), new Set(text.split(/\r?\n/))];
  return sizes
    .filter(({ span }) => span.file === old.name && !lines.has(oldLines[span.line - 1]))
    .reduce((kept, size) => withDefine(kept, defineOf(size, kept)?.name ?? size.name), defines);
}
