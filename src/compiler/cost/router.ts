import { forEachBlock } from "../../collectives/blocks.ts";
import { dual, roundsOf, withoutLead, type Pattern } from "../../collectives/pattern.ts";
import { applicable, candidatesNamed, candidatesOf, type Candidate } from "../../collectives/plan.ts";
import type { Problem } from "../../collectives/problem.ts";
import { OPERATIONS } from "../../collectives/registry.ts";
import { refuse } from "../../ir/diagnostic.ts";
import type { CollectiveCall, CollectiveName, Hop, Router, Routing } from "../../ir/routing.ts";
import { messageTime, transferTime } from "../../machine/message-cost.ts";
import type { Round } from "../../plan/message.ts";
import { Clocks } from "./clocks.ts";
import type { MessageCosts } from "./message-costs.ts";

/** Algorithms that the user asks for, as `--algorithm` names them. */
export type AlgorithmChoices = Readonly<Partial<Record<CollectiveName, string>>>;

/** So many of the best by their formulas are weighed again with routes and ports. */
const FINALISTS = 4;
/** Pipelined trees make a message of every packet, which only long vectors repay. */
const MOST_PACKETS = 32;
/** Pipelines and hybrids are weighed only for data that takes longer to send than this many start-ups. */
const LONG = 2;
/** On fewer ranks an all-to-all is over before buffers fill. */
const FEWEST_LISTED = 64;

/** Picks each collective's algorithm by the cost model. Sizes within a factor of √2 share a choice. */
export function createRouter(costs: MessageCosts, choices: AlgorithmChoices): Router {
  const [chosen, routings] = [new Map<string, Candidate>(), new Map<string, Routing>()];
  const problemOf = ({ members, root, bytes }: CollectiveCall): Problem => {
    const { machine, topology, inPackets } = costs.target;
    const nodeOfRank = Int32Array.from(members, (rank) => costs.nodeOfRank[rank]);
    return {
      ranks: members.length,
      bytes,
      root,
      grid: [members.length],
      distance: 1,
      machine,
      topology,
      nodeOfRank,
      inPackets,
    };
  };
  const routingOf = (call: CollectiveCall, { algorithm, numbers }: Candidate): Routing | undefined => {
    const name = numbers.length > 0 ? `${algorithm.name}:${numbers.join("x")}` : algorithm.name;
    const key = [call.operation, algorithm.uses?.(problemOf(call)) ?? name, call.members.length, call.root].join();
    if (!routings.has(key)) {
      const pattern = algorithm.pattern(problemOf(call), numbers);
      if (pattern.buffers || (call.operation === "allreduce" && pattern.blocks > 1)) return undefined;
      const firm = (choices[call.operation] ?? "auto") !== "auto" || algorithm.forPackets;
      routings.set(key, { ...follow(call.operation.startsWith("reduce") ? dual(pattern) : pattern, call, name), firm });
    }
    return routings.get(key);
  };
  const choose = (call: CollectiveCall): Candidate => {
    const asked = choices[call.operation];
    const problem = problemOf(call);
    const isLong = transferTime(problem.machine, call.bytes) > LONG * messageTime(problem.machine, 0, 1);
    const listed = shortlistFor(call.operation, problem);
    const worthy = applicable(call.operation, problem).filter(({ name, uses, tuning, forPackets }) =>
      listed ? listed.includes(name) : !uses && !forPackets && (isLong || !tuning),
    );
    const candidates = (
      asked && asked !== "auto"
        ? candidatesNamed(call.operation, asked, problem)
        : worthy.flatMap((algorithm) => candidatesOf(algorithm, problem))
    )
      .filter(
        ({ likely, algorithm, numbers }) =>
          likely && (asked || algorithm.tuning?.kind !== "packets" || numbers[0] <= MOST_PACKETS),
      )
      .sort((a, b) => a.modelTime - b.modelTime);
    const finalists: { candidate: Candidate; time: number }[] = [];
    for (const candidate of candidates) {
      const routing = finalists.length < FINALISTS && routingOf(call, candidate);
      if (routing) finalists.push({ candidate, time: timeOf(routing, call, costs) });
    }
    if (finalists.length === 0)
      refuse(
        "option",
        `${asked} cuts its data into pieces, so it cannot run the ${call.operation} of this program; try auto`,
      );
    return finalists.reduce((best, other) => (other.time < best.time * (1 - 1e-9) ? other : best)).candidate;
  };
  return (call) => {
    const { operation, members, bytes } = call;
    const size = Math.round(2 * Math.log2(Math.max(1, bytes)));
    const key = [operation, members.length, members[1] - members[0], size].join();
    // The choice must not depend on which call of its kind comes first.
    const typical = {
      ...call,
      root: 0,
      members: members.map((_, i) => (i * (members[1] - members[0])) % costs.nodeOfRank.length),
      bytes: Math.ceil((1 << (size >> 1)) * (size % 2 ? 1.5 : 1)),
    };
    const isRegular = new Set(typical.members).size === members.length;
    if (!chosen.has(key))
      chosen.set(key, choose(isRegular ? typical : { ...typical, members: members.map((_, i) => i) }));
    return routingOf(call, chosen.get(key)!)!;
  };
}

/** The cost model sees no buffers, so where they matter the operation's own shortlist decides. */
function shortlistFor(operation: CollectiveName, problem: Problem): string[] | undefined {
  const fills = problem.ranks >= FEWEST_LISTED && problem.ranks === problem.topology.nodes;
  return fills ? OPERATIONS[operation].shortlist?.(problem) : undefined;
}

/** Follows the pieces through a pattern. A piece that the receiver already has is left out. */
function follow(pattern: Pattern, { operation, members, root }: CollectiveCall, algorithm: string): Routing {
  const count = members.length;
  const isRooted = operation === "broadcast" || operation === "reduce";
  const slices = isRooted ? pattern.blocks : Math.max(1, pattern.blocks / count);
  const held = members.map(() => new Map<number, number>());
  for (let block = 0; block < pattern.blocks; block++) {
    const [share, slice] = [block % count, Math.floor(block / count)];
    if (isRooted) held[root].set(block, block);
    else if (operation === "allreduce") for (const own of held) own.set(block, block);
    else if (operation !== "alltoall") held[share].set(block, share * slices + slice);
    else {
      members.forEach((_, receiver) => {
        const sender = pattern.sourceOf?.(receiver, share) ?? (receiver - share + count) % count;
        held[sender].set(block, (sender * count + receiver) * slices + slice);
      });
    }
  }
  const repeats = operation === "alltoall" || operation === "allreduce";
  const rounds = roundsOf(withoutLead(pattern)).map(({ combines, routing, step }) => {
    const sends = members.flatMap((_, from) =>
      step(from).sends.map(({ peer, blocks }) => {
        const contents: [number, number][] = [];
        forEachBlock(blocks, (block) => held[from].has(block) && contents.push([block, held[from].get(block)!]));
        return { from, to: peer, contents };
      }),
    );
    const hops = sends.flatMap(({ from, to, contents }): Hop[] => {
      const fresh = contents.filter(([block]) => repeats || !held[to].has(block));
      for (const [block, piece] of fresh) held[to].set(block, piece);
      return fresh.length > 0 ? [{ from, to, pieces: fresh.map(([, piece]) => piece).sort((a, b) => a - b) }] : [];
    });
    return { combines, hops, path: routing };
  });
  return { algorithm, slices, rounds };
}

function timeOf(
  { slices, rounds }: Routing,
  { operation, members, bytes }: CollectiveCall,
  costs: MessageCosts,
): number {
  const backwards = operation.startsWith("reduce");
  const piece = bytes / slices / (operation === "allgather" || operation === "reduce-scatter" ? members.length : 1);
  const clocks = new Clocks(costs);
  const sized = rounds.map(({ combines, hops }): Round => ({
    combines: combines || backwards,
    messages: hops.map(({ from, to, pieces }) => ({
      source: members[backwards ? to : from],
      target: members[backwards ? from : to],
      bytes: pieces.length * piece,
      packed: operation === "alltoall" && pieces.length > 1,
      references: [],
      parts: [],
    })),
  }));
  clocks.exchange(backwards ? sized.reverse() : sized);
  return clocks.time;
}
