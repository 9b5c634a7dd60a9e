import { MachineError } from "./machine-error.ts";
import type { Machine, MachineParameters, ParameterName } from "./machine.ts";

interface Described {
  readonly label: string;
  readonly meaning: string;
}

export interface NumberParameter extends Described {
  readonly kind: "number";
  readonly unit: "s" | "s/B" | "B" | "×" | "";
  readonly whole?: boolean;
  readonly least: number;
  readonly most: number;
}

export interface ChoiceParameter extends Described {
  readonly kind: "choice";
  readonly choices: readonly string[];
}

export type Parameter = NumberParameter | ChoiceParameter;

/** Far above any real cost, so that whole numbers can stand for units, and far below where sums would overflow. */
const MOST_SECONDS = 1e6;

function time(label: string, unit: "s" | "s/B", meaning: string): NumberParameter {
  return { kind: "number", label, unit, meaning, least: 0, most: MOST_SECONDS };
}

function whole(label: string, unit: "B" | "", least: number, most: number, meaning: string): NumberParameter {
  return { kind: "number", label, unit, meaning, least, most, whole: true };
}

/** In the order in which to list them. */
export const PARAMETERS: Readonly<Record<ParameterName, Parameter>> = {
  sendOverhead: time("Send overhead", "s", "Processor time to start a message."),
  receiveOverhead: time("Receive overhead", "s", "Processor time to take a message that has arrived."),
  alpha: time(
    "Start-up α",
    "s",
    "Time a message holds its ports and links before its first byte. Overheads are extra.",
  ),
  beta: time("Time per byte β", "s/B", "Time for each byte of a long message to pass a port."),
  shortLimit: {
    kind: "number",
    label: "Short message limit",
    unit: "B",
    meaning: "Messages up to this size use the short protocol.",
    least: 0,
    most: 1e15,
  },
  shortBeta: time("Time per byte, short", "s/B", "Takes the place of β for a short message."),
  handshake: time("Long message handshake", "s", "What a long message adds to the send overhead."),
  hop: time("Time per hop", "s", "Time for the head of a message to cross one link."),
  linkSpeedup: {
    kind: "number",
    label: "Link speed-up",
    unit: "×",
    meaning: "How many times faster a link is than a port. Applies to cut-through switching.",
    least: 1,
    most: 1e6,
  },
  copy: time("Copy time", "s/B", "Processor time to pack or unpack a byte that is not contiguous."),
  gamma: time("Combine time γ", "s/B", "Processor time to combine a received byte in a reduction."),
  flop: time("Time per operation", "s", "Processor time for one arithmetic operation."),
  ports: {
    kind: "choice",
    label: "Ports",
    meaning: "Whether a node sends one message and receives one at a time, or one on each of its links.",
    choices: ["one", "all"],
  },
  switching: {
    kind: "choice",
    label: "Switching",
    meaning: "Whether a message crosses each link whole, holds its entire route, or streams behind its head.",
    choices: ["store-and-forward", "circuit", "cut-through"],
  },
  packetPayload: whole("Packet payload", "B", 1, 2 ** 40, "The most data in a packet."),
  packetHeader: whole(
    "Packet header",
    "B",
    0,
    2 ** 20,
    "What a packet adds on the wire. β already counts it for full packets.",
  ),
  packetStep: whole("Packet size step", "B", 1, 2 ** 40, "A packet is shorter than a full one by a multiple of this."),
  messageHeader: whole("Message header", "B", 0, 2 ** 20, "What software puts in a message's first packet."),
  packetOverhead: time("Packet overhead", "s", "Time of a node's communication processor to make or take a packet."),
  bufferPackets: whole("Channel buffer", "", 2, 4096, "How many packets a virtual channel holds."),
  adaptiveChannels: whole("Adaptive channels", "", 0, 15, "Virtual channels on a link, besides the escape channel."),
  injectionQueues: whole(
    "Injection queues",
    "",
    1,
    64,
    "How many messages a node with all ports injects at once, one a link at most.",
  ),
  routing: {
    kind: "choice",
    label: "Packet routing",
    meaning: "Whether packets follow the fixed route, or any shortest one that has room.",
    choices: ["deterministic", "adaptive"],
  },
};

export const PARAMETER_NAMES = Object.keys(PARAMETERS) as readonly ParameterName[];

/** A copy of a machine with some parameters changed. Numbers may be given as text, as on the command line. */
export function withParameters(machine: Machine, changes: Readonly<Record<string, unknown>>): Machine {
  let changed = machine;
  for (const [key, given] of Object.entries(changes)) {
    const name = PARAMETER_NAMES.find((known) => known === key);
    if (!name) throw new MachineError(`There is no machine parameter "${key}". Use ${PARAMETER_NAMES.join(", ")}.`);
    const value = checkedValue(name, given);
    if (value === changed[name]) continue;
    const source = { mark: "assumed", note: "Set by you." };
    changed = { ...changed, [name]: value, sources: { ...changed.sources, [name]: source } };
  }
  return changed;
}

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

function checkedValue(name: ParameterName, given: unknown): MachineParameters[ParameterName] {
  const parameter = PARAMETERS[name];
  const text = typeof given === "string" || typeof given === "number" ? String(given).trim() : "";
  const shown = typeof given === "number" ? text : JSON.stringify(given);
  if (parameter.kind === "choice") {
    const choice = text.toLowerCase();
    if (parameter.choices.includes(choice)) return choice as MachineParameters[ParameterName];
    throw new MachineError(`${name} must be one of ${parameter.choices.join(", ")}, not ${shown}.`);
  }
  const { least, most, unit, whole } = parameter;
  const value = Number(text);
  // Adding zero turns -0 into 0.
  if (DECIMAL.test(text) && value >= least && value <= most && (!whole || Number.isInteger(value))) return value + 0;
  throw new MachineError(
    `${name} must be a ${whole ? "whole" : "plain"} number from ${least} to ${most}${unit && ` (${unit})`}, not ${shown}.`,
  );
}
