// npm run bench [-- SECTION...]: every section, or the ones named.
import { join } from "node:path";
import { timed } from "./cpu-time.ts";
import { hasSimGrid, timeSimGrid } from "./simgrid.ts";
import { messagesOf, scheduleOf, WORKLOADS, type WorkloadName } from "./workloads.ts";

interface Trial {
  /** The median run, and the whole process. */
  readonly seconds: number;
  readonly processSeconds: number;
  readonly traceBytes: number;
}

function trial(name: WorkloadName, evenness: string, network: string, repeats: number, detail = "trace"): Trial {
  const script = join(import.meta.dirname, "trial.mjs");
  const { seconds, output } = timed(process.execPath, script, name, evenness, network, detail, `${repeats}`);
  const result = JSON.parse(output);
  if (result.messages !== messagesOf(WORKLOADS[name])) throw new Error(`${name} lost messages.`);
  return { ...result, processSeconds: seconds };
}

function table(title: string, names: WorkloadName[], row: (name: WorkloadName, evenness: string) => object): void {
  console.log(title);
  const cases = names.flatMap((name) => ["even", "uneven"].map((evenness) => [name, evenness] as const));
  console.table(
    Object.fromEntries(cases.map(([name, evenness]) => [`${WORKLOADS[name].name}, ${evenness}`, row(name, evenness)])),
  );
}

const rounded = (value: number): number => Number(value.toPrecision(3));
const rate = (name: WorkloadName, seconds: number): number => rounded(messagesOf(WORKLOADS[name]) / seconds / 1e6);

const SECTIONS: Record<string, () => void> = {
  engine: () =>
    table(
      "Millions of messages a CPU-second, median of 7 runs",
      ["halo", "allToAll", "allreduce"],
      (name, evenness) => {
        const [ideal, links] = ["ideal", "links"].map((network) => trial(name, evenness, network, 7));
        const traceBytes = Math.round(links.traceBytes / messagesOf(WORKLOADS[name]));
        const totals = trial(name, evenness, "ideal", 7, "totals");
        return {
          "ideal, totals": rate(name, totals.seconds),
          ideal: rate(name, ideal.seconds),
          links: rate(name, links.seconds),
          "B a message": traceBytes,
        };
      },
    ),

  scale: () =>
    table("CPU milliseconds for a run with contention, median", ["tinyHalo", "wideHalo"], (name, evenness) => ({
      messages: messagesOf(WORKLOADS[name]),
      ms: rounded(1e3 * trial(name, evenness, "links", name === "tinyHalo" ? 1001 : 3).seconds),
    })),

  process: () =>
    table(
      "CPU seconds for a whole process, with contention",
      ["longHalo", "longAllToAll", "allreduce"],
      (name, evenness) => {
        const runs = [1, 2, 3].map(() => trial(name, evenness, "links", 1).processSeconds);
        const Haloscope = rounded(runs.toSorted((a, b) => a - b)[1]);
        if (!hasSimGrid()) return { Haloscope };
        const SimGrid = rounded(
          timeSimGrid(scheduleOf(WORKLOADS[name], evenness === "uneven"), WORKLOADS[name].topology),
        );
        return { Haloscope, SimGrid, ratio: rounded(SimGrid / Haloscope) };
      },
    ),
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SECTIONS);
if (chosen.every((name) => Object.hasOwn(SECTIONS, name))) for (const name of chosen) SECTIONS[name]();
else {
  console.error(`The sections are ${Object.keys(SECTIONS).join(", ")}.`);
  process.exitCode = 2;
}
