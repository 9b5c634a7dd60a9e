/** A run that cannot finish: it needs more memory than the limit, or its ranks wait for each other for ever. */
export class SimulationError extends Error {
  readonly code: "limit" | "deadlock";

  constructor(code: "limit" | "deadlock", message: string) {
    super(message);
    this.code = code;
  }
}

export function refuseMemory(what: string, limit: number): never {
  throw new SimulationError(
    "limit",
    `The simulation needs more than ${limit / (1 << 20)} MiB for ${what}. Use a smaller size, or fewer and larger messages.`,
  );
}

const MOST_LISTED = 8;

/** `awaited` holds the rank that each rank waits for, or -1. */
export function refuseDeadlock(awaited: Int32Array): never {
  const stuck = [...awaited.keys()].filter((rank) => awaited[rank] >= 0);
  const waits = stuck.slice(0, MOST_LISTED).map((rank) => {
    const finished = awaited[awaited[rank]] < 0 ? " (which has finished)" : "";
    return `rank ${rank} waits for rank ${awaited[rank]}${finished}`;
  });
  const more = stuck.length > MOST_LISTED ? `, and ${stuck.length - MOST_LISTED} more wait` : "";
  throw new SimulationError("deadlock", `Deadlock: ${waits.join(", ")}${more}.`);
}
