/** What a machine charges. `PARAMETERS` gives each one's meaning and unit. */
export interface MachineParameters {
  readonly sendOverhead: number;
  readonly receiveOverhead: number;
  readonly alpha: number;
  readonly beta: number;
  readonly shortLimit: number;
  readonly shortBeta: number;
  readonly handshake: number;
  readonly hop: number;
  readonly linkSpeedup: number;
  readonly copy: number;
  readonly gamma: number;
  readonly flop: number;
  readonly ports: "one" | "all";
  readonly switching: "store-and-forward" | "circuit" | "cut-through";
  readonly packetPayload: number;
  readonly packetHeader: number;
  readonly packetStep: number;
  readonly messageHeader: number;
  readonly packetOverhead: number;
  readonly bufferPackets: number;
  readonly adaptiveChannels: number;
  readonly injectionQueues: number;
  readonly routing: "deterministic" | "adaptive";
}

export type ParameterName = keyof MachineParameters;

/** How sure a figure is: read in a public source, worked out from others, remembered but not confirmed, or chosen. */
export type Mark = "published" | "derived" | "recalled" | "assumed";

export interface Source {
  readonly mark: Mark;
  readonly note: string;
}

/** Plain data, so it can be sent between threads. */
export interface Machine extends MachineParameters {
  readonly name: string;
  /** Its own network, written as for `--topology`. */
  readonly topology: string;
  readonly sources: Readonly<Record<ParameterName | "topology", Source>>;
}
