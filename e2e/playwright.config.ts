import { defineConfig } from "@playwright/test";
import { launchOptions } from "./browser.mjs";

export default defineConfig({
  testMatch: "*.spec.ts",
  outputDir: "../test-results",
  forbidOnly: Boolean(process.env.CI),
  // The page keeps every core busy by itself.
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    launchOptions: launchOptions(),
    viewport: { width: 1440, height: 900 },
    // Storing the site for offline use would slow every test. The one that tests it allows it.
    serviceWorkers: "block",
    permissions: ["clipboard-read", "clipboard-write"],
  },
  // The tests meet the built product as users do. Playwright turns the captured address into its base URL.
  webServer: {
    command: "node ../dist/cli/main.js --port 0 --no-open",
    wait: { stdout: /(?<playwright_test_base_url>http:\/\/\S+)/ },
  },
});
