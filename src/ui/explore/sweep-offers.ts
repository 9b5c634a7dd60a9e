import { PARAMETER_NAMES, PARAMETERS } from "../../machine/parameters.ts";
import { TOPOLOGY_KINDS } from "../../machine/resolve-topology.ts";
import type { Configuration } from "../../scenario/program-scenario.ts";
import { machineOf, PRESET_NAMES } from "../../scenario/resolve-setting.ts";
import { NETWORKS, PLACEMENTS } from "../../scenario/setting.ts";
import { SIZE_PREFIX } from "../../scenario/sweep.ts";
import type { Size } from "../../scenario/work.ts";

/** Something to vary, with values to start from. */
export interface Offer {
  readonly group: string;
  readonly name: string;
  readonly label: string;
  readonly values: string;
}

/** From a hundredth to a hundred times what it is now, or the usual span of such a figure if it is zero. */
function around(value: number, unit: string): string {
  if (unit === "×") return "1..16";
  if (unit === "B") return `${Math.max(1, Math.round(value / 8)) || 1}..${value * 8 || 4096}`;
  const middle = value || (unit === "s" ? 1e-5 : 1e-8);
  return `${[0.01, 100].map((factor) => Number((middle * factor).toPrecision(2)).toExponential()).join("..")}*10`;
}

export function offersFor(configuration: Configuration, sizes: readonly Size[]): Offer[] {
  const machine = machineOf(configuration);
  const offer = (group: string) => (name: string, label: string, values: string) => ({ group, name, label, values });
  const [program, setting, parameter] = ["Program", "Machine", "Machine parameters"].map(offer);
  const wholeSizes = new Map(
    sizes.filter(({ value }) => Number.isInteger(value) && value > 0).map(({ name, value }) => [name, value]),
  );
  return [
    program("procs", "P", "1..64"),
    ...[...wholeSizes].map(([name, value]) =>
      program(SIZE_PREFIX + name, name, `${Math.ceil(value / 2)}..${Math.ceil(value / 2) * 16}`),
    ),
    program("strip", "strip size", "1..64"),
    program("opt", "optimizations", "vectorize, all"),
    program("seed", "seed", "1..8+1"),
    setting("topology", "topology", TOPOLOGY_KINDS.join(", ")),
    setting("machine", "machine", PRESET_NAMES.slice(0, 3).join(", ")),
    setting("placement", "placement", PLACEMENTS.join(", ")),
    setting("network", "contention", NETWORKS.join(", ")),
    ...PARAMETER_NAMES.map((name) => {
      const about = PARAMETERS[name];
      return parameter(
        name,
        about.label,
        about.kind === "choice" ? about.choices.join(", ") : around(Number(machine[name]), about.unit),
      );
    }),
  ];
}
