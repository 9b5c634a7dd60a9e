import { FIGURES, type Measurements } from "./lesson-figures.ts";
import type { Prediction, Step } from "./lesson.ts";
import { formatRatio } from "./quantities.ts";

/** Two figures count as the same while the larger is at most this many times the smaller. */
const SAME = 1.05;

export function choicesOf({ ask, figure, bounds }: Prediction, titles: Step["titles"]): string[] {
  if (ask === "least" || ask === "most") return [titles.before, "About the same", titles.after];
  const marks = bounds.map((bound) => (ask === "ratio" ? formatRatio : FIGURES[figure].format)(bound));
  return [
    `Under ${marks[0]}`,
    ...marks.slice(1).map((mark, index) => `${marks[index]} to ${mark}`),
    `${marks.at(-1)} or more`,
  ];
}

/** The index of the choice that the runs bear out; undefined if they have no such figure. */
export function outcomeOf({ ask, figure, bounds }: Prediction, runs: Measurements): number | undefined {
  const [before, after] = [runs.before, runs.after].map((run) => FIGURES[figure].of(run));
  if (Number.isNaN(after) || (ask !== "value" && Number.isNaN(before))) return undefined;
  const ratio = before === after ? 1 : before / after;
  if (ask === "ratio" || ask === "value") {
    return bounds.filter((bound) => (ask === "ratio" ? ratio : after) >= bound).length;
  }
  if (Math.max(ratio, 1 / ratio) <= SAME) return 1;
  return before < after === (ask === "least") ? 0 : 2;
}
