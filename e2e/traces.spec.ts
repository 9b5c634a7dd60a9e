import { readFileSync, writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { strFromU8, unzipSync } from "fflate";
import { haloscope, test } from "./haloscope.ts";

/** 2 µs and 1 GB/s up to 1 KiB, and 4 µs more and 10 GB/s above. */
const PING_PONG = Array.from({ length: 21 }, (_, power) => 2 ** power)
  .map((bytes) => `${bytes}\t${bytes > 1024 ? 6 + bytes / 1e4 : 2 + bytes / 1e3}`)
  .join("\n");

test("the page downloads the same traces as the command line writes, and loads the writers only then", async ({
  app,
  page,
}) => {
  await app.verified();
  const link = await app.share();
  expect(page.workers().filter((worker) => worker.url().includes("export"))).toEqual([]);
  await app.button(/^Export After: timeline/).click();
  async function download(name: RegExp) {
    const [file] = await Promise.all([page.waitForEvent("download"), app.button(name).click()]);
    return readFileSync(await file.path());
  }
  function write(format: string) {
    const out = test.info().outputPath(format);
    const { status, stdout } = haloscope(["run", link, "--json", "--export", format, "--out", out]);
    expect(status).toBe(0);
    return { out, messages: JSON.parse(stdout).messages };
  }

  const perfetto = (await download(/^Perfetto/)).toString();
  const { out, messages } = write("perfetto");
  expect(perfetto).toBe(readFileSync(out, "utf8"));
  expect(JSON.parse(perfetto).traceEvents.filter(({ ph }: { ph: string }) => ph === "f")).toHaveLength(messages);
  expect((await download(/^CSV/)).toString().match(/^message,/gm)).toHaveLength(messages);
  expect((await download(/^GOAL/)).toString().match(/: send /g)).toHaveLength(messages);

  const files = Object.entries(unzipSync(await download(/^SimGrid/)));
  const folder = write("simgrid").out;
  expect(files).toHaveLength(4 + 16);
  for (const [name, bytes] of files) expect(strFromU8(bytes)).toBe(readFileSync(`${folder}/${name}`, "utf8"));
});

test("pasted ping-pong results become a machine that travels in a link", async ({ app, page }) => {
  await page.getByTitle("Machine", { exact: true }).click();
  await app.button("Fit your own machine…").click();
  await app.field("Ping-pong results").fill("1 2.0\n2 fast\n4 2.1");
  await expect(page.getByRole("alert").filter({ hasText: 'Line 2: "fast" is not a time' })).toBeVisible();
  await expect(app.button("Use this machine")).toBeDisabled();

  await app.field("Ping-pong results").fill(PING_PONG);
  const figures = page.getByRole("dialog", { name: "Your own machine" }).getByRole("definition");
  await expect(figures).toContainText(["2 µs", "10 GB/s", "above 1,024 B, adding 4 µs"]);
  await app.field("Machine name").fill("Ours <1>");
  await app.button("Use this machine").click();
  await page.keyboard.press("Escape");
  await expect(app.button("Ours <1>")).toBeVisible();

  const { stdout } = haloscope(["run", await app.share()]);
  expect(stdout).toMatch(/machine +Ours <1>/);
});

test("the command line fits a machine and runs on it", () => {
  const [results, machine] = ["results.txt", "ours.json"].map((name) => test.info().outputPath(name));
  writeFileSync(results, PING_PONG);
  expect(haloscope(["fit", results, "--out", machine]).status).toBe(0);
  const call = "collective broadcast --algorithm mst --procs 2 --bytes 100000 --json --machine".split(" ");
  expect(JSON.parse(haloscope([...call, machine]).stdout).time).toBeCloseTo(16e-6, 10);
  expect(haloscope(["fit", "-"], "1 2\nx 3\n")).toMatchObject({ status: 1, stderr: expect.stringContaining("Line 2") });
});

test("an export with nowhere to go is wrong usage", () => {
  const call = ["collective", "barrier", "--export", "csv"];
  expect(haloscope(call)).toMatchObject({ status: 2, stderr: expect.stringContaining("needs --out") });
  const toFolder = haloscope([...call, "--out", test.info().outputPath()]);
  expect(toFolder).toMatchObject({ status: 2, stderr: expect.stringContaining("cannot be written") });
});
