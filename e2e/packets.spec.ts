import { AxeBuilder } from "@axe-core/playwright";
import { expect as usualExpect, type Page } from "@playwright/test";
import { haloscope, test } from "./haloscope.ts";

// Nothing plays until a test asks.
test.use({ contextOptions: { reducedMotion: "reduce" } });

// The chart beside the stage simulates every strategy on four shapes.
test.setTimeout(240_000);
const expect = usualExpect.configure({ timeout: 120_000 });

const lattice = (page: Page, side: string) => page.getByRole("img", { name: new RegExp(`^${side}: .* link by link`) });
const pixels = (page: Page) => lattice(page, "Right").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
const choose = (page: Page, group: string, name: string) =>
  page.getByLabel(group, { exact: true }).getByRole("radio", { name, exact: true }).click();

async function reading(page: Page, side: string, dimension: string, measure: string) {
  const region = page.getByRole("region", { name: side, exact: true });
  return parseInt(
    (await region.locator(`[data-dimension=${dimension}] [data-reading=${measure}]`).textContent()) ?? "",
  );
}

test("direct routing fills the short sides' buffers, while two-phase keeps the long side busy", async ({
  app,
  page,
}) => {
  await page.getByRole("radio", { name: "Collectives", exact: true }).click();
  await app.openExample("Direct or two-phase");
  await expect(lattice(page, "Left")).toBeVisible();
  await expect(lattice(page, "Right")).toBeVisible();
  await app.verified();
  const scrubber = page.getByRole("group", { name: "Playback" }).getByRole("slider");
  const { width, height } = (await scrubber.boundingBox())!;
  await scrubber.click({ position: { x: 0.3 * width, y: height / 2 } });
  await expect.poll(() => reading(page, "Left", "Y", "fill")).toBeGreaterThan(30);
  await expect.poll(() => reading(page, "Right", "Y", "fill")).toBeLessThan(10);
  expect(await reading(page, "Left", "X", "use")).toBeLessThan(90);
  expect(await reading(page, "Right", "X", "use")).toBeGreaterThan(97);
  await expect(page.getByRole("group", { name: /share of peak against shape/ })).toContainText("16×4×4");
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
});

test("the torus turns and is sliced on both sides at once, and messages are a click away", async ({
  app,
  page,
  baseURL,
}) => {
  const call = "collective alltoall --machine bgl --network packets --topology torus:4x4x4 --bytes 192";
  await page.goto(
    haloscope([...`${call} --algorithm two-phase --versus throttled --link`.split(" "), baseURL!]).stdout,
  );
  await app.verified();
  const upright = await pixels(page);
  await lattice(page, "Left").hover();
  await expect(page.getByRole("tooltip")).toContainText("Node (");
  await page.mouse.down();
  await lattice(page, "Left").hover({ position: { x: 40, y: 40 } });
  await page.mouse.up();
  await expect.poll(() => pixels(page)).not.toBe(upright);

  const whole = await pixels(page);
  await choose(page, "Left: slice", "Z");
  await expect(page.getByRole("slider", { name: "Right: plane" })).toHaveValue("2");
  await expect.poll(() => pixels(page)).not.toBe(whole);

  await choose(page, "Horizontal axis", "by size");
  await expect(page.getByRole("group", { name: /share of peak against size/ })).toContainText("4×4×4 torus");
  await choose(page, "Left: pictures", "messages");
  await expect(page.getByRole("img", { name: /^Right: network/ })).toBeVisible();
});
