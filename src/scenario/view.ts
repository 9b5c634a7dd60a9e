import * as v from "valibot";
import { count } from "./setting.ts";

const share = v.pipe(v.number(), v.minValue(0), v.maxValue(1));
const interval = v.pipe(
  v.strictTuple([share, share]),
  v.check(([from, to]) => from < to, "An interval must end after it starts"),
);
const place = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const choices = v.record(v.string(), v.union([v.string(), v.number(), v.boolean(), v.null()]));

/** How a scenario is looked at. It changes no result, so a field from a newer release is passed over. */
export const view = v.partial(
  v.object({
    choices,
    /** A lesson's step, from 0. */
    step: place,
    /** The source file in the editor. */
    file: v.string(),
    selection: v.array(v.object({ file: v.string(), line: count, column: place, endLine: count, endColumn: place })),
    /** A share of the run; left out while it plays. */
    playhead: share,
    window: interval,
    rankWindow: interval,
    scale: v.picklist(["same", "fit"]),
  }),
);

export type View = v.InferOutput<typeof view>;
export type Choices = v.InferOutput<typeof choices>;
