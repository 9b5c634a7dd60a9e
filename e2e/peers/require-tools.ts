import { spawnSync } from "node:child_process";

const PACKAGES = {
  gfortran: "gfortran",
  gcc: "gcc",
  mpicc: "libopenmpi-dev",
  mpirun: "openmpi-bin",
  smpirun: "libsimgrid-dev",
};

export default function requireTools(): void {
  const missing = Object.entries(PACKAGES).filter(([tool]) => spawnSync(tool, ["--version"]).error);
  if (missing.length === 0) return;
  console.error(`These tests need ${missing.map(([tool]) => tool).join(", ")}. On Debian or Ubuntu:`);
  console.error(`  sudo apt-get install ${missing.map(([, name]) => name).join(" ")}`);
  process.exit(1);
}
