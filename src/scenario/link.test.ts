import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { EXAMPLES } from "./examples.ts";
import { linkTo, openLink } from "./link.ts";
import { scenarioOf } from "./program-scenario.ts";

const BASE = "https://example.org/haloscope/";

/** Never edit this: every release has to open it. */
const FORMAT_1 =
  "https://example.org/haloscope/#s=eNpVkUFu2zAQRa_CziYSoBqW4aIpgWzaVdEWPUCUxcga2arpoUBSbhzDd8k258jF8mknAbIhiD9v_swnj7SXEAevZOuKtoN2ZGkMfh14RxXFDQeBdKR-cBLJ3h5JeSeA4mbo06z_NgeW5D5BGjTJWkJlRka7JAnGWqPmxlw3GoRdcV1mhQstK9PiNJ9M9_z07_nR7KdGGWTdaFssLEo34Gqr5rOpy0bHAHdzVfRfZnV5deluVLRrlE53FXXSD_pxQ8Vme3ZTvteLM8VhPe1EU-bo3hwIWkysHYfup45TTlGbBTwr2vFqA8scvuWYTXLM1vstiq8j_mQAtm7cMNn5bD6vTxW9x8cYNEvKNejJj9759SFb-TBFu8xOkv77sM3P1-GJoIyOV5K3hIZ_OGQp-BXMlthW8n98rVAZcLldIoHjg58umbj4_vvvj18letq3K4iRYzw_Dr57hdnDg9AdNmql9-Ec8Z3I9GXa4m2ITs4B5h6RwJ5OL5Kesok";

const linkOf = (json: string) => `${BASE}#s=${deflateSync(json).toString("base64url")}`;

test("a link of format 1 opens with every field as it was", async () => {
  const text =
    "integer, parameter :: n = 8\nreal(8) :: a(n), b(n) ! déjà vu\na = 1\nb(2:n) = a(1:n - 1)\nprint '(f5.1)', b(n)\nend\n";
  expect(await openLink(FORMAT_1)).toMatchObject({
    kind: "program",
    shared: {
      files: [{ name: "shift.f90", text }],
      defines: [{ name: "n", value: "12" }],
      arguments: ["x y"],
      standardInput: "1 2\n",
      machine: { base: "textbook", name: "Mine", alpha: 0.001 },
      parameters: { beta: 0 },
      topology: "torus:4",
      network: "ideal",
      placement: "gray",
      procs: 4,
      seed: 7,
      grid: [4],
      layouts: ["a(BLOCK)", "b(BLOCK)"],
      passes: ["vectorize"],
    },
    before: { passes: [], procs: 2, grid: null },
  });
});

test("any text comes back from a link unchanged", () =>
  fc.assert(
    fc.asyncProperty(fc.string({ unit: "binary" }), async (text) => {
      const scenario = scenarioOf({ files: [{ name: "a.c", text }], standardInput: text });
      expect(await openLink(linkTo(scenario, BASE))).toEqual(scenario);
    }),
    { seed: 1, numRuns: 30 },
  ));

test("each example's link is under 2,000 characters", () => {
  for (const { scenario } of EXAMPLES) expect(linkTo(scenario, BASE).length).toBeLessThan(2000);
});

test("punctuation after a link does no harm", async () => {
  expect(await openLink(`<${FORMAT_1}>.`)).toEqual(await openLink(FORMAT_1));
});

test("a link that is cut off anywhere says so", async () => {
  for (let end = BASE.length; end < FORMAT_1.length; end++) {
    await expect(openLink(FORMAT_1.slice(0, end))).rejects.toThrow("cut off or damaged");
  }
});

test("a link with one wrong character never opens as another program", async () => {
  const original = await openLink(FORMAT_1);
  for (let at = FORMAT_1.indexOf("=") + 1; at < FORMAT_1.length; at += 3) {
    const damaged = FORMAT_1.slice(0, at) + (FORMAT_1[at] === "A" ? "B" : "A") + FORMAT_1.slice(at + 1);
    const opened = await openLink(damaged).catch((error) => error.message);
    expect([original, expect.stringContaining("cut off or damaged")]).toContainEqual(opened);
  }
});

test("a link from a newer release says so", async () => {
  await expect(openLink(linkOf('{"version":7}'))).rejects.toThrow("newer Haloscope");
});

test("a link that inflates past the limit is refused", async () => {
  await expect(openLink(linkOf(" ".repeat(17_000_000)))).rejects.toThrow("at most 16 MB");
});
