import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { haloscope, App, test } from "./haloscope.ts";

// Nothing plays until a test asks.
test.use({ contextOptions: { reducedMotion: "reduce" } });

type SideName = "Left" | "Right";

const side = (page: Page, name: SideName) => page.getByRole("region", { name, exact: true });
const figure = (page: Page, name: SideName, which: string) =>
  side(page, name).locator(`[aria-busy=false] [data-figure=${which}]`);
const choose = (page: Page, name: string) => page.getByRole("radio", { name, exact: true }).click();
const chart = (page: Page) => page.locator("[aria-busy=false]").getByRole("group", { name: /^Every algorithm’s/ });
const hops = (page: Page) => page.getByRole("table", { name: /^Messages by the links/ }).locator("tbody tr");

async function openMode(app: App, example?: string) {
  await choose(app.page, "Collectives");
  if (example) await app.openExample(example);
  await app.verified();
}

async function pick(page: Page, name: SideName, algorithm: string) {
  await page.getByRole("button", { name: `${name} algorithm` }).click();
  await page.getByRole("dialog").getByText(algorithm, { exact: true }).click();
}

test("the mode opens on reduce-scatter against MPICH, and loads only when asked for", async ({ app, page }) => {
  const loaded = () => page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  await app.verified();
  expect((await loaded()).join()).not.toMatch(/Collectives|stix/);
  await openMode(app);
  expect((await loaded()).join()).toMatch(/Collectives/);
  // On 8 ranks: 7 messages up a tree and 7 shares out, against 3 rounds of 8.
  await expect(figure(page, "Left", "messages")).toHaveText("14");
  await expect(figure(page, "Right", "messages")).toHaveText("24");
  await expect(page.getByLabel("Gain", { exact: true })).toContainText("faster");
  await expect(chart(page).getByRole("button", { name: "mpich-1.2.4" })).toBeVisible();
});

test("a link from the command line shows the textbook's formulas and times", async ({ app, page, baseURL }) => {
  const call = "collective broadcast --procs 8 --bytes 8000 --algorithm scatter-allgather --versus mst";
  const machine = "--machine textbook --param alpha=1e-3 --param beta=1e-6";
  await page.goto(haloscope([...`${call} ${machine} --link`.split(" "), baseURL!]).stdout);
  await app.verified();
  const cost = (name: string) => page.getByRole("group", { name, exact: true }).locator("[data-cost]");
  // 3(α + nβ); (3 + 7)α + 2 · 7/8 · nβ; and nβ.
  await expect(cost("mst")).toHaveText(["27 ms", "27 ms", "3.38×"]);
  await expect(cost("scatter-allgather")).toHaveText(["24 ms", "24 ms", "3×"]);
  await expect(cost("lower bound")).toHaveText(["8 ms"]);
  await expect(page.getByRole("group", { name: "mst", exact: true }).locator("math").last()).toContainText("8,000 B");
});

test("each step is a round, after which the grid shows the partial sums", async ({ app, page }) => {
  await openMode(app);
  await pick(page, "Left", "exchange");
  await expect(figure(page, "Left", "messages")).toHaveText("24");
  const grid = side(page, "Right").getByRole("img", { name: /blocks held/ });
  await expect(side(page, "Right").getByText("At the start")).toBeVisible();
  for (const [round, sum] of ["0, 4", "0, 2, 4, 6", "0–7"].entries()) {
    await expect(grid).toHaveAccessibleName(/0 of the result’s 8/);
    await app.button("Next step").click();
    await expect(side(page, "Right").getByText(`After round ${round + 1} of 3`)).toBeVisible();
    await grid.hover({ position: { x: 30, y: 28 } });
    await expect(page.getByRole("tooltip")).toContainText(`Rank 0, block 0the sum over ranks ${sum}Size`);
  }
  await expect(grid).toHaveAccessibleName(/8 of the result’s 8/);
});

test("clicks on the chart pick algorithms and sizes, and a link restores them", async ({ app, page, browser }) => {
  await openMode(app);
  await chart(page).getByRole("button", { name: "bucket" }).click();
  await chart(page)
    .getByRole("button", { name: "mst" })
    .click({ modifiers: ["Shift"] });
  await expect(figure(page, "Right", "messages")).toHaveText("56");
  await expect(app.button("Left algorithm: mst")).toBeVisible();
  await page.locator(".chart-field").click({ position: { x: 5, y: 5 } });
  await expect(app.field("bytes")).toHaveValue("8");
  await choose(page, "by ranks");
  await choose(page, "÷ bound");
  await expect(chart(page)).toHaveAccessibleName(/time ÷ lower bound against ranks/);
  await page.locator(".chart-field").click({ position: { x: 5, y: 5 } });
  await expect(figure(page, "Right", "messages")).toHaveText("2");
  await app.button("Show the numbers").click();
  await expect(page.getByRole("row", { name: /^lower bound/ }).getByRole("cell")).toHaveText(Array(15).fill("1×"));

  const figures = await app.figures();
  const stranger = new App(await browser.newPage());
  await stranger.page.goto(await app.share());
  expect(await stranger.figures()).toEqual(figures);
  await expect(chart(stranger.page)).toHaveAccessibleName(/time ÷ lower bound against ranks/);
  await stranger.page.close();
});

test("an algorithm that doesn't apply says so and names those that do", async ({ app, page }) => {
  await openMode(app, "Edge-disjoint");
  await choose(page, "torus");
  await expect(side(page, "Right").getByRole("status")).toContainText(/needs a hypercube.*scatter-allgather/);
  await expect(app.button("Not checked")).toBeVisible();
  await pick(page, "Right", "binomial");
  await app.verified();
  await app.enter("root", "8");
  await expect(page.getByRole("alert")).toContainText("from 0 to 7");
  await app.enter("root", "7");
  await app.enter("P", "4");
  await expect(app.field("root")).toHaveValue("0");
  await expect(figure(page, "Right", "messages")).toHaveText("3");
});

test("a side can have its own placement, which the hops and the chart show", async ({ app, page }) => {
  await openMode(app, "Binary or Gray");
  await app.openTab("Hops");
  // Adding 1 to a 4-bit number flips 1 bit for 8 numbers, 2 for 4, 3 for 2 and 4 for 2. In Gray code it flips one.
  await expect(hops(page).locator("td")).toHaveText(["8", "16", "4", "0", "2", "0", "2", "0"]);
  await expect(chart(page).getByText("auto, binary")).toBeVisible();
  await page.getByRole("button", { name: "Left algorithm" }).click();
  await choose(page, "gray");
  await expect(hops(page).locator("td")).toHaveText(["16", "16"]);
});

test("a program has a hop histogram too, and its text outlasts a visit to the other mode", async ({ app, page }) => {
  await app.paste("real :: a(64), b(64)\na = 1\nb(2:) = a(:63)\nprint *, b(64)\nend\n");
  await app.enter("P", "4");
  await openMode(app);
  await choose(page, "Program");
  await expect(app.source).toContainText("b(2:)");
  await app.openExample("Transpose");
  await choose(page, "hypercube");
  await app.switchOff("collectives");
  await app.openTab("Explore");
  await app.openTab("Traffic");
  await choose(page, "hops");
  // In each of 2 steps, each of 16 nodes sends to 4, 6, 4 and 1 others at 1 to 4 hops.
  await expect(hops(page).locator("td:last-child")).toHaveText(["128", "192", "128", "32"]);
});

test("any two designs of a study run side by side, verified, and a link keeps them", async ({ app, page }) => {
  await openMode(app, "FFT");
  await expect(side(page, "Right").getByRole("heading")).toContainText("Fastest");
  await choose(page, "Left: butterfly, cyclic, binary");
  await choose(page, "Right: transpose, cyclic, binary");
  // On 16 ranks: 4 stages of 16 messages, against one all-to-all.
  const expectDesigns = async () => {
    await expect(figure(page, "Left", "messages")).toHaveText("64");
    await expect(figure(page, "Right", "messages")).toHaveText("240");
    await app.verified();
  };
  await expectDesigns();
  const link = await app.share();
  await app.enter("P", "12");
  await expect(page.getByRole("alert")).toContainText("powers of two");
  await app.enter("P", "8");
  await expect(side(page, "Right").getByRole("heading")).toContainText("Fastest");
  await page.goto(link);
  await expectDesigns();
});

test("the best matrix product keeps the largest matrix in place", async ({ app, page }) => {
  await openMode(app, "Matrix product");
  await app.enter("shape", "8x256x256");
  await expect(side(page, "Right").getByText("B in place")).toBeVisible();
  await app.enter("shape", "256x256x8");
  await expect(side(page, "Right").getByText("A in place")).toBeVisible();
  await app.verified();
});

test("the local study follows the speed of memory, and refuses too few registers", async ({ app, page }) => {
  await openMode(app);
  await page.getByRole("combobox", { name: "Operation or study" }).selectOption("local");
  // AXPY moves three words for each multiply-add.
  await expect(page.getByRole("row", { name: /^axpy/ })).toContainText("33.3%");
  await app.enter("cycles a word", "2");
  await expect(page.getByRole("row", { name: /^axpy/ })).toContainText("16.7%");
  await app.enter("registers", "4");
  await app.button("Halve registers").click();
  await expect(page.locator(".notice")).toContainText("registers");
});

test("an operation and a study pass the accessibility checks in both themes", async ({ app, page }) => {
  await openMode(app);
  for (const example of ["Short and long", "FFT"]) {
    await app.openExample(example);
    await app.verified();
    await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
    for (const next of ["Dark theme", "Light theme"]) {
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
      await app.button(next).click();
    }
  }
});
