import * as v from "valibot";
import { OPERATION_NAMES, type OperationName } from "../collectives/operation-names.ts";
import { formatCount } from "./quantities.ts";
import { count, settingEntries } from "./setting.ts";
import { comparisonOf, VERSION } from "./sides.ts";
import { validate } from "./validate.ts";

export { OPERATION_NAMES, type OperationName };

export const STUDY_NAMES = ["matrix", "fft", "local"] as const;

function whole(least: number, most: number) {
  const message = ({ received }: v.BaseIssue<unknown>): string =>
    `${received} is not a whole number from ${formatCount(least)} to ${formatCount(most)}`;
  return v.pipe(v.number(), v.integer(message), v.minValue(least, message), v.maxValue(most, message));
}

/** Small enough that p times as much is still counted exactly. */
export const MOST_BYTES = 2 ** 35;

export const collectiveScenario = comparisonOf("collective", {
  ...settingEntries,
  operation: v.optional(v.picklist(OPERATION_NAMES), "reduce-scatter"),
  /** A name, perhaps with numbers as in hybrid:4x4 or chain:32. */
  algorithm: v.optional(v.string(), "auto"),
  /** The whole vector; in an all-to-all, one pair's message. */
  bytes: v.optional(whole(0, MOST_BYTES), 65_536),
  root: v.optional(v.pipe(v.number(), v.safeInteger(), v.minValue(0)), 0),
  /** The axes that a shift runs along and that Gray placement codes, first axis fastest. Null is one ring. */
  grid: v.optional(v.nullable(v.pipe(v.array(count), v.nonEmpty(), v.maxLength(18))), null),
  distance: v.optional(whole(-(2 ** 31), 2 ** 31), 1),
  /** The page's chart: what it varies, and whether it divides times by the lower bound. */
  against: v.optional(v.picklist(["bytes", "procs"]), "bytes"),
  relative: v.optional(v.boolean(), false),
  /** For an all-to-all in packets on a torus or mesh, the chart is of the share of peak against this, unless null. */
  peakAgainst: v.optional(v.nullable(v.picklist(["shape", "bytes"])), "shape"),
});

export const studyScenario = comparisonOf("study", {
  ...settingEntries,
  study: v.optional(v.picklist(STUDY_NAMES), "matrix"),
  /** P, Q and R of C (P × R) = A (P × Q) · B (Q × R). */
  shape: v.optional(
    v.pipe(v.array(whole(1, 2 ** 17)), v.length(3, "A shape has three sizes, as in 512x128x64")),
    [512, 128, 64],
  ),
  points: v.optional(whole(2, 2 ** 30), 4096),
  /** Of the FFT. In three, it compares the all-to-all algorithms for its transpose. */
  dimensions: v.optional(v.picklist([1, 3], "An FFT has 1 or 3 dimensions"), 1),
  registers: v.optional(whole(3, 1024), 32),
  wordCycles: v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(1e6)), 1),
  loopCycles: v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(1e6)), 0),
  /** The name of the row to trace. Null is the best one. */
  design: v.optional(v.nullable(v.string()), null),
});

export type CollectiveScenario = v.InferOutput<typeof collectiveScenario>;
export type CollectiveConfiguration = CollectiveScenario["shared"];
export type StudyScenario = v.InferOutput<typeof studyScenario>;
export type StudyConfiguration = StudyScenario["shared"];

/** Both sides alike, but for what `before` has of its own. */
export function collectiveScenarioOf(
  shared: v.InferInput<typeof collectiveScenario>["shared"],
  before: Partial<CollectiveConfiguration> = {},
): CollectiveScenario {
  return validate(collectiveScenario, { version: VERSION, kind: "collective", shared, before }, "option");
}

export function studyScenarioOf(shared: v.InferInput<typeof studyScenario>["shared"]): StudyScenario {
  return validate(studyScenario, { version: VERSION, kind: "study", shared }, "option");
}
