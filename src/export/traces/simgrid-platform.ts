import { refuse } from "../../ir/diagnostic.ts";
import { createTopology } from "../../machine/create-topology.ts";
import type { MachineParameters } from "../../machine/machine.ts";
import { transferTime } from "../../machine/message-cost.ts";
import type { TopologyShape } from "../../machine/topology.ts";
import type { Setting } from "../../simulator/setting.ts";
import { CLUSTER, isHalfWay, routesOf, torusLinkName, wiringOf, type Route } from "./simgrid-wiring.ts";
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
/** The most ranks for each form. Floyd routing takes cubic time to set up, and a table of routes quadratic memory. */
const MOST_RANKS = { ported: 512, listed: 8192 };
const LARGEST_INTEGER = 2 ** 31 - 1;

/** Ranks on the nodes of a cluster; on hosts that reach those through ports; or on hosts with every route listed. */
export type Form = "bare" | "ported" | "listed";

const rateOf = (seconds: number): number => 1 / Math.max(seconds, INSTANT);
const hostOf = (rank: number): string => `host${rank}`;

function via(...links: string[]): string {
  return links.map((link) => `<link_ctn id="${link}"/>`).join("");
}

/** Unless a form is asked for, it has the first that matches the machine and can hold the ranks. */
export function platformOf(steps: Steps, setting: PlacedSetting, asked?: Form): Platform {
  const { machine, topology: shape, network, nodeOfRank } = setting;
  if (steps.sizes.some((bytes) => bytes + ENVELOPE > LARGEST_INTEGER)) {
    refuse("limit", "SimGrid's options cannot describe a message of 2 GiB or more. Make the run smaller.");
  }
  const topology = createTopology(shape);
  const { attributes, nodes, place } = wiringOf(shape);
  const ideal = network === "ideal";
  const linkSpeedup = ideal ? NEVER_BUSY : machine.switching === "cut-through" ? machine.linkSpeedup : 1;
  // A fat-tree's node has one link, which serves as its port unless links are faster than ports.
  const isTree = shape.kind === "fat-tree";
  const onePort = machine.ports === "one" || isTree;
  const halfWay = (): Generator<Route> => routesOf(steps, topology, nodeOfRank, (...ends) => isHalfWay(shape, ...ends));
  const bareMatches = linkSpeedup === 1 && (isTree || !onePort) && halfWay().next().done;
  const fitting = (["ported", "listed"] as const).find((name) => steps.ranks <= MOST_RANKS[name]);
  const form = asked ?? (bareMatches ? "bare" : (fitting ?? "bare"));

  const places = Array.from(nodeOfRank, (node) => `node${place(node)}`);
  const hosts = form === "bare" ? places : places.map((_, rank) => hostOf(rank));
  const speed = `speed="${rateOf(machine.flop)}f"`;
  const linkRate = rateOf(machine.beta) * (form === "bare" ? 1 : linkSpeedup);
  // With all ports the links are the limit, unless they are faster than a message can go.
  const portRate = rateOf(machine.beta) * (onePort || linkSpeedup > 1 ? 1 : NEVER_BUSY);
  const port = `bandwidth="${portRate}Bps" latency="0s" sharing_policy="${onePort ? "SHARED" : "FATPIPE"}"`;
  const portsOf = (host: string): string => `<link id="${host}-out" ${port}/><link id="${host}-in" ${port}/>`;
  const wayOf = ({ source, target, links }: Route, nameOf: (link: number) => string): string =>
    via(`${hosts[source]}-out`, ...links.map(nameOf), `${hosts[target]}-in`);

  function* bare(): Generator<string> {
    yield `<cluster id="${CLUSTER}" prefix="node" suffix="" radical="0-${nodes - 1}" ${attributes}`;
    yield `  ${speed} bw="${linkRate}Bps" lat="${machine.hop}s" sharing_policy="SPLITDUPLEX"/>`;
  }

  function* ported(): Generator<string> {
    const start = (rank: number): string => `src="${hosts[rank]}-zone" gw_src="${hosts[rank]}"`;
    const end = (rank: number): string => `dst="${hosts[rank]}-zone" gw_dst="${hosts[rank]}"`;
    yield '<zone id="machine" routing="Floyd">';
    yield* bare();
    yield "<!-- Each rank's host reaches its node through a port each way. -->";
    yield* hosts.map((host) => `<zone id="${host}-zone" routing="Full"><host id="${host}" ${speed}/></zone>`);
    yield* hosts.map(portsOf);
    for (const [rank, node] of places.entries()) {
      const [out, into] = ["out", "in"].map((way) => `symmetrical="NO">${via(`${hosts[rank]}-${way}`)}`);
      yield `<zoneRoute ${start(rank)} dst="${CLUSTER}" gw_dst="${node}" ${out}</zoneRoute>`;
      yield `<zoneRoute src="${CLUSTER}" gw_src="${node}" ${end(rank)} ${into}</zoneRoute>`;
    }
    for (const route of halfWay()) {
      const way = wayOf(route, (link) => torusLinkName(topology, link));
      yield `<bypassZoneRoute ${start(route.source)} ${end(route.target)}>${way}</bypassZoneRoute>`;
    }
    yield "</zone>";
  }

  function* listed(): Generator<string> {
    yield '<zone id="machine" routing="Full">';
    yield* hosts.map((host) => `<host id="${host}" ${speed}/>`);
    yield* hosts.map(portsOf);
    for (const link of topology.linkSource.keys()) {
      yield `<link id="link${link}" bandwidth="${linkRate}Bps" latency="${machine.hop}s"/>`;
    }
    for (const route of routesOf(steps, topology, nodeOfRank)) {
      const way = wayOf(route, (link) => `link${link}`);
      yield `<route src="${hosts[route.source]}" dst="${hosts[route.target]}" symmetrical="NO">${way}</route>`;
    }
    yield "</zone>";
  }

  const notes = [
    form === "bare" &&
      !bareMatches &&
      "For so many ranks the platform is a bare cluster: no ports, links of a port's speed, and SimGrid's way half round a torus.",
    !onePort &&
      linkSpeedup > 1 &&
      "SimGrid has no port for each link, so a node's messages are limited singly, and only roughly.",
    network === "packets" &&
      "SimGrid has no packets or buffers: messages share links as steady flows, on fixed routes.",
    machine.switching === "store-and-forward" &&
      "SimGrid has no store-and-forward switching: a message pays its transfer once, however far it goes.",
  ].filter((note) => note !== false);
  return { lines: documentOf(optionsOf(machine, steps.sizes), { bare, ported, listed }[form]()), hosts, notes };
}

function* documentOf(options: Record<string, string | number>, network: Iterable<string>): Generator<string> {
  yield '<?xml version="1.0"?>';
  yield '<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">';
  yield '<platform version="4.1">';
  yield "<config>";
  for (const [name, value] of Object.entries(options)) yield `  <prop id="${name}" value="${value}"/>`;
  yield "</config>";
  yield* network;
  yield "</platform>";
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
