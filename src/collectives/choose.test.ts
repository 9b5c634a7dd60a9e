import { expect, test } from "vitest";
import { PRESET_NAMES } from "../machine/presets.ts";
import { benchOf, planFor, timeFor } from "../scenario/collective.fixture.ts";
import { complete } from "../scenario/work.ts";
import { choose } from "./choose.ts";
import { OPERATION_NAMES } from "./operation-names.ts";
import { candidatesNamed, planOf, type Plan } from "./plan.ts";

const operations = OPERATION_NAMES.filter((operation) => operation !== "butterfly");

test.each(PRESET_NAMES)("on %s auto is within 5%% of the best of all candidates, and never behind MPICH", (machine) => {
  for (const operation of operations) {
    for (const procs of [12, 16]) {
      for (const bytes of [64, 8192, 262_144]) {
        const bench = benchOf({ operation, machine, network: "links", procs, bytes });
        const auto = complete(bench.time(complete(bench.plan())));
        for (const { algorithm, numbers } of candidatesNamed(operation, "auto", bench.problem)) {
          const time = complete(bench.time(planOf(operation, algorithm, bench.problem, numbers), auto));
          expect(auto / time).toBeLessThan(algorithm.name === "mpich" ? 1 + 1e-9 : 1.05);
        }
      }
    }
  }
});

test("contention changes the choice: on a line, exchanges share links and buckets don't", () => {
  const call = { operation: "allgather" as const, topology: "mesh:16", bytes: 2 ** 22 };
  expect(planFor({ ...call, network: "ideal" }).modelTime).toBe(planFor({ ...call, algorithm: "exchange" }).modelTime);
  expect(timeFor({ ...call, network: "links" }) * 2).toBeLessThan(
    timeFor({ ...call, network: "links", algorithm: "exchange" }),
  );
});

function triedWith(spare: number) {
  const bench = benchOf({ operation: "broadcast", procs: 48, bytes: 16_384, machine: "cluster" });
  const tried: string[] = [];
  const evaluate = (plan: Plan) => (tried.push(plan.name), bench.time(plan));
  complete(
    choose("broadcast", bench.problem, candidatesNamed("broadcast", "auto", bench.problem), evaluate, {
      most: 1e9,
      spare,
    }),
  );
  return tried;
}

test("with no effort to spare, only the model's shortlist and MPICH's choice are simulated", () => {
  expect(triedWith(0)).toContain("mpich");
  expect(triedWith(0).length).toBeLessThan(triedWith(1e9).length / 4);
});

test("the name of auto's choice gives the same time again", () => {
  const call = {
    operation: "allreduce" as const,
    procs: 48,
    machine: "cluster",
    network: "links" as const,
    bytes: 2 ** 22,
  };
  const { name } = planFor(call);
  expect(name).toMatch(/^hybrid:\d+(x\d+)+$/);
  expect(timeFor({ ...call, algorithm: name })).toBe(timeFor(call));
});
