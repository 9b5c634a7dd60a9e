import { expect, test } from "vitest";
import { parseVariation } from "../../scenario/sweep.ts";
import { sweepPlot } from "./sweep-plot.ts";

const results = [10, 11, 12, 13, 14, undefined].map((time) => time && { time });
const plotOf = (...typed) => sweepPlot(typed.map(parseVariation), results, "time", -1);

test("the number runs along the axis, whether it is varied first or second", () => {
  const values = ({ plot }) => plot.series.map((series) => series.values);
  const [first, second] = [plotOf("procs=1..4", "topology=torus,mesh"), plotOf("topology=torus,mesh", "procs=1..4")];
  expect(values(first)).toEqual([
    [10, 11, 12],
    [13, 14, null],
  ]);
  expect(values(second)).toEqual([
    [10, 12, 14],
    [11, 13, null],
  ]);
  expect([first, second].map(({ plot, pointAt }) => pointAt(2, plot.series[1]))).toEqual([4, 3]);
});

test("without a number there is no plot", () => expect(plotOf("topology=torus,mesh")).toBeUndefined());
