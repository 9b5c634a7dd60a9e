import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { App, test } from "./haloscope.ts";

test.use({ viewport: { width: 1280, height: 720 }, contextOptions: { reducedMotion: "reduce" } });

const stepOf = (page: Page) => page.getByRole("group", { name: "Step", exact: true });

async function openLesson(app: App, title: string) {
  await app.button("Lessons").click();
  await app.button(new RegExp(`^${title}`)).click();
}

async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
}

async function expectToFit(page: Page) {
  expect(await stepOf(page).evaluate((text) => text.scrollHeight - text.clientHeight)).toBe(0);
}

test("every lesson can be given with a clicker on a projector", async ({ app, page }) => {
  test.slow();
  await app.button("Lessons").click();
  const titles = await page.locator(".gallery strong").allTextContents();
  await page.keyboard.press("Escape");
  expect(titles.length).toBeGreaterThanOrEqual(12);

  for (const title of titles) {
    await openLesson(app, title);
    await app.button("Present").click();
    const steps = Number((await page.getByText(/^Step 1 of/).innerText()).split(" ").at(-1));
    for (let number = 1; number <= steps; number++) {
      await expect(page.getByText(`Step ${number} of`)).toBeVisible();
      await expect(page.locator(".lesson")).toHaveAttribute("aria-busy", "false");
      await expect(page.locator("[data-figure], .choices [data-verdict]")).toHaveCount(0);
      await expectToFit(page);
      await page.keyboard.press("PageDown");
      await expect(page.getByRole("img", { name: "what happened", exact: true })).toBeVisible();
      await expect(stepOf(page).getByRole("status")).toHaveText(/^[^{…–]*\d[^{…–]*$/);
      await expect(page.locator(".stage-side:has(canvas)")).toHaveCount(2);
      await expectToFit(page);
      await page.keyboard.press("PageDown");
    }
    await app.button("Stop presenting").click();
  }
});

test("a student guesses, explores the step and comes back, and their own work is kept", async ({ app, page }) => {
  await app.typeOnLine(15, " ! Mine.");
  await openLesson(app, "Latency and bandwidth");
  await expect(page.locator(".lesson")).toHaveAttribute("aria-busy", "false");
  await expectAccessible(page);
  await page.keyboard.press("4");
  // α + 1000β and α + 100β.
  await expect(stepOf(page)).toContainText("110 µs against 101 µs");
  await expect(page.locator("[data-verdict=wrong]")).toContainText("9× or more");
  await expect(page.locator("[data-verdict=right]")).toContainText("Under 2×");
  await app.button("Dark theme").click();
  await expectAccessible(page);

  await page.keyboard.press("ArrowRight");
  await page.reload();
  await expect(page.getByText("Step 2 of 3")).toBeVisible();
  await app.button("Leave the lesson").click();
  await expect(app.source).toContainText("Mine.");
  await app.button("Back to the lesson").click();
  await app.button("Explore this step").click();
  await expect(app.field("P").first()).toHaveValue("2");
  await page.goBack();
  await expect(page.getByText("Step 2 of 3")).toBeVisible();
});

test("a lecturer builds a lesson and shares it", async ({ app, page, browser }) => {
  await app.button("Lessons").click();
  await app.button("New lesson").click();
  await app.field("Lesson title").fill("Week <b>3</b>");
  await page.getByRole("checkbox", { name: "Ask for a prediction first" }).check();
  await app.field("Explanation").fill("Sent: ");
  await page.getByLabel("Insert a figure in the explanation").selectOption("{after.messages}");
  await expect(page.getByText("The runs say: After.")).toBeVisible();
  await expectAccessible(page);

  await app.button("Change the runs, or add a step").click();
  await app.enter("P", "4");
  await app.button("Add as step 2").click();
  await app.field("Caption").fill("On {after.ranks} ranks, {after.tiem}");
  await expect(page.getByText("There is no figure {after.tiem}")).toBeVisible();
  await app.button("Move this step earlier").click();
  const link = await app.share();

  const student = new App(await browser.newPage({ serviceWorkers: "block", reducedMotion: "reduce" }));
  await student.page.goto(link);
  await expect(student.page.getByRole("heading", { name: "Week <b>3</b>" })).toBeVisible();
  await expect(stepOf(student.page)).toContainText("On 4 ranks");
  await student.button("Next").click();
  await student.button("After").click();
  // 4 steps × 24 cuts between 4 × 4 tiles × 2 directions.
  await expect(stepOf(student.page)).toContainText("Sent: 192");
  await student.page.close();

  await page.goto("./");
  await app.button("Lessons").click();
  await expect(app.button(/^Week <b>3<\/b> 2 steps/)).toHaveCount(1);
});

test("Present has large type and few controls, and a clicker steps through the messages", async ({ app, page }) => {
  await app.verified();
  await expect(app.button("Play")).toBeVisible();
  await app.button("Present").click();
  await expect(app.field("P")).toHaveCount(0);
  expect(
    await app.figure("After", "time").evaluate((text) => parseFloat(getComputedStyle(text).fontSize)),
  ).toBeGreaterThan(17);
  await expect(app.button("Verified")).toBeInViewport({ ratio: 1 });
  await page.keyboard.press("PageDown");
  await expect(page.getByRole("slider", { name: "Playhead" })).not.toHaveValue("0");
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(app.field("P").first()).toBeVisible();
});

test("the editor gives a reference's layout and traffic, and completes directives", async ({ app, page }) => {
  await app.verified();
  await page.locator(".monaco-editor .reference").first().hover();
  const hover = page.locator(".monaco-hover:visible");
  await expect(hover).toContainText("(BLOCK, BLOCK)");
  // 4 steps × 12 cuts in this direction.
  await expect(hover).toContainText("after: 48 messages");

  await app.typeOnLine(8, "\n!HPF$ PROC");
  await expect(page.locator(".suggest-widget")).toContainText("PROCESSORS");
  await page.keyboard.press("Enter");
  await expect(app.source).toContainText("!HPF$ PROCESSORS p(4, 4)");
});

test("on a phone nothing is wider than the screen, and all of it can be read", async ({ app, page }) => {
  await page.setViewportSize({ width: 375, height: 700 });
  const expectOneColumn = async () => {
    await expect(page.getByRole("img", { name: /timeline/ })).toHaveCount(2);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  };
  await expectOneColumn();
  await expect(app.source).toContainText("b(i, j)");
  await page.getByRole("radio", { name: "Collectives" }).click();
  await expect(page.getByRole("region", { name: "Every algorithm" })).toBeVisible();
  await expectOneColumn();
  await openLesson(app, "Gray codes");
  await app.button("Gray code").click();
  await expectOneColumn();
});
