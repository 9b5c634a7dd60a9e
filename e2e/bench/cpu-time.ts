import { execFileSync } from "node:child_process";

/** Runs a command, and returns its output and the user and system seconds of it and its children. */
export function timed(command: string, ...parameters: string[]): { seconds: number; output: string } {
  const script = '"$@" || exit; times';
  const text = execFileSync("bash", ["-c", script, "bash", command, ...parameters], {
    encoding: "utf8",
    stdio: "pipe",
  });
  // `times` prints a line for the shell and a line for its children.
  const lines = text.trimEnd().split("\n");
  const spans = [...lines[lines.length - 1].matchAll(/(\d+)m(\d+)[.,](\d+)s/g)];
  const seconds = spans.reduce(
    (sum, [, minutes, whole, part]) => sum + 60 * Number(minutes) + Number(`${whole}.${part}`),
    0,
  );
  return { seconds, output: lines.slice(0, -2).join("\n") };
}
