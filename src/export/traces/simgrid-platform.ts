import type { MachineParameters } from "../../machine/machine.ts";
import { transferTime } from "../../machine/message-cost.ts";
import type { TopologyShape } from "../../machine/topology.ts";
import type { Setting } from "../../simulator/setting.ts";
import { CLUSTER, halfWayRoutes, wiringOf, type Route } from "./simgrid-wiring.ts";
import type { Steps } from "./steps.ts";

export interface PlacedSetting extends Setting {
  readonly topology: TopologyShape;
  readonly nodeOfRank: Int32Array;
}

export interface Platform {
  readonly lines: Iterable<string>;
  /** By rank. */
  readonly hosts: readonly string[];
  /** Where it is unlike the machine. */
  readonly notes: readonly string[];
}

/** Stands in for a cost of zero, whose rate would be infinite. In seconds. */
const INSTANT = 1e-18;
/** The speed-up of a link that is to hold nothing up. SimGrid shares every link of a cluster. */
const NEVER_BUSY = 1e6;
/** Bytes that SimGrid adds to every message. */
const ENVELOPE = 16;
/** Hosts outside the cluster need Floyd routing, whose set-up is cubic in their number. */
const MOST_OUTER_HOSTS = 512;
const LARGEST_INTEGER = 2 ** 31 - 1;

const rateOf = (seconds: number): number => 1 / Math.max(seconds, INSTANT);
const speedOf = ({ flop }: MachineParameters): string => `speed="${rateOf(flop)}f"`;
const hostOf = (rank: number): string => `host${rank}`;

/** Ranks run on the nodes of a cluster where that is enough, and otherwise on hosts that reach them through ports. */
export function platformOf(steps: Steps, { machine, topology, network, nodeOfRank }: PlacedSetting): Platform {
  const { attributes, nodes, place } = wiringOf(topology);
  const ideal = network === "ideal";
  const linkSpeedup = ideal ? NEVER_BUSY : machine.switching === "cut-through" ? machine.linkSpeedup : 1;
  // A fat-tree's node has one link, which serves as its port unless links are faster than ports.
  const isTree = topology.kind === "fat-tree";
  const onePort = machine.ports === "one" || isTree;
  const routes = (): Generator<Route> => halfWayRoutes(steps, topology, nodeOfRank);
  const wanted = linkSpeedup > 1 || (onePort && !isTree) || !routes().next().done;
  const outer = wanted && steps.ranks <= MOST_OUTER_HOSTS;
  const places = Array.from(nodeOfRank, (node) => `node${place(node)}`);

  function* lines(): Generator<string> {
    yield '<?xml version="1.0"?>';
    yield '<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">';
    yield '<platform version="4.1">';
    yield "<config>";
    for (const [name, value] of Object.entries(optionsOf(machine, steps.sizes))) {
      yield `  <prop id="${name}" value="${value}"/>`;
    }
    yield "</config>";
    if (outer) yield '<zone id="machine" routing="Floyd">';
    yield `<cluster id="${CLUSTER}" prefix="node" suffix="" radical="0-${nodes - 1}" ${attributes} ${speedOf(machine)}`;
    yield `  bw="${rateOf(machine.beta) * (outer ? linkSpeedup : 1)}Bps" lat="${machine.hop}s" sharing_policy="SPLITDUPLEX"/>`;
    if (outer) {
      // With all ports the links are the limit, unless they are faster than a message can go.
      const portRate = rateOf(machine.beta) * (onePort || linkSpeedup > 1 ? 1 : NEVER_BUSY);
      const port = `bandwidth="${portRate}Bps" latency="0s" sharing_policy="${onePort ? "SHARED" : "FATPIPE"}"`;
      yield* hostLines(machine, places, port, ideal ? [] : routes());
      yield "</zone>";
    }
    yield "</platform>";
  }

  const notes = [
    wanted &&
      !outer &&
      `Above ${MOST_OUTER_HOSTS} ranks the platform is a bare cluster: no ports, shared links of a port's speed, and SimGrid's way half round a torus.`,
    outer &&
      !onePort &&
      linkSpeedup > 1 &&
      "SimGrid has no port for each link, so a node's messages are limited singly, and only roughly.",
    network === "packets" &&
      "SimGrid has no packets or buffers: messages share links as steady flows, on fixed routes.",
    machine.switching === "store-and-forward" &&
      "SimGrid has no store-and-forward switching: a message pays its transfer once, however far it goes.",
  ].filter((note) => note !== false);
  return { lines: lines(), hosts: outer ? places.map((_, rank) => hostOf(rank)) : places, notes };
}

/** `places` are the ranks' nodes, and `port` the attributes of a port's link. */
function* hostLines(
  machine: MachineParameters,
  places: readonly string[],
  port: string,
  routes: Iterable<Route>,
): Generator<string> {
  const hosts = places.map((_, rank) => hostOf(rank));
  const start = (host: string): string => `src="${host}-zone" gw_src="${host}"`;
  const end = (host: string): string => `dst="${host}-zone" gw_dst="${host}"`;
  const via = (...links: string[]): string => links.map((link) => `<link_ctn id="${link}"/>`).join("");
  yield "<!-- Each rank's host reaches its node through a port each way. -->";
  for (const host of hosts)
    yield `<zone id="${host}-zone" routing="Full"><host id="${host}" ${speedOf(machine)}/></zone>`;
  for (const host of hosts) yield `<link id="${host}-out" ${port}/><link id="${host}-in" ${port}/>`;
  for (const [rank, host] of hosts.entries()) {
    const node = places[rank];
    yield `<zoneRoute ${start(host)} dst="${CLUSTER}" gw_dst="${node}" symmetrical="NO">${via(`${host}-out`)}</zoneRoute>`;
    yield `<zoneRoute src="${CLUSTER}" gw_src="${node}" ${end(host)} symmetrical="NO">${via(`${host}-in`)}</zoneRoute>`;
  }
  for (const { source, target, links } of routes) {
    const [from, to] = [hosts[source], hosts[target]];
    yield `<bypassZoneRoute ${start(from)} ${end(to)}>${via(`${from}-out`, ...links, `${to}-in`)}</bypassZoneRoute>`;
  }
}

/** SimGrid's defaults describe TCP on Ethernet. A value "N:…" holds for messages of more than N bytes. */
function optionsOf(machine: MachineParameters, sizes: readonly number[]): Record<string, string | number> {
  const { sendOverhead, receiveOverhead, handshake } = machine;
  const shortLimit = Math.min(Math.floor(machine.shortLimit), LARGEST_INTEGER);
  // The share of the bandwidth at which each size takes its transfer time, start-up and protocol included.
  const shares = sizes.map((bytes) => {
    const onWire = Math.trunc(bytes) + ENVELOPE;
    return `${onWire - 1}:${(onWire * rateOf(transferTime(machine, bytes))) / rateOf(machine.beta)}`;
  });
  return {
    // An empty message takes the first entry, whatever its N.
    "smpi/os": `0:${sendOverhead}:0;${Math.max(shortLimit, 1)}:${sendOverhead + handshake}:0`,
    "smpi/or": `0:${receiveOverhead}:0`,
    "smpi/bw-factor": shares.join(";") || "0:1",
    "smpi/lat-factor": "0:1",
    // No send waits for its receiver.
    "smpi/async-small-thresh": LARGEST_INTEGER,
    "smpi/send-is-detached-thresh": LARGEST_INTEGER,
    // No acknowledgements, and no window that would limit a message's rate.
    "network/crosstraffic": 0,
    "network/TCP-gamma": 1e30,
    // A route that is spelled out starts and ends with its hosts' loopbacks.
    "network/loopback-bw": rateOf(0),
    "network/loopback-lat": 0,
  };
}
