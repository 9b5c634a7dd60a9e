import { expect, test } from "@playwright/test";
import { readFileSync } from "node:fs";

test("the per-rank code can be downloaded as C for MPI", async ({ page }) => {
  await page.goto("/");
  await page.getByRole("tab", { name: "Per-rank code" }).click();
  const saving = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download as C for MPI" }).click();
  const saved = await saving;
  expect(saved.suggestedFilename()).toBe("jacobi-mpi.c");
  expect(readFileSync(await saved.path(), "utf8")).toContain("#define RANKS 16");
});
