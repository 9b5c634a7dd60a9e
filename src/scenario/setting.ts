import * as v from "valibot";
import { PLACEMENTS } from "../machine/placement.ts";
import { NETWORKS } from "../simulator/setting.ts";

export { NETWORKS, PLACEMENTS };

export const count = v.pipe(v.number(), v.safeInteger(), v.minValue(1));

const figures = v.record(v.string(), v.union([v.number(), v.string()]));

/** Where a run takes place. Null leaves a choice to the machine or the program. */
export const settingEntries = {
  /** A preset's name, or the contents of a machine file. */
  machine: v.optional(v.union([v.string(), figures]), "ipsc860"),
  /** Changes to the machine's parameters, its ports among them. */
  parameters: v.optional(figures, {}),
  /** As for `--topology`. */
  topology: v.optional(v.nullable(v.string()), null),
  network: v.optional(v.picklist(NETWORKS), "links"),
  placement: v.optional(v.picklist(PLACEMENTS), "binary"),
  procs: v.optional(v.nullable(count), null),
  seed: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(2 ** 32 - 1)), 1),
};

export type Setting = v.InferOutput<v.ObjectSchema<typeof settingEntries, undefined>>;
