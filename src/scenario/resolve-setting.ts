import { machineFromJson } from "../machine/machine-file.ts";
import type { Machine } from "../machine/machine.ts";
import { withParameters } from "../machine/parameters.ts";
import { placeRanks } from "../machine/placement.ts";
import { presetNamed } from "../machine/presets.ts";
import { fixedNodeCount, resolveTopology } from "../machine/resolve-topology.ts";
import { product, type TopologyShape } from "../machine/topology.ts";
import type { Setting as SimulationSetting } from "../simulator/setting.ts";
import type { Setting } from "./setting.ts";
import { parseJson } from "./validate.ts";

export { PRESET_NAMES } from "../machine/presets.ts";
export { describeTopology } from "../machine/resolve-topology.ts";

const DEFAULT_RANKS = 16;

export function machineOf({ machine, parameters }: Pick<Setting, "machine" | "parameters">): Machine {
  return withParameters(typeof machine === "string" ? presetNamed(machine) : machineFromJson(machine), parameters);
}

/** A machine file as a scenario holds it. */
export function parseMachine(text: string, source: string): Setting["machine"] {
  const json = parseJson(text, source);
  machineFromJson(json);
  return json as Setting["machine"];
}

interface Shapes {
  readonly grid?: readonly number[] | null;
  /** From the PROCESSORS directive. */
  readonly processors?: readonly number[];
}

export function ranksOf(setting: Setting, { grid, processors }: Shapes = {}): number {
  return (
    setting.procs ??
    (grid && product(grid)) ??
    fixedNodeCount(setting.topology ?? undefined, machineOf(setting)) ??
    (processors ? product(processors) : DEFAULT_RANKS)
  );
}

/** What the simulator needs, for ranks that form this grid. */
export function resolveSetting(
  setting: Setting,
  grid: readonly number[],
): SimulationSetting & { topology: TopologyShape; nodeOfRank: Int32Array } {
  const machine = machineOf(setting);
  const topology = resolveTopology(setting.topology ?? undefined, product(grid), machine);
  const nodeOfRank = placeRanks(setting.placement, grid, topology, setting.seed);
  return { machine, topology, network: setting.network, nodeOfRank };
}
