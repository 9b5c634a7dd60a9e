import { Command } from "commander";
import { afterEach, expect, test, vi } from "vitest";
import { addCollectiveCommands } from "./collective-commands.ts";

afterEach(() => vi.restoreAllMocks());

async function output(line: string) {
  const lines: string[] = [];
  vi.spyOn(console, "log").mockImplementation((text = "") => lines.push(text));
  const program = new Command().exitOverride().configureOutput({ writeErr: () => {} });
  addCollectiveCommands(program);
  await program.parseAsync(line.split(" "), { from: "user" });
  return lines.join("\n");
}

const json = async (line: string) => JSON.parse(await output(`${line} --json`));

test("a collective's JSON has its time, traffic, model and bound", async () => {
  expect(
    await json("collective gather --algorithm linear --machine textbook --procs 5 --root 3 --bytes 5000 --verify"),
  ).toMatchObject({
    algorithm: "linear",
    time: expect.closeTo(440e-6, 12),
    modelTime: expect.closeTo(440e-6, 12),
    lowerBound: expect.closeTo(300e-6, 12),
    messages: 4,
    bytes: 4000,
    verified: true,
  });
});

test("the table shows two algorithms with their formulas and hops", async () => {
  const text = await output(
    "collective allgather --algorithm exchange --versus bucket --machine textbook --procs 4 --bytes 0 --hops",
  );
  expect(text).toContain("bucket: (p − 1)α + fnβ = (4 − 1) × 100 µs");
  expect(text).toContain("exchange against bucket: 1.5× faster");
  expect(text).toMatch(/hops +exchange +bucket\n1 +8 +6\n2 +0 +6$/);
});

test("a link gives the same figures again, and options change it", async () => {
  const call = "collective reduce --procs 6 --root 4 --machine cm5 --bytes 1000";
  const link = await output(`${call} --link`);
  expect(await json(`collective ${link}`)).toEqual(await json(call));
  expect(await json(`collective ${link} --procs 9`)).toMatchObject({ procs: 9 });
  await expect(output(`study ${link}`)).rejects.toThrow("This scenario is of a collective.");
});

test("algorithms are listed, and compared across sizes", async () => {
  expect(await output("collective broadcast --list --topology mesh")).toMatch(
    /nesbt\[:PACKETS].*needs a hypercube, not a mesh/,
  );
  const table = await output("collective broadcast --against bytes --values 4194304,8 --algorithm mst,chain");
  expect(table).toMatch(/^ +8 B +4,194,304 B\nmst .*\nchain .*\nlower bound .*\n\nNear .* B, chain overtakes mst\.$/);
});

test("each study reports its best choice", async () => {
  expect(await json("study matrix --shape 9x4x7 --procs 6 --verify")).toMatchObject({
    verified: true,
    best: { verified: true },
  });
  expect(await output("study fft --points 64 --procs 4 --verify")).toMatch(
    /Best: .*\n.*\nVerified 12 of 12 on real numbers/,
  );
  expect(await output("study local --registers 8")).toMatch(/matrix product +2×2/);
});

test.each([
  ["collective allscatter", /There is no collective "allscatter"\. Use broadcast, /],
  ["collective scan --bytes -8", /not a whole number from 0/],
  ["collective scan --bytes 1e15", /bytes/],
  ["collective scan --values 8", /--values needs --against/],
  ["collective scan --against procs --algorithm ring", /There is no scan algorithm "ring"/],
  ["study matrix --shape 4x4", /three sizes/],
  ["study local --registers 2", /registers/],
])("%s is refused", async (line, message) => {
  await expect(output(line)).rejects.toThrow(message);
});
