import type { CollectiveConfiguration } from "../../../scenario/collective-scenario.ts";
import { machineOf } from "../../../scenario/resolve-setting.ts";
import { differences } from "../changes.ts";

/** "hybrid" for "hybrid:4x4". */
export const familyOf = (algorithm: string): string => algorithm.split(":")[0].trim().toLowerCase();

/** What sets a side apart from the other, besides its algorithm. */
export function distinctionsOf(own: CollectiveConfiguration, other: CollectiveConfiguration): string[] {
  const { algorithm: _, against: __, relative: ___, placement, machine, parameters, ...rest } = differences(own, other);
  const { name, ports } = machineOf(own);
  const portless = ({ parameters }: CollectiveConfiguration): string => JSON.stringify({ ...parameters, ports: 0 });
  return [
    machine && name,
    placement,
    parameters && ports !== machineOf(other).ports && (ports === "one" ? "one port" : "all ports"),
    portless(own) !== portless(other) && "own parameters",
    ...Object.entries(rest).map(([field, value]) => `${field} ${String(value ?? "default")}`),
  ].filter((text) => typeof text === "string");
}
