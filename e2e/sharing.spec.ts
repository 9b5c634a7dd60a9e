import { readFileSync } from "node:fs";
import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { examplePath, haloscope, Screen, test } from "./haloscope.ts";

test("a link reopens to the same numbers, on the page and on the command line", async ({ screen, page, browser }) => {
  await screen.openExample("Three fields");
  await screen.enter("P", "4");
  await page.getByRole("radio", { name: "fat-tree" }).click();
  await page.getByRole("checkbox", { name: "aggregate" }).uncheck();
  // 4 steps × 3 cuts × 3 arrays, of 64 elements.
  await screen.expectMessages(36 * 64, 36);
  const figures = await screen.figures();
  const link = await screen.share();

  const stranger = new Screen(await browser.newPage());
  await stranger.page.goto(link);
  expect(await stranger.figures()).toEqual(figures);
  await expect(stranger.page.getByRole("checkbox", { name: "aggregate" })).not.toBeChecked();
  await stranger.page.close();

  const table = haloscope(["compare", link]).stdout;
  for (const figure of figures) expect(table).toContain(figure);
});

test("the draft survives a reload, an example and a link", async ({ screen, page, baseURL }) => {
  await screen.typeOnLine(1, " Mine.");
  await page.reload();
  await expect(screen.source).toContainText("Mine.");

  await page.goto(haloscope(["link", examplePath("flip.f90"), "--base", baseURL!]).stdout);
  await expect(screen.source).toContainText("program flip");
  await screen.openExample("Wavefront");
  await page.reload();
  await expect(screen.source).toContainText("program wavefront");

  await screen.openExample("jacobi.f90");
  await expect(screen.source).toContainText("Mine.");
});

test("two tabs that edit one draft both keep their text", async ({ screen, page, context }) => {
  await screen.typeOnLine(2, " ! A");
  const other = new Screen(await context.newPage());
  await other.page.goto(page.url());
  await other.typeOnLine(2, "B");
  await screen.typeOnLine(2, "C");
  await page.reload();
  await expect(screen.source).toContainText("! AC");
  await screen.openExample("jacobi.f90", 1);
  await expect(screen.source).toContainText("! AB");
});

test("a cut-off link says so and leaves the work alone", async ({ screen, page }) => {
  const link = await screen.share();
  await screen.typeOnLine(1, " Mine.");
  await page.goto("about:blank");
  await page.goto(link.slice(0, -20));
  await expect(page.locator(".notice")).toContainText("cut off");
  await expect(screen.source).toContainText("Mine.");
});

test("a saved scenario opens again by a drop", async ({ screen, page }) => {
  await screen.openExample("Transpose");
  const figures = await screen.figures();
  await screen.button("Share").click();
  const [download] = await Promise.all([page.waitForEvent("download"), screen.button("Save as a file").click()]);
  await page.keyboard.press("Escape");
  await screen.openExample("Wavefront");
  await screen.drop({ "saved.json": readFileSync(await download.path(), "utf8") });
  await expect(screen.source).toContainText("program flip");
  expect(await screen.figures()).toEqual(figures);
});

test("both themes pass the accessibility checks", async ({ screen, page }) => {
  await screen.verified();
  await expect(screen.source).toBeVisible();
  for (const next of ["Dark theme", "Light theme"]) {
    const { violations } = await new AxeBuilder({ page }).analyze();
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
    await screen.button(next).click();
  }
});
