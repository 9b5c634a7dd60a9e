import { compile } from "../compiler/compile.ts";
import { normalize } from "../compiler/normalize/normalize.ts";
import { sizeOf } from "../ir/array.ts";
import type { Diagnostic } from "../ir/diagnostic.ts";
import type { Remark } from "../ir/remark.ts";
import type { Spmd } from "../ir/spmd.ts";
import type { System } from "../ir/system.ts";
import { parseLayout } from "../language/hpf/layout.ts";
import { parse } from "../language/parse.ts";
import { createSystem } from "../runtime/library/system.ts";
import { passesOf } from "./passes.ts";
import type { Configuration } from "./program-scenario.ts";
import { ranksOf, resolveSetting } from "./resolve-setting.ts";
import { inSourceOrder } from "./source-order.ts";
import type { Work } from "./work.ts";

export interface Translation {
  readonly spmd: Spmd;
  readonly remarks: readonly Remark[];
  readonly notes: readonly Diagnostic[];
  /** The program's surroundings, as they are when it starts. */
  readonly createSystem: () => System;
}

export function parseFiles({ files, defines }: Pick<Configuration, "files" | "defines">): ReturnType<typeof parse> {
  return parse(files, { defines: Object.fromEntries(defines.map(({ name, value }) => [name, value])) });
}

/** From source text to the per-rank program, specialized to the configuration's inputs. */
export function* translate(configuration: Configuration): Work<Translation> {
  const passes = passesOf(configuration);
  const layouts = configuration.layouts.map((text) => parseLayout(text));
  const { unit, notes, sizes } = parseFiles(configuration);
  yield { text: "Compiling", sizes: sizes.toSorted((a, b) => inSourceOrder(a.span, b.span)) };

  const freshSystem = (): System => createSystem(configuration);
  const normalized = normalize(unit, freshSystem());
  const grid = configuration.grid ?? undefined;
  const ranks = ranksOf(configuration, { grid, processors: normalized.program.processors });
  // Too many ranks for the topology are refused before any work is spent on them.
  resolveSetting(configuration, [ranks]);
  const { spmd, remarks } = compile(normalized.program, { ranks, grid, layouts, passes });
  return { spmd, remarks: [...normalized.remarks, ...remarks], notes, createSystem: freshSystem };
}

/** The grid of the largest distributed array, which is the one that placement should suit. */
export function gridOf({ layouts, ranks }: Spmd): readonly number[] {
  const distributed = [...layouts].filter(([, { axes }]) => axes.length > 0);
  return distributed.toSorted(([a], [b]) => sizeOf(b) - sizeOf(a))[0]?.[1].grid ?? [ranks];
}
