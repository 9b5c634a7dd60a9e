import { range } from "d3";
import { expect, test } from "vitest";
import { scenarioOf } from "../../scenario/program-scenario.ts";
import { runScenario } from "../../scenario/run-scenario.ts";
import { complete } from "../../scenario/work.ts";
import { maskOf } from "./element-mask.ts";
import { ownerMapOf } from "./owner-map.ts";

const text = `real :: a(4, 8), b(4, 8)
!HPF$ DISTRIBUTE (*, BLOCK) :: a, b
a = 1
b = 0
b(1:3:2, 2:8) = a(1:3:2, 1:7)
print *, b(1, 8)
end`;

function picture(passes, name, most) {
  const run = complete(runScenario(scenarioOf({ files: [{ name: "a.f90", text }], procs: 2, passes }).shared));
  const array = run.arrays.find((each) => each.name === name);
  const { rows, columns, cells } = maskOf(run, array, ownerMapOf(array), range(run.trace.messages.count), most);
  return range(rows).map((row) => cells.subarray(row * columns, (row + 1) * columns).join(""));
}

test.each([[[]], [["vectorize"]]])("the halo is the same strided edge with the passes %j", (passes) => {
  expect(picture(passes, "a", 100)).toEqual(["00010000", "00000000", "00010000", "00000000"]);
  expect(picture(passes, "b", 100).join("")).not.toContain("1");
});

test("where cells stand for several elements, any of them marks it", () => {
  expect(picture(["vectorize"], "a", 2)).toEqual(["10", "10"]);
});
