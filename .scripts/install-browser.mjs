// Makes sure that the browser tests have a Chromium: the one on PATH, else Playwright's, else Debian's.
import { spawnSync } from "node:child_process";
import { chromium } from "@playwright/test";
import { launchOptions } from "../e2e/browser.mjs";

async function browserStarts() {
  try {
    await (await chromium.launch(launchOptions())).close();
    return true;
  } catch {
    return false;
  }
}

const asRoot = process.getuid?.() === 0 ? "" : "sudo ";
const installers = [
  "npx playwright install --only-shell chromium",
  `command -v apt-get && ${asRoot}apt-get update && ${asRoot}env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends chromium`,
];

while (!(await browserStarts())) {
  const installer = installers.shift();
  if (!installer) {
    console.error("No Chromium could be installed. Put `chromium` on PATH and run the tests again.");
    process.exit(1);
  }
  console.log(`Installing Chromium: ${installer}`);
  spawnSync(installer, { shell: true, stdio: "inherit" });
}
