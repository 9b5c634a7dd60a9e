import { expect } from "@playwright/test";
import { exampleText, test } from "./haloscope.ts";

// Jacobi on 4 × 4 tiles, 4 steps: 2 axes × 3 cuts × 2 directions × 62 elements a step, or × 4 tile edges as vectors.
const JACOBI = [4 * 12 * 62, 4 * 12 * 4] as const;

test("the first load shows a verified example that is already playing", async ({ app }) => {
  await app.expectMessages(...JACOBI);
  const clock = app.side("Before").getByRole("timer");
  await expect(clock).not.toHaveText((await clock.textContent())!);
  await app.verified();
  await app.openTab("Output");
  await expect(app.page.getByLabel("Standard output")).toContainText(exampleText("jacobi.out").trim().slice(-19));
});

test("each optimization switches alone", async ({ app, page }) => {
  await app.openExample("Nine-point blur");
  // 4 steps × 7 cuts × 2 directions. Each carries 3 references × 62 elements, whose union is one column of 64.
  const crossings = 4 * 7 * 2;
  const expectAfter = async (messages: number, bytes: string) => {
    await app.expectMessages(crossings * 3 * 62, crossings * messages);
    await expect(app.figure("After", "bytes")).toHaveText(bytes);
  };
  const [apart, united] = ["83.3 kB", "28.7 kB"];
  await app.switchOff("pipeline", "collectives", "overlap", "redistribute");
  await expectAfter(1, united);
  await app.switchOff("coalesce");
  await expectAfter(1, apart);
  await app.switchOff("aggregate");
  await expectAfter(3, apart);
  await app.switchOff("vectorize");
  await expectAfter(3 * 62, apart);
  await expect(page.getByLabel("Gain")).toHaveText("same time");
  await app.verified();
});

test("each topology changes the routes and not the messages", async ({ app, page }) => {
  const times = new Set();
  for (const [kind, caption] of [
    ["torus", "4×4 torus"],
    ["fat-tree", "fat-tree of 4×4 nodes"],
    ["mesh", "4×4 mesh"],
    ["hypercube", "4-cube"],
  ]) {
    await page.getByRole("radio", { name: kind }).click();
    for (const side of ["Before", "After"] as const) await expect(app.side(side)).toContainText(caption);
    await app.expectMessages(...JACOBI);
    times.add(await app.figure("Before", "time").textContent());
  }
  expect(times.size).toBeGreaterThan(1);
});

test("P, sizes, the grid and layouts are controls", async ({ app }) => {
  await app.switchOff("pipeline", "collectives", "overlap", "redistribute");
  await app.enter("P", "4");
  await app.button("Double n").click();
  // 2 × 2 tiles: 2 axes × 1 cut × 2 directions, of 126 elements or 2 tile edges.
  await app.expectMessages(4 * 4 * 126, 4 * 4 * 2);
  await app.openTab("Layout");
  await app.enter("Grid", "1x4");
  // Strips: 3 cuts × 2 directions.
  await app.expectMessages(4 * 6 * 126, 4 * 6);
  await app.enter("Grid", "");
  for (const array of ["a", "b"]) await app.enter(`Layout of ${array}`, "*, CYCLIC");
  // Each of 126 columns needs both its neighbours, and each of 4 ranks hears from 2.
  await app.expectMessages(4 * 2 * 126 * 126, 4 * 4 * 2);
});

test("the machine's parameters can be edited", async ({ app, page }) => {
  await app.paste("real(8) :: a(2), b(2)\n!HPF$ DISTRIBUTE (BLOCK) :: a, b\na = 1\nb(2) = a(1)\nprint *, b(2)\nend\n");
  await app.enter("P", "2");
  await app.button(/iPSC\/860/).click();
  await app.button(/^Textbook.*hypercube/).click();
  await app.button("Edit parameters…").click();
  await app.enter("Start-up α", "2000");
  await app.enter("Time per byte, short", "0");
  await app.enter("Time per byte β", "125000");
  await app.enter("Time per operation", "0");
  // One message: 2 ms + 8 B × 125 µs.
  await expect(app.figure("After", "time")).toHaveText("3 ms");
  await app.enter("Time per hop", "-1");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("from 0");
});

test("one selection is shared by the editor, the remarks and the listing", async ({ app, page }) => {
  // The stencil takes two lines, one for each axis.
  const count = `${JACOBI[0] / 2}→${JACOBI[1] / 2}`;
  await expect(page.getByRole("group", { name: /Messages by line/ }).getByRole("button")).toHaveText([count, count]);
  await page.locator(".reference.ink-0").first().click();
  await expect(page.getByRole("button", { pressed: true, name: /vectorize/ }).first()).toBeVisible();
  await app.openTab("Per-rank code");
  const chosen = page.locator(".listing [aria-pressed=true]");
  await expect(chosen.first()).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(chosen).toHaveCount(0);
  await page.locator(".listing [data-kind=receive]").first().click();
  await expect(page.locator(".monaco-editor .chosen").first()).toBeAttached();
});
