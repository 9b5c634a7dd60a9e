import { expect, test } from "vitest";
import { EXAMPLES } from "./examples.ts";
import { unknownFigures, withFigures } from "./lesson-figures.ts";
import { lessonOf, parseBounds, parseLessonOrScenario, predictionOf } from "./lesson.ts";
import { linkTo, readLink } from "./link.ts";
import { choicesOf, outcomeOf } from "./prediction.ts";
import { parseScenario } from "./scenario.ts";

const timed = (before, after) => ({ before: { trace: { time: before } }, after: { trace: { time: after } } });
const asking = (change) => ({ ...predictionOf("?"), ...change });
const { scenario } = EXAMPLES[0];

test("the side with less or more wins, unless the two are within 5%", () => {
  const outcomes = (ask) =>
    [timed(1, 2), timed(1, 1.04), timed(0, 0), timed(2, 0)].map((runs) => outcomeOf(asking({ ask }), runs));
  expect([outcomes("least"), outcomes("most")]).toEqual([
    [0, 1, 1, 2],
    [2, 1, 1, 0],
  ]);
});

test("a bound belongs to the choice above it", () => {
  const prediction = asking({ ask: "ratio", bounds: [2, 10] });
  expect(choicesOf(prediction, {})).toEqual(["Under 2×", "2× to 10×", "10× or more"]);
  expect([1.9, 2, 10].map((time) => outcomeOf(prediction, timed(time, 1)))).toEqual([0, 1, 2]);
});

test("a figure that the runs lack has no outcome", () => {
  expect(outcomeOf(asking({ figure: "speedup" }), timed(1, 2))).toBeUndefined();
});

test("figures are filled in, and other braces stay as they are", () => {
  const text = "{before.time}, {ratio.time}, {after.strip}, {x}, {after.constructor}";
  expect(withFigures(text, timed(0.001, 0.004))).toBe("1 ms, 4×, –, {x}, {after.constructor}");
  expect(unknownFigures(text)).toEqual(["{after.constructor}"]);
});

test("bounds must be numbers that rise", () => {
  expect(parseBounds("1.5, 4")).toEqual([1.5, 4]);
  for (const text of ["4, 2", "0", "two", ""]) expect(() => parseBounds(text)).toThrow(/./);
});

test("a faulty lesson is refused with its cause", () => {
  const lesson = lessonOf("Mine", [{ scenario }]);
  const read = (change) => () => parseLessonOrScenario(JSON.stringify({ ...lesson, ...change }), "The link");
  expect(read({ steps: [] })).toThrow("needs a step");
  expect(read({ version: 99 })).toThrow("newer Haloscope");
  expect(read({ steps: [{ scenario: { ...scenario, after: { machine: "eniac" } } }] })).toThrow("eniac");
  expect(() => parseScenario(JSON.stringify(lesson), "The link")).toThrow("This is a lesson");
});

const view = {
  choices: { details: "Per-rank code" },
  selection: [{ file: "a.f90", line: 16, column: 20, endLine: 16, endColumn: 29 }],
  playhead: 1 / 3,
  window: [1 / 7, 3 / 7],
};

test("every example's link is under 2,000 characters, with a view", () => {
  for (const example of EXAMPLES)
    expect(linkTo(example.scenario, "https://example.org/haloscope/", view).length).toBeLessThan(2000);
});

test("a link with a view that is cut off anywhere says so", async () => {
  const link = linkTo(scenario, "https://example.org/", view);
  expect((await readLink(link)).view).toEqual(view);
  for (let end = link.indexOf("=") + 1; end < link.length; end += 37)
    await expect(readLink(link.slice(0, end))).rejects.toThrow("cut off");
});
