import { join, resolve } from "node:path";
import { inScratchFolder, type Folder } from "../peers/native.ts";

const [RANKS, REPEATS] = [2, 7];

/** The hand-written wavefront is tried with each strip size, and counts with its best. */
const CASES = [
  { name: "jacobi", n: 1024, steps: 1200, strips: [0] },
  { name: "wavefront", n: 1024, steps: 300, strips: [4, 8, 16, 64] },
];

interface Timing {
  /** Seconds of the slowest rank in the quickest run. */
  readonly clock: number;
  readonly processor: number;
  readonly answer: number;
}

function time(folder: Folder, source: string, defines: readonly string[] = []): Timing {
  folder.run("mpicc", ["-O3", ...defines, source, resolve("e2e/bench/time-ranks.c"), "-lm"]);
  const runs = Array.from({ length: REPEATS }, () => folder.mpirun(RANKS, "./a.out"));
  const [clock, processor] = [1, 2].map((column) =>
    Math.min(
      ...runs.map(({ stderr }) => Math.max(...[...stderr.matchAll(/took (\S+) (\S+)/g)].map((row) => +row[column]))),
    ),
  );
  return { clock, processor, answer: parseFloat(runs[0].stdout) };
}

export function compareWithHandWritten(): void {
  console.log(`Seconds on ${RANKS} ranks under Open MPI, best of ${REPEATS}`);
  const rows = CASES.flatMap(({ name, n, steps, strips }) =>
    inScratchFolder((folder) => {
      const options = `--emit mpi --machine cluster --procs ${RANKS} --set n=${n} --set steps=${steps}`.split(" ");
      const words = [join(import.meta.dirname, "cli.mjs"), "compile", resolve(`src/scenario/examples/${name}.f90`)];
      const exported = time(folder, folder.write("mpi.c", folder.run(process.execPath, [...words, ...options]).stdout));
      const byHand = strips.map((strip) =>
        time(folder, resolve(`e2e/bench/${name}-by-hand.c`), [
          `-DN=${n}`,
          `-DSTEPS=${steps}`,
          `-DRANKS=${RANKS}`,
          `-DSTRIP=${strip}`,
        ]),
      );
      if (!byHand.every(({ answer }) => Math.abs(answer / exported.answer - 1) < 1e-9))
        throw new Error(`The versions of ${name} disagree.`);
      return (["clock", "processor"] as const).map((measure) => {
        const best = Math.min(...byHand.map((timing) => timing[measure]));
        const ratio = Number((exported[measure] / best).toPrecision(3));
        return [`${name}, ${measure}`, { exported: exported[measure], "by hand": best, ratio }] as const;
      });
    }),
  );
  console.table(Object.fromEntries(rows));
}
