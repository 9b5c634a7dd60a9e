import * as v from "valibot";
import { collectiveScenario } from "./collective-scenario.ts";
import { FIGURE_NAMES } from "./lesson-figures.ts";
import { programScenario } from "./program-scenario.ts";
import { checkMachines, readVersioned, scenario, type Scenario } from "./scenario.ts";
import { VERSION } from "./sides.ts";
import { parseNumber } from "./typed-values.ts";
import { validate } from "./validate.ts";
import { view } from "./view.ts";

export const MOST_STEPS = 100;

/** The keys 1 to 9 pick a choice, and there is one more choice than there are bounds. */
const MOST_BOUNDS = 8;

/** Which side has least or most of a figure, the left side's over the right side's, or the right side's own. */
export const ASKS = ["least", "most", "ratio", "value"] as const;

const bounds = v.pipe(
  v.array(v.pipe(v.number("A bound must be a number"), v.finite(), v.gtValue(0, "A bound must be above 0"))),
  v.nonEmpty("Give at least one bound"),
  v.maxLength(MOST_BOUNDS, `Give at most ${MOST_BOUNDS} bounds`),
  v.checkItems((bound, index, all) => index === 0 || bound > all[index - 1], "The bounds must rise"),
);

const prediction = v.strictObject({
  question: v.string(),
  figure: v.optional(v.picklist(FIGURE_NAMES), "time"),
  ask: v.optional(v.picklist(ASKS), "least"),
  /** Where one choice ends and the next begins, when a ratio or a value is asked for. */
  bounds: v.optional(bounds, [2, 10]),
});

const step = v.strictObject({
  scenario: v.variant("kind", [programScenario, collectiveScenario], "A step shows a program or a collective"),
  view: v.optional(view, {}),
  titles: v.optional(v.strictObject({ before: v.string(), after: v.string() }), { before: "Before", after: "After" }),
  caption: v.optional(v.string(), ""),
  /** While it is open, the runs and the explanation are hidden. */
  prediction: v.optional(v.nullable(prediction), null),
  explanation: v.optional(v.string(), ""),
});

const lesson = v.strictObject({
  version: v.literal(VERSION),
  kind: v.literal("lesson"),
  title: v.string(),
  steps: v.pipe(
    v.array(step),
    v.nonEmpty("A lesson needs a step"),
    v.maxLength(MOST_STEPS, `A lesson has at most ${MOST_STEPS} steps`),
  ),
});

export type Lesson = v.InferOutput<typeof lesson>;
export type Step = Lesson["steps"][number];
export type StepInput = v.InferInput<typeof step>;
export type Prediction = NonNullable<Step["prediction"]>;

export function lessonOf(title: string, steps: StepInput[]): Lesson {
  return validate(lesson, { version: VERSION, kind: "lesson", title, steps }, "option");
}

export function predictionOf(question: string): Prediction {
  return validate(prediction, { question }, "option");
}

/** Numbers with commas between them. */
export function parseBounds(text: string): number[] {
  return validate(
    bounds,
    text.split(",").map((part) => parseNumber(part.trim())),
    "option",
  );
}

/** Reads what a link or a saved file holds. `source` says where it came from, for messages. */
export function parseLessonOrScenario(text: string, source: string): Lesson | Scenario {
  const value = readVersioned(text, source);
  const checked = validate(
    v.is(v.object({ kind: lesson.entries.kind }), value) ? lesson : scenario,
    value,
    "syntax",
    source,
  );
  for (const each of checked.kind === "lesson" ? checked.steps : [{ scenario: checked }]) checkMachines(each.scenario);
  return checked;
}
