import { collectiveScenarioOf, studyScenarioOf, type CollectiveConfiguration } from "./collective-scenario.ts";
import type { Example } from "./examples.ts";
import type { Scenario } from "./scenario.ts";

type Entry = readonly [title: string, summary: string, scenario: Scenario];

const duel = (shared: Partial<CollectiveConfiguration>, before: string | Partial<CollectiveConfiguration>): Scenario =>
  collectiveScenarioOf(shared, typeof before === "string" ? { algorithm: before } : before);

const BLUE_GENE = { operation: "alltoall", machine: "bgl", network: "packets" } as const;

const GROUPS: Record<string, readonly Entry[]> = {
  "Chan, Heimlich, Purkayastha, van de Geijn": [
    [
      "Reduce-scatter against MPICH",
      "MPICH 1.2.4 sums at one rank first, and loses at every size",
      duel({ operation: "reduce-scatter", procs: 8, bytes: 8192 }, "mpich-1.2.4"),
    ],
    [
      "Short and long broadcasts",
      "A tree wins on start-ups, scatter and allgather on bandwidth",
      duel({ operation: "broadcast", procs: 8, bytes: 32_768, algorithm: "scatter-allgather" }, "mst"),
    ],
    [
      "A hybrid on a mesh",
      "Buckets along rows, then columns, need 6 rounds and not 15",
      duel(
        { operation: "allgather", machine: "paragon", procs: 16, bytes: 131_072, algorithm: "hybrid:4x4" },
        "bucket",
      ),
    ],
  ],
  "Newer algorithms": [
    [
      "Not a power of two",
      "The circulant graph needs no rounds to fold the extra ranks",
      duel(
        { operation: "reduce-scatter", machine: "cluster", procs: 12, algorithm: "circulant", against: "procs" },
        "mpich",
      ),
    ],
    [
      "Swing on a torus",
      "All four links of a node at work, on short routes",
      duel({ operation: "allreduce", machine: "bgl", topology: "torus:4x4", algorithm: "swing" }, "mpich"),
    ],
    [
      "Bruck’s all-to-all",
      "Fewer, larger messages pay while they are short",
      duel({ operation: "alltoall", procs: 8, bytes: 8, algorithm: "bruck", relative: true }, "pairwise"),
    ],
  ],
  "Johnsson’s Boolean cube": [
    [
      "Edge-disjoint trees",
      "A broadcast that keeps every link of the cube busy",
      duel({ operation: "broadcast", machine: "cm2", procs: 8, bytes: 2048, algorithm: "nesbt" }, "mst"),
    ],
    [
      "One port or all",
      "Rotated trees are made for sending on all links at once",
      duel(
        { operation: "allgather", machine: "cm2", procs: 8, bytes: 32_768, algorithm: "rotated" },
        { parameters: { ports: "one" } },
      ),
    ],
    [
      "Binary or Gray code",
      "Gray code makes every step of a ring one hop",
      duel({ operation: "shift", machine: "cm2", procs: 16, bytes: 2048, placement: "gray" }, { placement: "binary" }),
    ],
  ],
  "Kumar, Sabharwal, Garg, Heidelberger": [
    [
      "Direct or two-phase",
      "Packets that wait for the long side fill the short sides’ buffers",
      duel({ ...BLUE_GENE, topology: "torus:16x4x4", bytes: 912, algorithm: "two-phase" }, "direct-adaptive"),
    ],
    [
      "The same on 1,024 nodes",
      "A rack of Blue Gene/L, and a million messages a side",
      duel({ ...BLUE_GENE, topology: "torus:16x8x8", bytes: 432, algorithm: "two-phase" }, "direct-adaptive"),
    ],
    [
      "A virtual mesh",
      "Short messages are better combined, though they travel twice",
      duel(
        { ...BLUE_GENE, topology: "torus:8x4x4", bytes: 8, algorithm: "virtual-mesh", peakAgainst: "bytes" },
        "direct-adaptive",
      ),
    ],
    [
      "3-D FFT",
      "What each all-to-all is worth to an application",
      studyScenarioOf({
        study: "fft",
        dimensions: 3,
        points: 128 ** 3,
        machine: "bgl",
        network: "packets",
        topology: "torus:16x4x4",
      }),
    ],
  ],
  "Johnsson’s studies": [
    ["Matrix product", "Which matrix stays in place, and on what grid", studyScenarioOf({ study: "matrix" })],
    ["FFT", "Butterflies or a transpose, by allocation and code", studyScenarioOf({ study: "fft", machine: "cm2" })],
    ["Local operations", "What registers buy with one path to memory", studyScenarioOf({ study: "local" })],
  ],
};

/** The first is what the Collectives mode opens with. */
export const COLLECTIVE_EXAMPLES: readonly Example<Scenario>[] = Object.entries(GROUPS).flatMap(([group, entries]) =>
  entries.map(([title, summary, scenario]) => ({ group, title, summary, scenario })),
);
