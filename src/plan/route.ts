import type { CollectiveCall, CollectiveName, Hop, Router } from "../ir/routing.ts";
import { countOf } from "../ir/section.ts";
import { BYTES } from "../ir/value.ts";
import type { Message, Part, Round } from "./message.ts";

/** Messages that together are one call of a collective. */
export interface Group extends CollectiveCall {
  /** The data of each item of the routing, where there is any. */
  readonly items: ReadonlyMap<number, Message>;
}

interface Multicast {
  readonly message: Message;
  readonly targets: number[];
}

/** Between two ranks, every algorithm is the one message. */
const FEWEST_MEMBERS = 3;
/** An exchange counts as an all-to-all if at least this share of the pairs has a message. */
const LEAST_DENSITY = 0.75;

const BACKWARDS: Partial<Record<CollectiveName, CollectiveName>> = { broadcast: "reduce", allgather: "reduce-scatter" };

/** Finds the collectives among an exchange's messages. `backwards`, it will be run in reverse to combine. */
export function findCollectives(
  messages: readonly Message[],
  backwards = false,
): { groups: Group[]; others: Message[] } {
  const multicasts = groupBy(messages, ({ source, parts }) => `${source}/${parts.map(contentOf).join("/")}`).map(
    (same): Multicast => ({ message: same[0], targets: same.map(({ target }) => target) }),
  );
  const isShared = ({ targets }: Multicast): boolean => targets.length >= FEWEST_MEMBERS - 1;
  const spreading = groupBy(multicasts.filter(isShared), (multicast) => membersOf(multicast).join()).flatMap(spreadsOf);
  const single = multicasts.filter((multicast) => !isShared(multicast)).map(({ message }) => message);
  if (backwards)
    return { groups: spreading.map((group) => ({ ...group, operation: BACKWARDS[group.operation]! })), others: single };
  const components = componentsOf(single).map((component) => ({ component, group: alltoallOf(component) }));
  return {
    groups: [...spreading, ...components.flatMap(({ group }) => group ?? [])],
    others: components.flatMap(({ component, group }) => (group ? [] : component)),
  };
}

/** The rounds that deliver the same data by the router's algorithms. */
export function route(messages: readonly Message[], router: Router, backwards = false): Round[] {
  const { groups, others } = findCollectives(messages, backwards);
  const rounds: Message[][] = [groups.length > 0 ? others : [...messages]];
  for (const group of groups) {
    const { slices, rounds: steps } = router(group);
    steps.forEach(({ hops, path }, round) => {
      for (const hop of hops) {
        const message = messageOf(hop, slices, group);
        if (message) (rounds[round] ??= []).push(path ? { ...message, path } : message);
      }
    });
  }
  return rounds.filter((round) => round.length > 0).map((round) => ({ messages: round, combines: false }));
}

function groupBy<T>(things: readonly T[], keyOf: (thing: T) => unknown): T[][] {
  const groups = new Map<unknown, T[]>();
  for (const thing of things) {
    const key = keyOf(thing);
    if (!groups.get(key)?.push(thing)) groups.set(key, [thing]);
  }
  return [...groups.values()];
}

function contentOf({ elements }: Part): string {
  return typeof elements === "number"
    ? `${elements}`
    : elements.map((box) => box.map(({ first, count, step }) => `${first},${count},${step}`).join()).join(";");
}

const membersOf = ({ message, targets }: Multicast): number[] => [message.source, ...targets].sort((a, b) => a - b);

/** Multicasts among the same ranks: an allgather if most of them have something to say, else broadcasts. */
function spreadsOf(multicasts: readonly Multicast[]): Group[] {
  const members = membersOf(multicasts[0]);
  const place = new Map(members.map((rank, member) => [rank, member]));
  const items = new Map(multicasts.map(({ message }) => [place.get(message.source)!, message]));
  if (items.size * 2 > members.length) {
    return [
      {
        operation: "allgather",
        members,
        root: 0,
        bytes: multicasts.reduce((bytes, { message }) => bytes + message.bytes, 0),
        items,
      },
    ];
  }
  return [...items].map(([root, message]) => ({
    operation: "broadcast",
    members,
    root,
    bytes: message.bytes,
    items: new Map([[0, message]]),
  }));
}

function componentsOf(messages: readonly Message[]): Message[][] {
  const parents = new Map<number, number>();
  const rootOf = (rank: number): number => {
    let root = rank;
    while (parents.has(root)) root = parents.get(root)!;
    if (root !== rank) parents.set(rank, root);
    return root;
  };
  for (const { source, target } of messages) {
    const [a, b] = [rootOf(source), rootOf(target)];
    if (a !== b) parents.set(b, a);
  }
  return groupBy(messages, ({ source }) => rootOf(source));
}

function alltoallOf(messages: readonly Message[]): Group | undefined {
  const members = [...new Set(messages.flatMap(({ source, target }) => [source, target]))].sort((a, b) => a - b);
  const count = members.length;
  if (count < FEWEST_MEMBERS || messages.length < LEAST_DENSITY * count * (count - 1)) return undefined;
  const place = new Map(members.map((rank, member) => [rank, member]));
  const items = new Map(
    messages.map((message) => [place.get(message.source)! * count + place.get(message.target)!, message]),
  );
  return {
    operation: "alltoall",
    members,
    root: 0,
    bytes: messages.reduce((most, { bytes }) => Math.max(most, bytes), 0),
    items,
  };
}

const sizeOfPart = ({ elements }: Part): number => (typeof elements === "number" ? 1 : countOf(elements));

function messageOf(
  { from, to, pieces }: Hop,
  slices: number,
  { members, items, operation }: Group,
): Message | undefined {
  const parts: Part[] = [];
  const references = new Set<number>();
  let [bytes, packed] = [0, false];
  for (let start = 0, end = 1; start < pieces.length; start = end++) {
    while (pieces[end] === pieces[end - 1] + 1 && pieces[end] % slices > 0) end++;
    const item = items.get(Math.floor(pieces[start] / slices));
    if (!item) continue;
    for (const part of item.parts) {
      const size = sizeOfPart(part);
      const [first, last] = [0, end - start].map((offset) =>
        Math.ceil((size * ((pieces[start] % slices) + offset)) / slices),
      );
      if (last > first) parts.push(last - first === size ? part : { ...part, slice: [first, last] });
      bytes += (last - first) * BYTES[part.array.type];
    }
    for (const reference of item.references) references.add(reference);
    packed ||= item.packed || (operation === "alltoall" && pieces.length > 1);
  }
  return parts.length > 0
    ? { source: members[from], target: members[to], bytes, packed, references: [...references], parts }
    : undefined;
}
