import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { test as base, expect, type Page } from "@playwright/test";

export const BINARY = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));

export const examplePath = (name: string) =>
  fileURLToPath(new URL(`../src/scenario/examples/${name}`, import.meta.url));
export const exampleText = (name: string) => readFileSync(examplePath(name), "utf8");

/** Runs the built command line. */
export function haloscope(args: string[], input?: string) {
  // Playwright forces colour, and Node warns on standard error if NO_COLOR is set as well.
  const env = { ...process.env, FORCE_COLOR: undefined };
  return spawnSync(process.execPath, [BINARY, ...args], { env, encoding: "utf8", input, timeout: 60_000 });
}

/** The page, in the words of its users. */
export class App {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  get source() {
    return this.page.locator(".monaco-editor .view-lines");
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  field(name: string) {
    return this.page.getByRole("textbox", { name, exact: true });
  }

  side(name: "Before" | "After") {
    return this.page.getByRole("region", { name, exact: true });
  }

  /** Found only while it belongs to the present input. */
  figure(side: "Before" | "After", name: string) {
    return this.side(side).locator(`[aria-busy=false] [data-figure=${name}]`);
  }

  async figures() {
    await this.verified();
    return this.page.locator("[data-figure]").allTextContents();
  }

  async expectMessages(before: number, after: number) {
    await expect(this.figure("Before", "messages")).toHaveText(before.toLocaleString("en"));
    await expect(this.figure("After", "messages")).toHaveText(after.toLocaleString("en"));
  }

  verified() {
    return expect(this.button("Verified")).toBeVisible();
  }

  async enter(name: string, text: string) {
    await this.field(name).first().fill(text);
    await this.page.keyboard.press("Enter");
  }

  async openExample(title: string, index = 0) {
    await this.button(/^Example/).click();
    await this.button(new RegExp(`^${title}`))
      .nth(index)
      .click();
  }

  async switchOff(...passes: string[]) {
    for (const name of passes) await this.page.getByRole("checkbox", { name }).uncheck();
  }

  async openTab(name: string) {
    await this.page.getByRole("tab", { name, exact: true }).click();
  }

  /** Pastes over the whole of the file on show. */
  async paste(text: string) {
    await this.page.locator(".monaco-editor").first().click();
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.page.keyboard.press("ControlOrMeta+A");
    await this.page.keyboard.press("ControlOrMeta+V");
  }

  /** Types at the end of a line, counted as the editor wraps them. */
  async typeOnLine(line: number, text: string) {
    await this.page.locator(".monaco-editor").first().click();
    await this.page.keyboard.press("ControlOrMeta+Home");
    for (let at = 1; at < line; at++) await this.page.keyboard.press("ArrowDown");
    await this.page.keyboard.press("End");
    await this.page.keyboard.type(text);
  }

  async drop(files: Record<string, string>) {
    const dataTransfer = await this.page.evaluateHandle((texts) => {
      const transfer = new DataTransfer();
      for (const [name, text] of Object.entries(texts)) transfer.items.add(new File([text], name));
      return transfer;
    }, files);
    await this.page.dispatchEvent("main", "drop", { dataTransfer });
  }

  async share() {
    await this.button("Share").click();
    await expect(this.page.getByText("Link copied")).toBeVisible();
    await this.page.keyboard.press("Escape");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }
}

/** Opens the page, and fails a test in which it throws or asks anything of another host. */
export const test = base.extend<{ app: App }>({
  app: async ({ page, baseURL }, run) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => request.url().includes(baseURL!) || faults.push(request.url()));
    await page.goto("./");
    await run(new App(page));
    expect(faults).toEqual([]);
  },
});
