import type { MachineParameters } from "./machine.ts";

/** Seconds that a message adds to its sender's overhead because it is long. */
export function handshakeTime(machine: MachineParameters, bytes: number): number {
  return bytes > machine.shortLimit ? machine.handshake : 0;
}

/** Seconds for which a message occupies a port. */
export function transferTime(machine: MachineParameters, bytes: number): number {
  return machine.alpha + bytes * (bytes > machine.shortLimit ? machine.beta : machine.shortBeta);
}

/** Seconds from a message's entering one link to its being ready for the next. */
export function hopTime(machine: MachineParameters, transfer: number): number {
  return machine.switching === "store-and-forward" ? machine.hop + transfer : machine.hop;
}

/** Seconds from the start of a send to the end of its receive, for a message that never waits. */
export function messageTime(machine: MachineParameters, bytes: number, hops: number): number {
  const transfers = machine.switching === "store-and-forward" ? hops : 1;
  const overheads = machine.sendOverhead + handshakeTime(machine, bytes) + machine.receiveOverhead;
  return overheads + hops * machine.hop + transfers * transferTime(machine, bytes);
}
