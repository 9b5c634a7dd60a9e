import type { NetworkName } from "../setting.ts";
import { BufferedNetwork } from "./buffered.ts";
import { CircuitNetwork } from "./circuit.ts";
import { IdealNetwork } from "./ideal.ts";
import type { Network, NetworkHost } from "./network.ts";
import { PacketNetwork } from "./packets/packet-network.ts";

export function createNetwork(name: NetworkName, host: NetworkHost): Network {
  switch (name) {
    case "ideal":
      return new IdealNetwork(host);
    case "links":
      return host.machine.switching === "circuit" ? new CircuitNetwork(host) : new BufferedNetwork(host);
    case "packets":
      return new PacketNetwork(host);
  }
}
