// npm run bench [-- SECTION...]: every section, or the ones named.
import { join } from "node:path";
import { examples, gains } from "./compiler.ts";
import { timed } from "./cpu-time.ts";
import { packetSaturation, packetSpeed } from "./packets.ts";
import { compareWithHandWritten } from "./mpi.ts";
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

/** Tiles are 128 on a side, so that messages are 1 KiB as in the halo workload. */
function jacobi(side: number, steps: number): number {
  const options = `--machine cluster --topology torus:${side}x${side} --set n=${128 * side} --set steps=${steps}`;
  const script = join(import.meta.dirname, "cli.mjs");
  return timed(process.execPath, script, "run", "src/scenario/examples/jacobi.f90", ...options.split(" ")).seconds;
}

/** The median of three measurements, beside SimGrid's if there is one. */
function beside(measure: () => number, simGrid?: number): object {
  const seconds = [measure(), measure(), measure()].toSorted((a, b) => a - b)[1];
  return {
    Haloscope: rounded(seconds),
    ...(simGrid && { SimGrid: rounded(simGrid), ratio: rounded(simGrid / seconds) }),
  };
}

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

  examples,
  gains,
  packets: packetSpeed,
  saturation: packetSaturation,

  mpi: compareWithHandWritten,

  process: () => {
    const simGrid = new Map<string, number>();
    table(
      "CPU seconds for a whole process, with contention",
      ["longHalo", "longAllToAll", "allreduce"],
      (name, evenness) => {
        const workload = WORKLOADS[name];
        if (hasSimGrid())
          simGrid.set(
            `${name} ${evenness}`,
            timeSimGrid(scheduleOf(workload, evenness === "uneven"), workload.topology),
          );
        return beside(() => trial(name, evenness, "links", 1).processSeconds, simGrid.get(`${name} ${evenness}`));
      },
    );
    console.log("The same for the command line, which compiles Fortran source and keeps only totals");
    console.table({
      "Jacobi 32×32, 300 steps": beside(() => jacobi(32, 300), simGrid.get("longHalo even")),
      "Jacobi 256×256, 5 steps": beside(() => jacobi(256, 5)),
    });
  },
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SECTIONS);
if (chosen.every((name) => Object.hasOwn(SECTIONS, name))) for (const name of chosen) SECTIONS[name]();
else {
  console.error(`The sections are ${Object.keys(SECTIONS).join(", ")}.`);
  process.exitCode = 2;
}
