import { readFileSync } from "node:fs";
import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { examplePath, haloscope, App, test } from "./haloscope.ts";

test("a link reopens to the same numbers, on the page and on the command line", async ({ app, page, browser }) => {
  await app.openExample("Nine-point blur");
  await app.enter("P", "4");
  await page.getByRole("radio", { name: "fat-tree" }).click();
  await app.switchOff("coalesce", "aggregate", "pipeline", "collectives", "overlap", "redistribute");
  // 4 steps × 3 cuts × 2 directions × 3 references, of 62 elements.
  await app.expectMessages(72 * 62, 72);
  const figures = await app.figures();
  const link = await app.share();

  const stranger = new App(await browser.newPage());
  await stranger.page.goto(link);
  expect(await stranger.figures()).toEqual(figures);
  await expect(stranger.page.getByRole("checkbox", { name: "aggregate" })).not.toBeChecked();
  await stranger.page.close();

  const table = haloscope(["compare", link]).stdout;
  for (const figure of figures) expect(table).toContain(figure);
});

test("the draft survives a reload, an example and a link", async ({ app, page, baseURL }) => {
  await app.typeOnLine(1, " Mine.");
  await page.reload();
  await expect(app.source).toContainText("Mine.");

  await page.goto(haloscope(["link", examplePath("flip.f90"), "--base", baseURL!]).stdout);
  await expect(app.source).toContainText("program flip");
  await app.openExample("Wavefront");
  await page.reload();
  await expect(app.source).toContainText("program wavefront");

  await app.openExample("jacobi.f90");
  await expect(app.source).toContainText("Mine.");
});

test("two tabs that edit one draft both keep their text", async ({ app, page, context }) => {
  await app.typeOnLine(2, " ! A");
  const other = new App(await context.newPage());
  await other.page.goto(page.url());
  await other.typeOnLine(2, "B");
  await app.typeOnLine(2, "C");
  await page.reload();
  await expect(app.source).toContainText("! AC");
  await app.openExample("jacobi.f90", 1);
  await expect(app.source).toContainText("! AB");
});

test("a cut-off link says so and leaves the work alone", async ({ app, page }) => {
  const link = await app.share();
  await app.typeOnLine(1, " Mine.");
  await page.goto("about:blank");
  await page.goto(link.slice(0, -20));
  await expect(page.locator(".notice")).toContainText("cut off");
  await expect(app.source).toContainText("Mine.");
});

test("a saved scenario opens again by a drop", async ({ app, page }) => {
  await app.openExample("Transpose");
  const figures = await app.figures();
  await app.button("Share").click();
  const [download] = await Promise.all([page.waitForEvent("download"), app.button("Save as a file").click()]);
  await page.keyboard.press("Escape");
  await app.openExample("Wavefront");
  await app.drop({ "saved.json": readFileSync(await download.path(), "utf8") });
  await expect(app.source).toContainText("program flip");
  expect(await app.figures()).toEqual(figures);
});

test("with the storage full, the page says so and keeps the text for as long as it is open", async ({ app, page }) => {
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await app.typeOnLine(2, " ! Mine.");
  await expect(page.locator(".notice")).toContainText("storage is full");
  await app.openExample("Wavefront");
  await app.openExample("jacobi.f90");
  await expect(app.source).toContainText("Mine.");
});

test("the built site works from a sub-path", async ({ app, page, context, baseURL }) => {
  const base = `${baseURL}course/haloscope/`;
  await context.route("**", async (route) => {
    const url = route.request().url();
    if (!url.startsWith(base)) return route.abort();
    return route.fulfill({ response: await route.fetch({ url: url.replace(base, baseURL!) }) });
  });
  await page.goto(base);
  await app.verified();
  await expect(app.source).toContainText("program jacobi");
  expect(await app.share()).toContain(`${base}#s=`);
  await context.unrouteAll({ behavior: "ignoreErrors" });
});

test("both themes pass the accessibility checks", async ({ app, page }) => {
  await app.verified();
  await expect(app.source).toBeVisible();
  for (const next of ["Dark theme", "Light theme"]) {
    const { violations } = await new AxeBuilder({ page }).analyze();
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
    await app.button(next).click();
  }
});
