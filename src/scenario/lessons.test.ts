import { describe, expect, test } from "vitest";
import { runCollective } from "./collective-run.ts";
import { unknownFigures, withFigures } from "./lesson-figures.ts";
import { parseLessonOrScenario } from "./lesson.ts";
import { LESSONS } from "./lessons.ts";
import { linkTo, readLink } from "./link.ts";
import { choicesOf, outcomeOf } from "./prediction.ts";
import { runScenario } from "./run-scenario.ts";
import { configurationOf, SIDES } from "./sides.ts";
import { complete } from "./work.ts";

const ALL = Object.values(LESSONS).flat();

/** What each step's explanation takes to be the outcome. The page has no such list: it reads the runs. */
const CLAIMS = {
  // 110 against 101 µs; 10.1 against 1.1 ms; 19α + 2 · (15/16) · 10 ms = 20.65 ms.
  "Latency and bandwidth by hand": ["Under 2×", "9× or more", "10 ms to 25 ms"],
  // Three pieces of 62 elements become one of 64.
  "Three message optimizations": ["About the same", "2× to 4×", "Under 1.5×"],
  "Strips or tiles": ["Tiles", "Strips", "Tiles"],
  "Strong and weak scaling": ["3× to 4×", "Under 2.5×", "Under 1.25×"],
  "Pipeline grain": ["Whole columns", "16 rows a strip", "Dear start-ups"],
  "Jacobi, Gauss-Seidel and red-black": ["Under 2×", "2× to 6×", "Red-black"],
  // √64 / 2 = 4.
  "Layouts for LU": ["Cyclic columns", "2× to 8×"],
  "ADI: pipeline or transpose": ["Pipeline", "Transpose"],
  // The matrix travels once, 7/8 · 256² elements, against 4 steps of 7 · 256; a tree's (4 + 15/16) n against 15/16 n.
  "Matrix times vector, and reduce-scatter": ["5× to 50×", "3× to 8×"],
  "Bisection under a transpose": ["Under 1.25×", "2× to 10×", "About the same"],
  "Gray codes": ["Gray code", "Binary code", "About the same"],
  // The peak time is in proportion to the longest ring: 16 against 8.
  "All-to-all on a long torus": ["1.6× to 3×", "Two phases", "Virtual mesh"],
};

const measured = new Map();

function measure(scenario, side) {
  const configuration = configurationOf(scenario, side);
  const key = JSON.stringify(configuration);
  const run = scenario.kind === "program" ? runScenario : runCollective;
  if (!measured.has(key)) measured.set(key, complete(run(configuration, { totalsOnly: true })));
  return measured.get(key);
}

describe.each(ALL)("$title", (lesson) => {
  test.each(lesson.steps.map((step, index) => [index + 1, step]))("step %i turns out as it says", (number, step) => {
    const runs = Object.fromEntries(SIDES.map((side) => [side, measure(step.scenario, side)]));
    const { prediction, titles, caption, explanation } = step;
    expect(choicesOf(prediction, titles)[outcomeOf(prediction, runs)]).toBe(CLAIMS[lesson.title][number - 1]);
    expect(unknownFigures(caption + explanation)).toEqual([]);
    expect(withFigures(explanation, runs)).not.toBe(explanation);
    expect(withFigures(caption + explanation, runs)).not.toContain("–");
  });

  test("it comes back whole from a link", async () => {
    const { text, view } = await readLink(linkTo(lesson, "https://example.org/", { step: 1 }));
    expect([parseLessonOrScenario(text, "The link"), view]).toEqual([lesson, { step: 1 }]);
  });
});
