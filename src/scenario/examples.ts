import { scenarioOf, type Configuration, type ProgramScenario } from "./program-scenario.ts";
import type { Scenario } from "./scenario.ts";

export interface Example<Kind extends Scenario = ProgramScenario> {
  readonly group: string;
  readonly title: string;
  /** What to look for. */
  readonly summary: string;
  readonly scenario: Kind;
}

const texts = import.meta.glob<string>("./examples/*.{f,f90,c}", { query: "?raw", import: "default", eager: true });

export function exampleFiles(name: string): Configuration["files"] {
  return [{ name, text: texts[`./examples/${name}`] }];
}

type Entry = readonly [file: string, title: string, summary: string, options: Partial<Configuration>];

const GROUPS: Record<string, readonly Entry[]> = {
  Stencils: [
    ["jacobi.f90", "Jacobi on tiles", "Vectorization sends a tile’s edge as one message", {}],
    ["blur.f90", "Nine-point blur", "Coalescing sends a shared column once", { procs: 8 }],
    ["fields.f", "Three fields", "Aggregation packs three arrays into one message", { procs: 8 }],
    ["redblack.f90", "Red-black relaxation", "Strided halos, half at a time", { procs: 8, topology: "torus" }],
    ["plate.c", "Heated plate in C", "Heap arrays, a pointer swap and a convergence test", { procs: 4 }],
  ],
  Applications: [
    ["explicit.f90", "Explicit hydrodynamics", "Three nests, with many shifts to merge", {}],
    ["implicit.f90", "Implicit hydrodynamics", "A weighted relaxation in place, run as a pipeline", { procs: 8 }],
    ["shallow.f90", "Shallow water", "Halos on a staggered grid, corners included", { topology: "torus" }],
    ["pivot.f90", "LU with pivoting", "A search, a swap and a broadcast in every step", { procs: 4 }],
  ],
  Layouts: [
    ["triangle.f90", "Triangular work", "CYCLIC(4) trades more traffic for even work", { procs: 8 }],
    ["coarsen.f90", "Two grids", "ALIGN keeps coarse points beside fine ones", { topology: "torus" }],
    ["lu.f90", "LU on cyclic columns", "Each pivot column goes to every rank", { procs: 8 }],
    ["product.c", "Matrix product in C", "By row blocks, every rank needs all of b", { procs: 8 }],
    ["multiply.f90", "Matrix product in Fortran", "The owner of an operand may do the work", { procs: 8 }],
  ],
  "Global traffic": [
    ["flip.f90", "Transpose", "Every rank needs a tile from every other", { machine: "cm5" }],
    ["gradient.f90", "Conjugate gradients", "Global sums that no message optimization removes", {}],
    ["power.f90", "Matrix times vector", "Partial sums move instead of the matrix", { procs: 8 }],
    ["lookup.f90", "Indirect subscripts", "Resolved at run time: slow, and still right", { procs: 4 }],
  ],
  Recurrences: [
    ["wavefront.f90", "Wavefront", "Pipelining lets the ranks work at once", { procs: 8 }],
    ["sor.f90", "Over-relaxation", "Strips let the ranks work on one sweep together", { procs: 8 }],
    ["seidel.f90", "Nine-point Gauss-Seidel", "A diagonal neighbour makes the strips lean", { procs: 8 }],
    ["prefix.f90", "Prefix sum", "A scan replaces the wait for every earlier rank", { procs: 8 }],
    ["adi.f90", "Alternating directions", "One of the two sweeps must cross ranks", { procs: 8 }],
  ],
};

/** The first is what a newcomer sees. */
export const EXAMPLES: readonly Example[] = Object.entries(GROUPS).flatMap(([group, entries]) =>
  entries.map(([name, title, summary, options]) => ({
    group,
    title,
    summary,
    scenario: scenarioOf({ files: exampleFiles(name), ...options }),
  })),
);

/** The example whose text a scenario still has. */
export function exampleIn(scenario: Scenario): Example | undefined {
  const files = scenario.kind === "program" ? scenario.shared.files : [];
  return EXAMPLES.find((example) => example.scenario.shared.files[0].text === files[0]?.text);
}
