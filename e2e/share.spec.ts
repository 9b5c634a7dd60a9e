import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { App, test } from "./haloscope.ts";

test.use({ contextOptions: { reducedMotion: "reduce" } });

/** Links as they were first handed out. Add to them, and never change one. */
const FROZEN = JSON.parse(readFileSync(new URL("frozen-links.json", import.meta.url), "utf8"));

const playhead = (page: Page) => page.getByRole("slider", { name: "Playhead" });

test("links from earlier releases open, and one from a later release says so", async ({ app, page }) => {
  await page.goto(`./${FROZEN.plain}`);
  // 3 cuts × 8 columns.
  await app.expectMessages(24, 3);
  await page.goto(`./${FROZEN.view}`);
  await expect(page.getByRole("tab", { name: "Per-rank code" })).toHaveAttribute("aria-selected", "true");
  await expect(playhead(page)).toHaveValue("250");
  await page.goto(`./${FROZEN.collective}`);
  // A scatter's 7 and a ring's 7 × 8, against a tree's 7.
  await expect(page.locator("[data-figure=messages]")).toHaveText(["63", "7"]);
  await page.goto(`./${FROZEN.lesson}`);
  await app.button("Show the answer").click();
  await expect(page.getByText("24 against 3")).toBeVisible();
  await page.goto(`./${FROZEN.newer}`);
  await expect(page.locator(".notice")).toContainText("newer Haloscope");
  await expect(page.getByText("24 against 3")).toBeVisible();
});

test("a link restores the view, the selection, the zoom and the playhead", async ({ app, page, browser }) => {
  await app.verified();
  await page.locator(".monaco-editor .reference").first().click();
  await app.openTab("Per-rank code");
  await playhead(page).fill("400");
  await app.button("Zoom in").click();
  const selected = await page.locator(".listing [aria-pressed=true]").allTextContents();
  expect(selected).not.toEqual([]);
  const link = await app.share();
  expect(link.length).toBeLessThan(2000);

  const reader = new App(await browser.newPage({ serviceWorkers: "block" }));
  await reader.page.goto(link);
  await reader.verified();
  await expect(reader.page.locator(".listing [aria-pressed=true]")).toHaveText(selected);
  await expect(playhead(reader.page)).toHaveValue("400");
  await expect(reader.button("Show the whole run")).toBeEnabled();
  await reader.page.close();
});

test("Back and Forward move between examples, edits and modes", async ({ app, page }) => {
  await app.typeOnLine(2, " ! Mine.");
  await app.openExample("Wavefront");
  await app.enter("P", "2");
  await page.getByRole("radio", { name: "Collectives" }).click();
  await expect(page.getByRole("region", { name: "Every algorithm" })).toBeVisible();
  await page.goBack();
  await expect(app.source).toContainText("program wavefront");
  await expect(app.field("P").first()).toHaveValue("2");
  await page.goBack();
  await expect(app.source).toContainText("Mine.");
  await page.goForward();
  await expect(app.source).toContainText("program wavefront");
});

test("an embedded scenario opens in full as it stands, and leaves the visitor's work alone", async ({
  app,
  page,
  context,
  baseURL,
}) => {
  await page.goto(`./${FROZEN.plain}`);
  await app.button("Share").click();
  await app.button("Copy embed code").click();
  const code = await app.field("Embed code").inputValue();
  await page.keyboard.press("Escape");
  await app.openExample("Wavefront");

  await page.route("**/course.html", (route) => route.fulfill({ contentType: "text/html", body: code }));
  await page.goto(`${baseURL}course.html`);
  const frame = page.frameLocator("iframe");
  await frame.getByRole("checkbox", { name: "vectorize" }).uncheck();
  await expect(frame.locator("[data-figure=messages]")).toHaveText(["24", "24"]);
  await expect(frame.getByRole("button", { name: "Share" })).toHaveCount(0);
  const [full] = await Promise.all([
    context.waitForEvent("page"),
    frame.getByRole("link", { name: "Open in full" }).click(),
  ]);
  await new App(full).expectMessages(24, 24);
  await full.close();
  await page.goto("./");
  await expect(app.source).toContainText("program wavefront");
});

test("timelines, networks and charts are saved as SVG and PNG", async ({ app, page }) => {
  async function save(picture: RegExp, format: string) {
    await app.button(picture).first().click();
    const [download] = await Promise.all([page.waitForEvent("download"), app.button(`Save as ${format}`).click()]);
    return readFileSync(await download.path());
  }

  async function expectFiles(picture: RegExp, label: RegExp) {
    const svg = (await save(picture, "SVG")).toString();
    const { width, texts } = await page.evaluate((text) => {
      const root = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
      return {
        width: Number(root.getAttribute("width")),
        texts: [...root.querySelectorAll("text")].map((each) => each.textContent),
      };
    }, svg);
    expect(texts).toContainEqual(expect.stringMatching(label));
    expect(svg).not.toContain("var(--");
    // A PNG's width follows its signature and the head of its first chunk.
    expect((await save(picture, "PNG")).readUInt32BE(16)).toBe(3 * width);
  }

  await app.verified();
  await expectFiles(/^Export Before: timeline/, /^10 ms$/);
  await expectFiles(/^Export After: network/, /^15$/);
  await page.getByRole("radio", { name: "Collectives" }).click();
  await expectFiles(/^Export [^:]*$/, /bucket/);
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("after one visit the whole site works offline", async ({ app, page, context }) => {
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await context.setOffline(true);
    await page.goto("about:blank");
    await page.goto(`./${FROZEN.plain}`);
    await app.expectMessages(24, 3);
    await expect(app.source).toContainText("DISTRIBUTE");
    await page.goto(`./?embed${FROZEN.collective}`);
    await expect(page.locator("[data-figure=messages]")).toHaveText(["63", "7"]);
  });
});
