import type { MachineParameters } from "../../machine/machine.ts";
import { handshakeTime } from "../../machine/message-cost.ts";
import type { Steps } from "./steps.ts";

const LARGEST_OPTION = 2 ** 31 - 1;

/**
 * LogGOPSim counts in whole units. Nanoseconds are usual, but would round a fast network's time per byte to 0.
 * `longest` is the longest time among its options.
 */
function unitOf(beta: number, longest: number): { name: string; perSecond: number } {
  const roundedOff = Math.abs(Math.round(beta * 1e9) - beta * 1e9);
  return roundedOff > 0.01 * beta * 1e9 && longest * 1e12 < LARGEST_OPTION
    ? { name: "picoseconds", perSecond: 1e12 }
    : { name: "nanoseconds", perSecond: 1e9 };
}

type Distance = (source: number, target: number) => number;

function meanHops(steps: Steps, hopsBetween: Distance): number {
  let [hops, messages] = [0, 0];
  for (let rank = 0; rank < steps.ranks; rank++) {
    for (const step of steps.of(rank)) {
      if (step.kind !== "send") continue;
      hops += hopsBetween(rank, step.peer);
      messages++;
    }
  }
  return hops / Math.max(messages, 1);
}

/** A schedule for LogGOPSim. Its latency is the same for all pairs, so that of the run's mean route is taken. */
export function* goalLines(steps: Steps, machine: MachineParameters, hopsBetween: Distance): Generator<string> {
  // There is one overhead for both ends, so what either end pays above it becomes a calculation.
  const overhead = Math.min(machine.sendOverhead, machine.receiveOverhead);
  const latency = machine.alpha + meanHops(steps, hopsBetween) * machine.hop;
  const unit = unitOf(machine.beta, Math.max(latency, overhead));
  const whole = (seconds: number): bigint => BigInt(Math.round(seconds * unit.perSecond));
  const options = {
    L: whole(latency),
    o: whole(overhead),
    g: whole(machine.alpha),
    G: whole(machine.beta),
    O: 0,
    // No send waits for its receiver.
    S: LARGEST_OPTION,
  };
  yield `// Times are ${unit.name}. For this machine, convert with txt2bin -i FILE -o run.bin and run:`;
  yield `// LogGOPSim -f run.bin ${Object.entries(options)
    .map(([name, value]) => `-${name} ${value}`)
    .join(" ")}`;
  yield `num_ranks ${steps.ranks}`;

  function* operationsOf(rank: number): Generator<string> {
    let [elapsed, written] = [0, 0n];
    // The running total is rounded, so that many short calculations don't drift.
    function* calculation(): Generator<string> {
      if (whole(elapsed) > written) yield `calc ${whole(elapsed) - written}`;
      written = whole(elapsed);
    }
    for (const step of steps.of(rank)) {
      if (!("peer" in step)) elapsed += step.seconds;
      else if (step.kind === "send") {
        elapsed += machine.sendOverhead - overhead + handshakeTime(machine, step.bytes);
        yield* calculation();
        yield `send ${sizeOf(step.bytes)}b to ${step.peer} tag 0`;
      } else {
        yield* calculation();
        yield `recv ${sizeOf(step.bytes)}b from ${step.peer} tag 0`;
        elapsed += machine.receiveOverhead - overhead;
      }
    }
    yield* calculation();
  }

  for (let rank = 0; rank < steps.ranks; rank++) {
    yield "";
    yield `rank ${rank} {`;
    let label = 0;
    for (const operation of operationsOf(rank)) {
      yield `l${++label}: ${operation}`;
      // The order of lines implies nothing.
      if (label > 1) yield `l${label} requires l${label - 1}`;
    }
    // LogGOPSim cannot run a schedule with no operation at all.
    if (label === 0) yield "l1: calc 0";
    yield "}";
  }
}

/** LogGOPSim charges for one byte less than the size, which must therefore be at least 1. */
const sizeOf = (bytes: number): number => Math.max(1, Math.ceil(bytes));
