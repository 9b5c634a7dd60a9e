// Installs the packages of the lock file, unless they are there already.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

// npm writes its own copy of the lock file at the end of each installation.
if (changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json")) {
  execSync("npm install --include=dev --no-save --no-audit --no-fund", { stdio: "inherit" });
}
