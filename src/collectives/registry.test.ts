import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { everyAlgorithm, planFor } from "../scenario/collective.fixture.ts";
import { OPERATION_NAMES } from "./operation-names.ts";
import { roundsOf } from "./pattern.ts";

function messagesOf(given: Parameters<typeof planFor>[0]) {
  const { pattern, problem } = planFor(given);
  return roundsOf(pattern).map(({ step }) =>
    [...Array(problem.ranks).keys()].flatMap((source) =>
      step(source).sends.map(({ peer, blocks }) => ({ source, target: peer, block: blocks[0]?.start })),
    ),
  );
}

test("the edge-disjoint trees are Johnsson and Ho's, and share no link", () => {
  const parentOf = (node: number, tree: number) => {
    if (((node >> tree) & 1) === 0) return node | (1 << tree);
    const bit = [1, 2, 3].map((back) => (tree - back + 4) % 4).find((each) => (node >> each) & 1);
    return bit === undefined ? 0 : node ^ (1 << bit);
  };
  const messages = messagesOf({
    operation: "broadcast",
    algorithm: "nesbt:1",
    procs: 16,
    parameters: { ports: "all" },
  }).flat();
  expect(messages.map(({ source }) => source)).toEqual(messages.map(({ target, block }) => parentOf(target, block)));
  expect(new Set(messages.map(({ source, target }) => `${source} ${target}`)).size).toBe(4 * 15);
});

test.each([
  ["nesbt:9", 16],
  ["double-tree:9", 16],
  ["double-tree:8", 23],
  ["double-tree:5", 2],
])("%s on %i ranks needs only one port", (algorithm, procs) => {
  for (const round of messagesOf({ operation: "broadcast", algorithm, procs })) {
    expect(new Set(round.map(({ source }) => source)).size).toBe(round.length);
    expect(new Set(round.map(({ target }) => target)).size).toBe(round.length);
  }
});

test("Swing's partners are 1, −1, 3, −5 and 11 places from an even rank, and the opposite from an odd one", () => {
  const rounds = messagesOf({ operation: "allreduce", algorithm: "swing-whole", topology: "torus:32" });
  expect(rounds.map((round) => round[16].target - 16)).toEqual([1, -1, 3, -5, 11]);
  expect(rounds.map((round) => round[15].target - 15)).toEqual([-1, 1, -3, 5, -11]);
});

test("the circulant reduce-scatter on 22 ranks skips 11, 6, 3, 2 and 1", () => {
  const rounds = messagesOf({ operation: "reduce-scatter", algorithm: "circulant", procs: 22 });
  expect(rounds.map(([{ target }]) => target)).toEqual([11, 6, 3, 2, 1]);
});

test("beyond a power of two, the even ranks first fold into their odd neighbours", () => {
  const [first] = messagesOf({ operation: "allreduce", algorithm: "exchange", procs: 11 });
  expect(first.map(({ source, target }) => [source, target])).toEqual([
    [0, 1],
    [2, 3],
    [4, 5],
  ]);
});

test("the manual lists every algorithm under its operation, with its formula", () => {
  const manual = readFileSync("docs/collectives.md", "utf8");
  for (const operation of OPERATION_NAMES) {
    const section = manual.split(/^#+ /m).find((part) =>
      part
        .split("\n")[0]
        .split(/, | and /)
        .includes(`\`${operation}\``),
    );
    for (const { name, algorithm, topology } of everyAlgorithm.filter(
      (entry) => entry.operation === operation && !entry.algorithm.uses,
    )) {
      const row = section
        ?.split("\n")
        .find((line) => line.startsWith("|") && line.split("|")[1].includes(`\`${name}\``));
      const { text } = planFor({ operation, algorithm: name, topology }).formula;
      expect(row, `${operation} ${name}`).toContain(
        algorithm.tuning?.kind === "factors" || operation === "shift" || operation === "butterfly" ? "α" : text,
      );
    }
  }
});
