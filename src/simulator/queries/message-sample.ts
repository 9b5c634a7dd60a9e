import { bisectLeft, bisectRight, group, range, sum } from "d3-array";
import type { Messages } from "../trace.ts";

const BLOCK = 32;
const MOST_GROUPS = 24;
/** The most messages that one sample looks at, whatever the size of the trace. */
const MOST_CANDIDATES = 30_000;

type End = "arrived" | "received";

/** The messages of one origin, or of a run of them where there are very many. */
interface Group {
  readonly origins?: readonly number[];
  /** In order of `sent`. */
  readonly members: Uint32Array;
  /** For each block of members, the latest time of any member up to there. */
  readonly latest: Readonly<Record<End, Float64Array>>;
}

export interface SampleRequest {
  readonly from: number;
  readonly to: number;
  /** A message lasts from `sent` until this. */
  readonly end: End;
  /** The room that a message takes up, or 0 to leave it out. */
  readonly cost: (message: number) => number;
  readonly budget: number;
  readonly includes?: (origin: number) => boolean;
  /** Only these messages, in order of `sent`. */
  readonly among?: Uint32Array;
}

export interface Sample {
  readonly messages: readonly number[];
  /** Whether some were left out for want of room. */
  readonly thinned: boolean;
}

const knownGroups = new WeakMap<Messages | Uint32Array, readonly Group[]>();

/**
 * The messages under way in a stretch of time, or as many as the budget allows, spread evenly. Each origin has its own
 * share, so rare messages are not lost among common ones, and what a rare origin doesn't need goes to the rest.
 */
export function sampleMessages(messages: Messages, request: SampleRequest): Sample {
  const { includes = () => true, among } = request;
  const key = among ?? messages;
  if (!knownGroups.has(key)) knownGroups.set(key, among ? [groupOf(among, messages)] : groupByOrigin(messages));
  const stretches = knownGroups
    .get(key)!
    .filter(({ origins }) => origins?.some(includes) ?? true)
    .map(({ members, latest }) => ({
      members,
      first: bisectLeft(latest[request.end], request.from) * BLOCK,
      last: bisectRight(members, bisectRight(messages.sent, request.to) - 1) - 1,
    }))
    .filter(({ first, last }) => first <= last)
    .sort((a, b) => a.last - a.first - (b.last - b.first));

  const ends = messages[request.end];
  const sample: number[] = [];
  let [budget, thinned] = [request.budget, false];
  stretches.forEach(({ members, first, last }, done) => {
    const share = budget / (stretches.length - done);
    let kept = { chosen: [] as number[], cost: 0 };
    // Each level takes one member from every run of 2^level, and so twice as many as the level before.
    for (let level = 32 - Math.clz32(last - first); level >= 0; level--) {
      const next = { chosen: [] as number[], cost: 0 };
      const affordable = (last - first) >> level <= MOST_CANDIDATES / stretches.length;
      for (let run = first >> level; affordable && run <= last >> level && next.cost <= share; run++) {
        const index = representative(run, level, members[0]);
        const message = members[index];
        const wanted = index <= last && ends[message] >= request.from && includes(messages.origin[message]);
        const cost = wanted ? request.cost(message) : 0;
        if (cost > 0) next.chosen.push(message);
        next.cost += cost;
      }
      if (!affordable || next.cost > share) {
        thinned = true;
        break;
      }
      kept = next;
    }
    budget -= kept.cost;
    for (const message of kept.chosen) sample.push(message);
  });
  return { messages: sample, thinned };
}

/**
 * One index of a run, chosen by hashing, since a fixed stride would fall in step with the ranks. A run's choice is also
 * the choice of one of its halves, so panning and zooming add and remove marks without reshuffling them.
 */
function representative(run: number, level: number, seed: number): number {
  let index = run;
  for (let at = level; at > 0; at--) {
    const hash = Math.imul(index + Math.imul(at + 32 * seed, 0x632be5ab), 0x9e3779b1);
    index = 2 * index + (Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> 31);
  }
  return index;
}

function groupByOrigin(messages: Messages): Group[] {
  const { count, origin } = messages;
  // Origins start at -1, so their slots are one higher.
  let slots = 0;
  for (let message = 0; message < count; message++) if (origin[message] + 2 > slots) slots = origin[message] + 2;
  const sizes = new Uint32Array(slots);
  for (let message = 0; message < count; message++) sizes[origin[message] + 1]++;

  const used = range(slots).filter((slot) => sizes[slot] > 0);
  const runs = [...group(used, (_, index) => Math.floor((index * MOST_GROUPS) / used.length)).values()];
  const runOfSlot = new Uint8Array(slots);
  runs.forEach((run, index) => run.forEach((slot) => (runOfSlot[slot] = index)));
  const lists = runs.map((run) => new Uint32Array(sum(run, (slot) => sizes[slot])));
  const filled = new Uint32Array(runs.length);
  for (let message = 0; message < count; message++) {
    const run = runOfSlot[origin[message] + 1];
    lists[run][filled[run]++] = message;
  }
  return lists.map((members, run) => ({ ...groupOf(members, messages), origins: runs[run].map((slot) => slot - 1) }));
}

function groupOf(members: Uint32Array, { arrived, received }: Messages): Group {
  return { members, latest: { arrived: runningLatest(members, arrived), received: runningLatest(members, received) } };
}

function runningLatest(members: Uint32Array, times: Float64Array): Float64Array {
  const blocks = new Float64Array(Math.ceil(members.length / BLOCK));
  let latest = 0;
  for (let index = 0; index < members.length; index++) {
    if (times[members[index]] > latest) latest = times[members[index]];
    blocks[(index / BLOCK) | 0] = latest;
  }
  return blocks;
}
