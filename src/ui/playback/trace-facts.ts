import { createTopology } from "../../machine/create-topology.ts";
import { postOf } from "../../simulator/queries/mailboxes.ts";
import { linkLoads } from "../../simulator/queries/traffic.ts";
import type { Trace } from "../../simulator/trace.ts";

/** Works something out once for each object, and only when it is first asked for. */
export function once<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => (known.has(key) ? known : known.set(key, compute(key))).get(key)!;
}

export const postIn = once(postOf);

export const loadsIn = once(({ messages }: Trace) => linkLoads(messages));

export const topologyIn = once((trace: Trace) => createTopology(trace.topology));

/** Its ends go by the ranks that run there, as in the picture. */
export function describeLink(trace: Trace, link: number): string {
  const { nodes, linkSource, linkTarget } = topologyIn(trace);
  const nameOf = (vertex: number): string => {
    const rank = trace.nodeOfRank.indexOf(vertex);
    return rank >= 0 ? `rank ${rank}` : vertex < nodes ? `node ${vertex}` : `switch ${vertex - nodes}`;
  };
  return `${nameOf(linkSource[link])} → ${nameOf(linkTarget[link])}`;
}
