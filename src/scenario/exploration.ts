import * as v from "valibot";
import { SIDES } from "./sides.ts";

export const BASIC_TABS = ["remarks", "code", "layout", "output"] as const;
export const EXPLORE_TABS = ["time", "traffic", "ladder", "candidates", "strips", "algorithms", "sweep"] as const;
export const TRAFFIC_VIEWS = ["matrix", "links", "hops"] as const;
export const MEASURES = ["time", "speedup", "efficiency", "messages", "bytes"] as const;

export type Measure = (typeof MEASURES)[number];

const index = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const side = v.picklist(SIDES);

/** What is open in the Program mode, beside the pictures. It changes no result. */
export const exploration = v.object({
  tab: v.optional(v.picklist([...BASIC_TABS, ...EXPLORE_TABS]), "remarks"),
  /** Whose per-rank code, layout, time and traffic the tabs show. */
  side: v.optional(side, "after"),
  /** What the controls and the editor change. */
  editing: v.optional(v.picklist(["both", ...SIDES]), "both"),
  traffic: v.optional(v.picklist(TRAFFIC_VIEWS), "matrix"),
  /** The rung of the ladder whose change of code is shown. */
  rung: v.optional(index, 1),
  /** As typed, and as `haloscope sweep` takes them: one or two of `--vary`, `--weak` and `--dimensions`. */
  vary: v.optional(v.pipe(v.array(v.string()), v.minLength(1), v.maxLength(2)), ["procs=1..64"]),
  weak: v.optional(v.array(v.string()), []),
  dimensions: v.optional(v.picklist([1, 2, 3]), 2),
  measure: v.optional(v.picklist(MEASURES), "speedup"),
});

export type Exploration = v.InferOutput<typeof exploration>;

/** One thing in one side's run. A rank may be selected at an instant, in seconds, to ask why it waits then. */
export const focus = v.variant("kind", [
  v.object({ kind: v.literal("message"), side, message: index }),
  v.object({ kind: v.literal("link"), side, link: index }),
  v.object({ kind: v.literal("pair"), side, source: index, target: index }),
  v.object({ kind: v.literal("rank"), side, rank: index, time: v.optional(v.number()) }),
  v.object({ kind: v.literal("element"), side, array: v.string(), subscripts: v.array(v.number()) }),
]);

export type Focus = v.InferOutput<typeof focus>;
