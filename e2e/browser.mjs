import which from "which";

/** Starts the Chromium on PATH or, with none there, the one that Playwright downloaded. */
export function launchOptions() {
  return { executablePath: which.sync("chromium", { nothrow: true }) ?? undefined };
}
