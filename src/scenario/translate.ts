import { compile, type Compilation } from "../compiler/compile.ts";
import { normalize } from "../compiler/normalize/normalize.ts";
import type { Diagnostic } from "../ir/diagnostic.ts";
import type { System } from "../ir/system.ts";
import { parseLayout } from "../language/hpf/layout.ts";
import { parse } from "../language/parse.ts";
import { createTopology } from "../machine/create-topology.ts";
import { createSystem } from "../runtime/library/system.ts";
import { passesOf } from "./passes.ts";
import type { Configuration } from "./program-scenario.ts";
import { ranksOf, resolveSetting } from "./resolve-setting.ts";
import { inSourceOrder } from "./source-order.ts";
import type { Work } from "./work.ts";

export interface Translation extends Compilation {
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
  const { machine, topology, network } = resolveSetting(configuration, [ranks]);
  const target = {
    machine,
    topology: "shape" in topology ? topology : createTopology(topology),
    contention: network !== "ideal",
    inPackets: network === "packets",
    nodesFor: (shape: readonly number[]) => resolveSetting(configuration, shape).nodeOfRank!,
  };
  const { algorithms } = configuration;
  const [strip, candidate] = [configuration.strip ?? undefined, configuration.candidate ?? undefined];
  const compiled = compile(normalized.program, {
    ranks,
    grid,
    layouts,
    ...passes,
    target,
    strip,
    candidate,
    algorithms,
  });
  return { ...compiled, remarks: [...normalized.remarks, ...compiled.remarks], notes, createSystem: freshSystem };
}
