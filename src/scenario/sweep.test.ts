import Papa from "papaparse";
import { expect, test } from "vitest";
import { measureScenario } from "./measure.ts";
import { scenarioOf } from "./program-scenario.ts";
import { formatCsv, sweepRow } from "./sweep-table.ts";
import { parseVariation, sweepPoints } from "./sweep.ts";
import { complete } from "./work.ts";

const text = `integer, parameter :: n = 64
real(8) :: a(n), b(n)
!HPF$ DISTRIBUTE (BLOCK) :: a, b
a = 1
b(2:n) = a(1:n-1)
print *, b(n)
end`;
const base = scenarioOf({ files: [{ name: "shift.f90", text }] }).shared;
const strong = { sizes: [], dimensions: 2 };

test.each([
  ["procs=1..16", "1 2 4 8 16"],
  ["procs = 6, 2 .. 5 + 1,2", "2 3 4 5 6"],
  ["beta=1e-9..1e-7*10", "1e-9 1e-8 1e-7"],
  ["shortLimit=1e+1..2e+1", "10 20"],
  ["hop=0.1..0.3+0.1", "0.1 0.2 0.3"],
  ["topology=torus:4x4,fat-tree:4:2,2, mesh", "torus:4x4 fat-tree:4:2,2 mesh"],
])("%s has the values %s", (typed, values) => expect(parseVariation(typed).values.join(" ")).toBe(values));

test.each([
  [["procs"], /NAME=VALUES/],
  [["procs="], /no values/],
  [["procs=0..8"], /never gets/],
  [["procs=1..1e9+1"], /more than 1024/],
  [["procs=1.5"], /whole number/],
  [["n=1,024"], /thousands/],
  [["topolgy=torus"], /The options are/],
  [["machine=cray"], /cray/],
  [["opt=vectorise"], /no optimization/],
  [["n=1", "set:n=2"], /twice/],
  [["n=1..100+1", "procs=1..100+1"], /at most 1024/],
])("%j is refused", (typed, cause) =>
  expect(() => sweepPoints(base, typed.map(parseVariation), strong)).toThrow(cause),
);

test("a size may have the name of a machine parameter", () => {
  const changes = ["alpha=2", "set:alpha=2"].map(
    (typed) => sweepPoints(base, [parseVariation(typed)], strong)[0].change,
  );
  expect(changes).toEqual([{ parameters: { alpha: "2" } }, { defines: [{ name: "alpha", value: "2" }] }]);
});

test("in weak scaling a rank's share stays as it is", () => {
  const points = sweepPoints(base, [parseVariation("procs=1,4,16")], { sizes: ["n=10"], dimensions: 2 });
  expect(points.map(({ change }) => change.defines[0].value)).toEqual(["10", "20", "40"]);
});

test("a shift sends one message across each cut, at every point of a sweep", () => {
  const sweep = { variations: ["procs=1..4", "n=8,16"].map(parseVariation), growth: strong };
  const rows = sweepPoints(base, sweep.variations, strong).map((point) =>
    sweepRow(sweep, point, complete(measureScenario({ ...base, ...point.change }))),
  );
  expect(rows.map((row) => [row.procs, row["set:n"], row.messages, row.bytes])).toEqual(
    [8, 16].flatMap((n) => [1, 2, 4].map((procs) => [procs, n, procs - 1, 8 * (procs - 1)])),
  );
});

test("text stays text in CSV, and numbers stay numbers", () => {
  const { data } = Papa.parse(formatCsv([{ topology: '=SUM(1,"2")\nx', size: -1 }]).trim());
  expect(data[1]).toEqual([`'=SUM(1,"2")\nx`, "-1"]);
});
