import { ownersOf, withOneOwner } from "../ir/layout.ts";
import type { ArrayCombine, Combine, Fetch, Need, Spmd } from "../ir/spmd.ts";
import { allreduceRounds } from "./allreduce.ts";
import { countMessages, type Message, type Round } from "./message.ts";
import { Planner } from "./planner.ts";
import { route } from "./route.ts";
import { SectionMessages } from "./sections.ts";
import type { Teams } from "./teams.ts";

/** The messages of an exchange, given the values of the scalars on which they depend. */
export type RoundPlans = Pick<Planner<Round[]>, "parameters" | "planFor">;

export function roundsOfFetch(messages: readonly Message[], { collective }: Fetch, { router }: Spmd): Round[] {
  if (messages.length === 0) return [];
  return collective && router && messages.length > 1 ? route(messages, router) : [{ messages, combines: false }];
}

export function fetchPlanner(fetch: Fetch, spmd: Spmd, teams: Teams): RoundPlans {
  const sections = new SectionMessages(fetch.parts, spmd, teams);
  return new Planner(
    sections.shapes,
    (scalars) => roundsOfFetch(sections.messagesFor(scalars), fetch, spmd),
    countMessages,
  );
}

export function combinePlanner(combine: Combine, spmd: Spmd, teams: Teams): RoundPlans {
  if (combine.kind === "array") return arrayPlanner(combine, spmd, teams);
  const rounds = allreduceRounds(combine, spmd);
  return { parameters: [], planFor: () => rounds };
}

/**
 * Partial results travel as a fetch of the same elements would, backwards. They meet at each element's first owner,
 * which hands the total on to any replicas.
 */
function arrayPlanner({ variable, needs }: ArrayCombine, spmd: Spmd, teams: Teams): RoundPlans {
  const layout = spmd.layouts.get(variable)!;
  const single = { ...spmd, layouts: new Map([[variable, withOneOwner(layout, spmd.ranks)]]) };
  const toReplicas = needs.map((need): Need => ({ ...need, readers: [ownersOf(need.element, layout)] }));
  const [inward, outward] = [needs, toReplicas].map((list) => new SectionMessages([list], single, teams));
  const isReplicated = single.layouts.get(variable) !== layout;
  const routed = (messages: Message[], backwards: boolean): Round[] =>
    spmd.router ? route(messages, spmd.router, backwards) : [{ messages, combines: false }];
  return new Planner(
    [...inward.shapes, ...outward.shapes],
    (scalars) => [
      ...routed(inward.messagesFor(scalars), true)
        .reverse()
        .map(({ messages }) => ({
          messages: messages.map((message) => ({ ...message, source: message.target, target: message.source })),
          combines: true,
        })),
      ...(isReplicated ? routed(outward.messagesFor(scalars), false) : []),
    ],
    countMessages,
  );
}
