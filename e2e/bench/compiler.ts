import { EXAMPLES } from "../../src/scenario/examples.ts";
import { PASS_NAMES } from "../../src/scenario/passes.ts";
import type { Configuration } from "../../src/scenario/program-scenario.ts";
import { runScenario, type Run } from "../../src/scenario/run-scenario.ts";
import { complete } from "../../src/scenario/work.ts";

const KERNELS = [
  "jacobi",
  "redblack",
  "sor",
  "seidel",
  "adi",
  "explicit",
  "implicit",
  "shallow",
  "pivot",
  "multiply",
  "power",
];
const MACHINES = { ipsc2: "iPSC/2", ipsc860: "iPSC/860", cm5: "CM-5" };

const timed = (configuration: Configuration): Run => complete(runScenario(configuration, { totalsOnly: true }));

function printRow(cells: readonly string[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

/** The table of docs/compiler.md. These are simulated times, so it is the same on every computer. */
export function gains(): void {
  const columns = ["Example", "P", "Machine", ...PASS_NAMES, "all", "Speedup"];
  printRow(columns);
  printRow(columns.map((_, i) => (i === 0 || i === 2 ? "---" : "--:")));
  for (const kernel of KERNELS) {
    const { title, scenario } = EXAMPLES.find((example) => example.scenario.shared.files[0].name === `${kernel}.f90`)!;
    Object.entries(MACHINES).forEach(([machine, name], row) => {
      const configuration = { ...scenario.shared, machine, topology: null };
      const { trace, serialTime } = timed(configuration);
      const gain = (change: Partial<Configuration>): string => {
        const ratio = timed({ ...configuration, ...change }).trace.time / trace.time;
        return Math.abs(ratio - 1) < 0.005
          ? ""
          : ratio >= 1000
            ? `${Number(ratio.toPrecision(3))}`
            : ratio.toPrecision(3);
      };
      const passes = PASS_NAMES.map((pass) => gain({ without: [pass] }));
      printRow([
        ...(row === 0 ? [title, `${trace.ranks}`] : ["", ""]),
        name,
        ...passes,
        gain({ passes: [] }),
        (serialTime / trace.time).toFixed(2),
      ]);
    });
  }
}

/** How far the cost model is from the simulation, and how long both sides of each example take. */
export function examples(): void {
  const rows = EXAMPLES.map(({ title, scenario: { shared } }) => {
    const [before, after] = [{ ...shared, passes: [] }, shared].map((configuration) => {
      const milliseconds = Array.from({ length: 5 }, () => {
        const start = performance.now();
        complete(runScenario(configuration));
        return performance.now() - start;
      });
      const { estimate, trace } = timed(configuration);
      return {
        error: Math.round(1000 * (estimate!.time / trace.time - 1)) / 10,
        ms: Math.round(Math.min(...milliseconds)),
      };
    });
    return [
      title,
      {
        "before, % error": before.error,
        "after, % error": after.error,
        "before, ms": before.ms,
        "after, ms": after.ms,
      },
    ] as const;
  });
  console.log("Estimate against simulation, and the best of 5 runs from source to trace");
  console.table(Object.fromEntries(rows));
}
