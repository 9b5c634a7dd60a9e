import { readFileSync } from "node:fs";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import Papa from "papaparse";
import { examplePath, haloscope, test, type App } from "./haloscope.ts";

test.use({ reducedMotion: "reduce" });

// Jacobi on 4 × 4 tiles, 4 steps: 2 axes × 3 cuts × 2 directions × 62 elements a step, or × 4 tile edges as vectors.
const JACOBI = [4 * 12 * 62, 4 * 12 * 4] as const;

const FREE_STENCIL = `real(8) :: a(32, 32), b(32, 32)
a = 1
b(2:31, :) = a(1:30, :) + a(3:32, :)
print *, b(5, 5)
end
`;

const details = (page: Page) => page.getByRole("region", { name: "Details" });
const selection = (page: Page) => page.getByRole("region", { name: "Selection" });
const choose = (page: Page, name: string) => page.getByRole("radio", { name, exact: true }).click();
const row = (page: Page, name: string) =>
  details(page)
    .getByRole("row")
    .filter({ has: page.getByRole("rowheader", { name, exact: true }) });
const settled = (page: Page) => expect(page.locator("[aria-busy=true]")).toHaveCount(0);

async function explore(app: App, tab: string) {
  await app.openTab("Explore");
  await app.openTab(tab);
}

async function expectAccessible(page: Page) {
  await settled(page);
  const { violations } = await new AxeBuilder({ page }).exclude(".monaco-editor").analyze();
  expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
}

test("the estimate stands beside each simulation, and says when it is a guess", async ({ app }) => {
  await expect(app.side("After").getByText(/^estimate [\d.]+ ms \(.\d%\)$/)).toBeVisible();
  await app.openExample("Heated plate in C");
  await expect(app.side("After").getByText("on guessed trips")).toBeVisible();
});

test("switching one optimization off leaves the others free to decline", async ({ app, page }) => {
  const thrift = page.getByRole("checkbox", { name: "only where they pay" });
  await app.switchOff("coalesce");
  await expect(thrift).toBeChecked();
  await expect(
    details(page)
      .getByText(/would not pay|too little/)
      .first(),
  ).toBeVisible();
  await thrift.uncheck();
  await expect(details(page).getByText(/would not pay|too little/)).toHaveCount(0);
  await expect(page.getByRole("checkbox", { name: "coalesce" })).not.toBeChecked();
});

test("both references of a dependence are marked", async ({ app, page }) => {
  await app.openExample("Wavefront");
  await expect(page.locator(".dependence")).toHaveCount(2);
  await details(page)
    .getByRole("button", { name: /stays inside the j loop/ })
    .click();
  await expect
    .poll(async () => (await page.locator(".chosen").allTextContents()).join("").replace(/\s/g, ""))
    .toBe("a(i,j)a(i,j-1)");
});

test("an element leads to its messages and references, and a link keeps it", async ({ app, page }) => {
  await app.expectMessages(...JACOBI);
  await app.openTab("Layout");
  const array = page.getByRole("img", { name: /owners of a/ });
  // The first key selects a(1, 1).
  for (const key of ["ArrowDown", "ArrowDown", "Shift+ArrowRight"]) await array.press(key);
  await expect(selection(page)).toContainText("a(2, 11) is on rank 0. No message carries it.");
  for (let column = 11; column < 16; column++) await array.press("ArrowRight");
  const told = "a(2, 16) is on rank 0. It travels in 4 messages, to rank 4.";
  await expect(selection(page)).toContainText(told);
  await expect.poll(async () => (await page.locator(".chosen").allTextContents()).join("")).toMatch(/^a\(i,\sj-1\)$/);

  const inFlight = () =>
    array.evaluate((canvas: HTMLCanvasElement) =>
      canvas.getContext("2d")!.getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean),
    );
  expect(await inFlight()).toBe(false);
  await app.button("Go to the first").click();
  await expect.poll(inFlight).toBe(true);
  await expectAccessible(page);

  const link = await app.share();
  await app.button("Clear the selection").click();
  await page.goto(link);
  await page.reload();
  await expect(selection(page)).toContainText(told);
});

test("traffic is shown by pair and by link", async ({ app, page }) => {
  await app.expectMessages(...JACOBI);
  await explore(app, "Traffic");
  for (const key of ["ArrowRight", "ArrowRight"]) await page.getByRole("application").press(key);
  // A corner tile's edge has 15 interior points of 8 bytes, and goes once in each of 4 steps.
  await expect(selection(page)).toContainText("From rank 0 to rank 1: 4 messages, 480 B.");
  await expectAccessible(page);
  await choose(page, "pairs");
  await expect(details(page).getByRole("rowheader")).toHaveCount(12 * 4);
  await choose(page, "mesh");
  await choose(page, "links");
  await expect(details(page)).toContainText("48 of 48 one-way links are used");
  await choose(page, "before");
  await app.button("rank 5 → rank 6").click();
  await expect(selection(page)).toContainText(`Link rank 5 → rank 6: ${4 * 16} messages, 512 B.`);
  await expectAccessible(page);
});

test("a wait is traced back from rank to rank, and the editor follows", async ({ app, page }) => {
  await app.openExample("Wavefront");
  await app.switchOff("pipeline", "redistribute");
  await app.expectMessages(7 * 255, 7);
  await explore(app, "Time");
  await expect(page.getByRole("table", { name: "Critical path" }).getByRole("rowheader")).toHaveText([
    "Before",
    "After",
  ]);
  await app.button("rank 2").click();
  await app.button("Go to its longest wait").click();
  // Each rank has 32 columns, and waits for the last of the rank before.
  await expect(selection(page)).toContainText(/Rank 2 waits .* for a\(2:256, 64\) from rank 1/);
  await expect(page.locator(".doing-waiting").first()).toBeVisible();
  await expectAccessible(page);
  await app.button("Why is rank 1 waiting?").click();
  await expect(selection(page)).toContainText(/Rank 1 waits .* for a\(2:256, 32\) from rank 0.*rank 0 computes/);

  await choose(page, "fit each");
  const timeline = page.getByRole("img", { name: /^After: timeline/ });
  const { width, height } = (await timeline.boundingBox())!;
  await timeline.click({ position: { x: width * 0.4, y: height - 28 } });
  await expect(selection(page)).toContainText(/Rank 7 waits .* from rank 6/);
  await app.button("Play").click();
  await expect(page.locator(".doing-computing").first()).toBeVisible();
});

test("the ladder adds one optimization at a time, with its diff", async ({ app, page }) => {
  await app.openExample("Three fields");
  await explore(app, "Ladder");
  await expect(row(page, "+ vectorize")).toContainText("faster");
  await expect(details(page).locator("del").filter({ hasText: "send" }).first()).toBeVisible();
  await expectAccessible(page);
  // 4 steps × 7 cuts carry 3 arrays, apart or together. The final sum takes 3 rounds of 8 messages.
  const [apart, packed] = [3 * 28 + 24, 28 + 24];
  await expect(row(page, "+ coalesce").getByRole("cell").first()).toHaveText(String(apart));
  await expect(row(page, "+ aggregate").getByRole("cell").first()).toHaveText(String(packed));
  await app.button("+ aggregate").click();
  await app.button("Watch this step").click();
  await app.expectMessages(apart, packed);
});

test("a click tries a candidate layout", async ({ app, page }) => {
  await app.paste(FREE_STENCIL);
  // Columns keep every shift inside a rank.
  await app.expectMessages(0, 0);
  await explore(app, "Candidates");
  await expect(details(page).getByRole("button", { pressed: true })).toContainText("*, BLOCK");
  await expectAccessible(page);
  await app.button(/\(BLOCK, \*\)/).click();
  // 15 cuts × 2 directions, of 32 elements.
  await app.expectMessages(30 * 32, 30);
  await app.button("Automatic").click();
  await app.expectMessages(0, 0);
});

test("the slider and the chart set a pipeline's strip size", async ({ app, page }) => {
  await app.openExample("Wavefront");
  await explore(app, "Strips");
  await page.getByRole("slider", { name: "Strip size" }).press("Home");
  await app.expectMessages(7 * 255, 7 * 255);
  await expectAccessible(page);
  await app.button("Show the numbers").click();
  await expect(details(page).getByRole("rowheader")).toHaveText(["simulated", "predicted"]);
  // The sizes are 1, 2, 3, 4 and so on.
  await row(page, "simulated").getByRole("button").nth(2).press("Enter");
  await app.expectMessages(7 * 255, 7 * 85);
});

test("each collective's algorithm can be picked", async ({ app, page }) => {
  await app.paste("real(8) :: a(64)\n!HPF$ DISTRIBUTE a(BLOCK)\na = 1\ns = sum(a)\na = a / s\nprint *, a(1)\nend\n");
  await explore(app, "Algorithms");
  // Up a tree of 16 ranks and down again, against 4 rounds of pairs.
  await app.button("mst").click();
  await expect(app.figure("After", "messages")).toHaveText(String(2 * 15));
  await app.button("exchange").click();
  await expect(app.figure("After", "messages")).toHaveText(String(4 * 16));
  await app.verified();
  await expectAccessible(page);
});

test("one side can have its own P and its own program", async ({ app, page }) => {
  await app.button("Before").click();
  await app.button("Change Before alone").click();
  await app.enter("P", "4");
  await app.expectMessages(4 * 4 * 62, JACOBI[1]);
  await app.paste(FREE_STENCIL);
  await app.expectMessages(0, JACOBI[1]);
  await expect(page.locator(".reference")).toHaveCount(0);
  await app.button("Change both sides again").click();
  await expect(app.source).toContainText("steps");
  await app.button("Before").click();
  await expectAccessible(page);
  for (const name of ["program", "P"]) await app.button(`Take the ${name} of After`).click();
  await app.expectMessages(...JACOBI);
});

test("a sweep fills in, opens a point, and saves what the command line prints", async ({ app, page }) => {
  await explore(app, "Sweep");
  await app.enter("Vary: values", "1,4,16");
  await page.getByRole("combobox", { name: "For each" }).selectOption("topology");
  await app.enter("For each: values", "torus, mesh");
  await choose(page, "weak");
  await app.enter("Sizes on one rank", "n=8");
  await expect(details(page)).toContainText("6 of 6 runs");
  await expectAccessible(page);

  const [download] = await Promise.all([page.waitForEvent("download"), app.button("CSV").click()]);
  const options = "--vary procs=1,4,16 --vary topology=torus,mesh --weak n=8".split(" ");
  const printed = haloscope(["sweep", examplePath("jacobi.f90"), ...options]).stdout;
  expect(readFileSync(await download.path(), "utf8")).toBe(printed);
  const { data } = Papa.parse(printed.trim(), { header: true });
  expect(data.map((point) => `${point["set:n"]} ${point.messages}`).slice(0, 3)).toEqual(["8 0", "16 32", "32 192"]);

  const field = details(page).locator(".chart-field");
  await field.click({ position: { x: (await field.boundingBox())!.width / 2, y: 3 } });
  await app.expectMessages(4 * 4 * 14, 32);
  await app.enter("Vary: values", "8..1");
  await expect(details(page).getByRole("alert")).toContainText("never gets to its end");
});

test("the command line gives the estimate and the candidates, and sweeps past a refused point", () => {
  const { estimate, time, candidates } = JSON.parse(haloscope(["run", "-", "--json"], FREE_STENCIL).stdout);
  // With no messages, the model and the simulator count the same work.
  expect(estimate.time / time).toBeCloseTo(1);
  expect(haloscope(["run", "-", "--candidates"], FREE_STENCIL).stdout).toContain(`* ${candidates[0].name}`);

  const sweep = haloscope([
    "sweep",
    examplePath("jacobi.f90"),
    "--vary",
    "procs=4,8",
    "--topology",
    "mesh:2x2",
    "--json",
  ]);
  expect(JSON.parse(sweep.stdout).points.map(({ messages, error }) => [messages, error !== null])).toEqual([
    [32, false],
    [null, true],
  ]);
  expect(sweep.status).toBe(2);
});
