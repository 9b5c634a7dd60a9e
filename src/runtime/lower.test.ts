import { expect, test } from "vitest";
import { checked, configured, example, fortran, sized, timed } from "../compiler/compile.fixture.ts";
import { describePayload } from "../ir/legend.ts";
import { runScenario } from "../scenario/run-scenario.ts";
import { complete } from "../scenario/work.ts";

const oneSecondEach = { machine: "textbook", parameters: { flop: 1 } };

test("timing computes no values, so arrays beyond the memory limit are no trouble", () => {
  const n = 2 ** 15;
  const { trace, serialTime } = timed(example("wavefront.f90"), {
    ...sized({ n }),
    ...oneSecondEach,
    passes: ["vectorize", "pipeline"],
    strip: n / 4,
  });
  // 4 operations fill each element, and 4 relax each inner one.
  expect(serialTime).toBe(4 * n ** 2 + 4 * (n - 1) ** 2);
  expect([trace.totals.messages, trace.totals.bytes]).toEqual([3 * 4, 3 * 8 * (n - 1)]);
});

test("triangular work is counted exactly, rank by rank", () => {
  const text =
    "real(8) :: a(8, 8)\n!HPF$ DISTRIBUTE a(*, BLOCK)\ndo j = 1, 8; do i = 1, j; a(i, j) = 0; end do; end do; end";
  expect([...checked(text, oneSecondEach).trace.totals.compute]).toEqual([1 + 2, 3 + 4, 5 + 6, 7 + 8]);
});

test("a loop that ends on a computed value runs as often as it does serially", () => {
  // The sum of x is 136, and takes 4 halvings to fall below 10. Each trip is an allreduce of 8 messages.
  const text = fortran("do; x = x / 2; if (sum(x) < 10) exit; end do");
  expect(checked(text, { passes: [] }).traffic[0]).toBe(4 * 8);
});

test.each([
  [["vectorize"], "a(1:16, 4)"],
  [[], "a(1, 4)"],
])("under %j the first message leads back to its reference, and carries %s", (passes, payload) => {
  const text = fortran("do j = 2, n; do i = 1, n; b(i, j) = a(i, j - 1); end do; end do");
  const { trace, legend } = complete(runScenario(configured(text, { passes, procs: 4 })));
  const first = trace.messages.source.indexOf(0);
  const [reference] = legend.origins[trace.messages.origin[first]];
  expect(legend.references[reference].span).toMatchObject({ line: 7, column: 37 });
  expect(describePayload(legend, trace.messages.origin[first], trace.messages.payload[first])).toBe(payload);
});

test("a loop with no way out is refused at once", () => {
  expect(() => timed("s = 0\ndo\ns = s + 1\nend do\nend")).toThrow(/2:1: error\[limit\]: this loop never ends/);
});

test("names and strings never become code", () => {
  const text = "character(40) :: constructor; constructor = '`);throw 1;//${1}'; print '(a)', trim(constructor); end";
  expect(checked(text).output).toBe("`);throw 1;//${1}\n");
});
