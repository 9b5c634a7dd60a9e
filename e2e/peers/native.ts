import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Many ranks on a few cores, through shared memory. */
const MPIRUN = `--allow-run-as-root --oversubscribe --bind-to none --mca pml ob1 --mca btl self,vader
  --mca oob_tcp_if_include lo --mca mpi_yield_when_idle 1`.split(/\s+/);

export interface Folder {
  write(name: string, text: string): string;
  /** Throws if the command fails, or if it is a compiler and warns. */
  run(command: string, words: readonly string[], input?: string): { stdout: string; stderr: string };
  mpirun(ranks: number, ...words: string[]): { stdout: string; stderr: string };
}

export function inScratchFolder<Result>(work: (folder: Folder) => Result): Result {
  const cwd = mkdtempSync(join(tmpdir(), "haloscope-"));
  const run: Folder["run"] = (command, words, input = "") => {
    const { status, stdout, stderr } = spawnSync(command, words, { cwd, input, encoding: "utf8", timeout: 100_000 });
    if (status !== 0 || (words.includes("-Wall") && stderr)) throw new Error(`${command} gave ${status}: ${stderr}`);
    return { stdout, stderr };
  };
  try {
    return work({
      write: (name, text) => (writeFileSync(join(cwd, name), text), name),
      run,
      mpirun: (ranks, ...words) => run("mpirun", [...MPIRUN, "-np", `${ranks}`, ...words]),
    });
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
