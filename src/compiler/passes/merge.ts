import type { Statement } from "../../ir/program.ts";
import { isElementwise, needsOf, type Fetch } from "../../ir/spmd.ts";
import { obstacleIn, type Obstacle } from "./motion.ts";
import type { Context } from "./pass.ts";

export interface Group {
  /** The first one's place serves for all. */
  readonly fetches: Fetch[];
  /** What kept the first one out of the nearest group that it is otherwise fit for. */
  readonly kept?: { readonly from: Fetch; readonly obstacle: Obstacle };
}

/**
 * Groups the fetches that are `alike` and can happen together: those at one point, and single elements that can move
 * up to an earlier statement's fetch.
 */
export function groupFetches(
  fetches: readonly Fetch[],
  alike: (a: Fetch, b: Fetch) => boolean,
  context: Context,
): Group[] {
  const groups: Group[] = [];
  const groupsAt = new Map<Statement, Group[]>();
  const order = new Map(context.outline.statements.map((statement, i) => [statement, i]));
  for (const fetch of fetches.toSorted((a, b) => order.get(a.receive.before)! - order.get(b.receive.before)!)) {
    const { before, stage } = fetch.receive;
    const fits = ({ fetches: [first] }: Group): boolean =>
      first.receive.stage === stage &&
      first.measured === fetch.measured &&
      isElementwise(first) === isElementwise(fetch) &&
      alike(first, fetch);
    const earlier = isElementwise(fetch) ? straightLineBefore(before, context) : [];
    const places = [...earlier, before];
    const at = places.findLastIndex((place) => groupsAt.get(place)?.some(fits));
    const nearest = groupsAt.get(places[at])?.find(fits);
    const passed = nearest ? earlier.slice(at) : [];
    const obstacle =
      passed.length > 0
        ? needsOf(fetch)
            .map((need) => obstacleIn(need, passed, before, context))
            .find(Boolean)
        : undefined;
    if (nearest && !obstacle) {
      nearest.fetches.push(fetch);
      continue;
    }
    const group = { fetches: [fetch], kept: nearest && obstacle && { from: nearest.fetches[0], obstacle } };
    groups.push(group);
    groupsAt.set(before, [...(groupsAt.get(before) ?? []), group]);
  }
  return groups;
}

/** The statements just before this one that neither loop nor jump. */
function straightLineBefore(statement: Statement, { outline }: Context): Statement[] {
  const earlier = outline.before(statement);
  const isPlain = (part: Statement): boolean =>
    part.kind === "assign" ||
    part.kind === "call" ||
    (part.kind === "if" && [...part.body, ...part.otherwise].every(isPlain));
  return earlier.slice(earlier.findLastIndex((part) => !isPlain(part)) + 1);
}

/** Says what each group merged, with `gain` as the end of the sentence, and what kept it from the group before. */
export function explainGroups(groups: readonly Group[], gain: string, { printer, remark }: Context): void {
  const namesOf = (fetches: readonly Fetch[]): string =>
    new Intl.ListFormat("en").format(fetches.flatMap(needsOf).map(({ element }) => printer.expression(element)));
  for (const { fetches, kept } of groups.filter((group) => group.fetches[0].measured)) {
    const [span, ...related] = fetches.flatMap(needsOf).map(({ element }) => element.span);
    if (fetches.length > 1) remark({ applied: true, span, message: `${namesOf(fetches)} ${gain}`, related });
    if (kept) {
      const message = `${namesOf([fetches[0]])} cannot travel with ${namesOf([kept.from])}: ${kept.obstacle.reason}.`;
      remark({ applied: false, span, message, related: kept.obstacle.related });
    }
  }
}
