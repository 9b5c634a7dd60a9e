import type { Command } from "commander";
import { messageOf, refuse } from "../scenario/failure.ts";
import type { PingPongFit } from "../scenario/ping-pong.ts";
import { readFile } from "./read-file.ts";
import { printJson, printTable } from "./report.ts";
import { writeFile } from "./write-file.ts";

interface Options {
  readonly name: string;
  readonly out?: string;
  readonly json?: boolean;
}

async function fit(path: string, { name, out, json }: Options): Promise<void> {
  const { describeReading, fitPingPong, formatMachine, machineFrom, UNMEASURED } =
    await import("../scenario/ping-pong.ts");
  const { formatCount, formatSeconds } = await import("../scenario/quantities.ts");
  const { text } = readFile(path);
  let result: PingPongFit;
  try {
    result = fitPingPong(text);
  } catch (error) {
    refuse("syntax", `${path}: ${messageOf(error)}`);
  }
  const { protocols, points, fitted, figures } = result;
  const machine = machineFrom(result, name);
  if (out !== undefined) writeFile(out, [formatMachine(machine)]);
  if (json) {
    const { latency, beta, shortLimit } = protocols;
    const compared = points.map((point, at) => ({ ...point, fitted: fitted[at] }));
    return printJson({ latency, bandwidth: 1 / beta, protocolSwitch: shortLimit || null, machine, points: compared });
  }
  console.log(`${describeReading(result)}\n`);
  printTable([
    ["bytes", "measured", "fitted"],
    ...points.map(({ bytes, seconds }, at) => [formatCount(bytes), formatSeconds(seconds), formatSeconds(fitted[at])]),
  ]);
  console.log();
  printTable(Object.entries(figures));
  console.log(`\n${UNMEASURED}`);
  console.log(out === undefined ? "Add --out FILE.json to keep it for --machine." : `Wrote ${out}, for --machine.`);
}

export function addFitCommand(program: Command): void {
  program
    .command("fit")
    .description("fit a machine to ping-pong results")
    .argument("<FILE>", "the output of osu_latency or IMB PingPong, or bytes and microseconds; - for standard input")
    .option("--name <TEXT>", "the machine's name", "")
    .option("--out <FILE>", "write a machine file, for --machine")
    .option("--json", "print one JSON object")
    .action(fit);
}
