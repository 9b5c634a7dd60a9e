import fc from "fast-check";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { randomProgram } from "../../src/compiler/random-program.fixture.ts";
import { lower } from "../../src/runtime/lower.ts";
import { runSerial } from "../../src/runtime/serial.ts";
import { EXAMPLES } from "../../src/scenario/examples.ts";
import { mpiSource } from "../../src/scenario/mpi-source.ts";
import { PASS_NAMES } from "../../src/scenario/passes.ts";
import { scenarioOf, type Configuration } from "../../src/scenario/program-scenario.ts";
import { configurationOf } from "../../src/scenario/sides.ts";
import { translate } from "../../src/scenario/translate.ts";
import { complete } from "../../src/scenario/work.ts";
import { Operation } from "../../src/schedule/schedule.ts";
import { inScratchFolder } from "./native.ts";

const configure = (name: string, text: string, options: Partial<Configuration>): Configuration =>
  configurationOf(scenarioOf({ files: [{ name, text }], ...options }), "after");

const example = (name: string, options: Partial<Configuration>): Configuration =>
  configure(name, readFileSync(`src/scenario/examples/${name}`, "utf8"), options);

function runExported(configuration: Configuration, ranks = complete(translate(configuration)).spmd.ranks) {
  return inScratchFolder((folder) => {
    const sources = [
      folder.write("mpi.c", complete(mpiSource(configuration))),
      join(import.meta.dirname, "count-sends.c"),
    ];
    folder.run("mpicc", ["-Wall", "-O1", "-ffp-contract=off", ...sources, "-lm"]);
    const { stdout, stderr } = folder.mpirun(ranks, "./a.out");
    const peaks = [...stderr.matchAll(/^peak (\d+)/gm)].map(([, size]) => Number(size));
    return { stdout, sent: [...(stderr.match(/^sent .*/gm) ?? [])].sort(), peak: Math.max(...peaks) };
  });
}

function nativeOutput({ files, standardInput, arguments: words }: Configuration): string {
  return inScratchFolder((folder) => {
    const [main] = files.map(({ name, text }) => folder.write(name, text));
    const flags = ["-w", "-ffp-contract=off", "-ffree-line-length-none"];
    folder.run(main.endsWith(".c") ? "gcc" : "gfortran", [...flags, main, "-lm"]);
    return folder.run("./a.out", words, standardInput).stdout;
  });
}

/** Expects the same text, but for the last digits of numbers, since sums are added in another order. */
function expectAlike(actual: string, expected: string): void {
  const number = /-?\d*\.\d+(?:E[-+]\d+)?/gi;
  const wanted = expected.match(number) ?? [];
  let at = 0;
  const tolerant = actual.replace(number, (found) => {
    const other = wanted[at++];
    return Math.abs(Number(found) - Number(other)) <= 1e-9 * Math.abs(Number(other)) ? other : found;
  });
  expect(tolerant).toBe(expected);
}

/** The simulated messages, but for those of scalar reductions, which MPI's collectives carry. */
function simulatedSends(configuration: Configuration): string[] | undefined {
  const { spmd, createSystem } = complete(translate(configuration));
  if (
    spmd.router &&
    (spmd.fetches.some(({ collective }) => collective) || spmd.combines.some(({ kind }) => kind === "array"))
  )
    return undefined;
  const { schedule, legend } = lower(spmd, createSystem());
  const totals = new Map<string, number[]>();
  for (let chunk; (chunk = schedule.pull(0));) {
    for (let i = 0; i < chunk.length; i++) {
      if (chunk.kind[i] !== Operation.send) continue;
      if (spmd.references[legend.origins[chunk.origin[i]][0]].variable.kind === "scalar") continue;
      const pair = `${chunk.rank[i]}>${chunk.peer[i]}`;
      const [messages, bytes] = totals.get(pair) ?? [0, 0];
      totals.set(pair, [messages + 1, bytes + chunk.amount[i]]);
    }
  }
  return [...totals].map(([pair, [messages, bytes]]) => `sent ${pair}: ${messages}, ${bytes} B`).sort();
}

/** Also compares the messages, unless collectives stand in for some. */
function expectRight(configuration: Configuration, expected: string): void {
  const { stdout, sent } = runExported(configuration);
  expectAlike(stdout, expected);
  expect(sent).toEqual(simulatedSends(configuration) ?? sent);
}

describe("under MPI, the gallery prints what gfortran's and gcc's programs print", () => {
  for (const { title, scenario } of EXAMPLES) {
    const configuration = configurationOf(scenario, "after");
    test(title, () => expectRight(configuration, nativeOutput(configuration)));
  }
});

describe("formats, strings, input and files behave as in gfortran and gcc", () => {
  for (const folder of ["src/language/fortran/programs", "e2e/peers/programs"]) {
    for (const name of readdirSync(folder).filter((file) => !file.endsWith(".out"))) {
      const inputs = { procs: 3, standardInput: "40 2.5\nsome words\n", arguments: ["7"] };
      const configuration = configure(name, readFileSync(join(folder, name), "utf8"), inputs);
      test(name, () => expectRight(configuration, nativeOutput(configuration)));
    }
  }
});

test("with no optimization, each remote element of Jacobi is a real message", () => {
  // Each of 4 steps takes the 62 inner elements of an edge each way.
  const { sent } = runExported(example("jacobi.f90", { procs: 2, passes: [] }));
  expect(sent).toEqual(["sent 0>1: 248, 1984 B", "sent 1>0: 248, 1984 B"]);
});

test("memory per rank falls with the number of ranks", () => {
  const defines = [{ name: "n", value: "3072" }];
  const [few, many] = [2, 8].map((procs) => runExported(example("wavefront.f90", { procs, defines })).peak);
  // The array takes 72 MiB, so a rank's part shrinks by 27 MiB.
  expect(few - many).toBeGreaterThan(22 * 1024);
});

test("the wrong number of ranks is named", () => {
  expect(() => runExported(example("jacobi.f90", { procs: 4 }), 3)).toThrow(
    "laid out for 4 ranks but was started on 3",
  );
});

// For a long run: PROGRAMS=500 SEED=1 npm run test:peers -- -t random
test("random programs print the serial output and send the simulated messages", { timeout: 0 }, () => {
  const passes = fc.oneof(fc.subarray([...PASS_NAMES]), fc.constant([...PASS_NAMES]), fc.constant("all" as const));
  const procs = fc.constantFrom(2, 3, 4, 4, 6, 1);
  const property = fc.property(randomProgram, fc.noBias(procs), fc.noBias(passes), (text, procs, passes) => {
    const configuration = configure("random.f90", text, { procs, passes });
    const { spmd, createSystem } = complete(translate(configuration));
    try {
      expectRight(configuration, runSerial(spmd.source, createSystem()).output);
    } catch (cause) {
      throw new Error(`On ${procs} ranks with ${String(passes)}:\n${text}`, { cause });
    }
  });
  fc.assert(property, {
    numRuns: Number(process.env.PROGRAMS ?? 15),
    seed: Number(process.env.SEED ?? 1994),
    endOnFailure: true,
  });
});
