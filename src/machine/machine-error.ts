/** A machine, parameter or topology that the user gave is at fault. The message says how to put it right. */
export class MachineError extends Error {}
