// Makes sure that the browser tests have a Chromium: the one on PATH, else Playwright's or Debian's.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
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

const isRoot = process.getuid?.() === 0;
const isDebian = existsSync("/etc/os-release") && /^ID=debian$/m.test(readFileSync("/etc/os-release", "utf8"));
const sudo = isRoot ? "" : "sudo ";
const download = "npx playwright install --only-shell chromium";
const debian = `command -v apt-get && ${sudo}apt-get update && ${sudo}env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends chromium`;

// Root on Debian is most likely a container, which lacks the libraries that the download needs. Others are spared sudo.
const installers = isRoot && isDebian ? [debian, download] : [download, debian];

while (!(await browserStarts())) {
  const installer = installers.shift();
  if (!installer) {
    console.error("No Chromium could be installed. Put `chromium` on PATH and run the tests again.");
    process.exit(1);
  }
  console.log(`Installing Chromium: ${installer}`);
  spawnSync(installer, { shell: true, stdio: "inherit" });
}
