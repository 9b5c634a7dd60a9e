import type { MachineParameters } from "./machine.ts";

/** How many packets carry a message and its header. An empty message still takes one. */
export function packetCount({ messageHeader, packetPayload }: MachineParameters, bytes: number): number {
  return Math.max(1, Math.ceil((bytes + messageHeader) / packetPayload));
}

/** What a packet of so much data costs, counted in bytes at β. A full one costs its payload, as β includes headers. */
function packetWeight({ packetPayload, packetHeader, packetStep }: MachineParameters, data: number): number {
  const padded = packetPayload - Math.floor((packetPayload - data) / packetStep) * packetStep;
  return packetPayload * ((padded + packetHeader) / (packetPayload + packetHeader));
}

/** The same for all the packets of a message. */
export function packedBytes(machine: MachineParameters, bytes: number): number {
  const full = (packetCount(machine, bytes) - 1) * machine.packetPayload;
  return full + packetWeight(machine, bytes + machine.messageHeader - full);
}

/** Seconds for which a message's packet, counted from 0, occupies a port. The first one bears the start-up α. */
export function packetTime(machine: MachineParameters, bytes: number, packet: number): number {
  const { packetPayload, messageHeader } = machine;
  const data = Math.min(packetPayload, bytes + messageHeader - packet * packetPayload);
  const perByte = bytes > machine.shortLimit ? machine.beta : machine.shortBeta;
  return (packet === 0 ? machine.alpha : 0) + packetWeight(machine, data) * perByte;
}

/** For how much of its time in a port a message or packet holds a link. */
export function linkShare({ switching, linkSpeedup }: MachineParameters): number {
  return switching === "cut-through" ? 1 / linkSpeedup : 1;
}
