import { fixedNodeCount, resolveTopology } from "../../machine/resolve-topology.ts";
import { machineOf } from "../../scenario/resolve-setting.ts";
import type { Setting } from "../../scenario/setting.ts";
import { parseCount } from "../../scenario/typed-values.ts";

interface TopologyText {
  readonly kind: string;
  /** What follows the kind, between colons. */
  readonly details: readonly string[];
  /** The number of nodes, if the text fixes it. */
  readonly fixed?: number;
}

function fixedNodes(setting: Setting): number | undefined {
  try {
    return fixedNodeCount(setting.topology ?? undefined, machineOf(setting));
  } catch {
    // A link may hold any text. The run says what is wrong with it.
    return undefined;
  }
}

/** The topology in force. A bare kind stands for the machine's own topology of that kind. */
export function topologyOf(setting: Setting): TopologyText {
  const own = machineOf(setting).topology;
  const asked = (setting.topology ?? own).trim().toLowerCase();
  const [kind, ...details] = (own.startsWith(`${asked}:`) ? own : asked).split(":");
  return { kind, details, fixed: fixedNodes(setting) };
}

/** Sets P from typed text. A shape that is too small for it gives way to one that fits. */
export function withRanks(setting: Setting, text: string): Partial<Setting> {
  if (text.trim() === "") return { procs: null };
  const procs = parseCount(text);
  const { kind, fixed = Infinity } = topologyOf(setting);
  const topology = fixed < procs ? kind : setting.topology;
  resolveTopology(topology ?? undefined, procs, machineOf(setting));
  return { procs, topology };
}

/** Sets the details of the topology from typed text. A fixed shape brings its own P. */
export function withDetails(setting: Setting, details: readonly string[]): Partial<Setting> {
  const parts = details.map((detail) => detail.replace(/\s/g, "")).filter(Boolean);
  const topology = [topologyOf(setting).kind, ...parts].join(":");
  return { topology, procs: fixedNodeCount(topology, machineOf(setting)) ?? setting.procs };
}
