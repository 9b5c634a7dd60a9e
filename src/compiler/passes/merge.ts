import type { Statement } from "../../ir/program.ts";
import { isElementwise, needsOf, type Fetch, type Spmd } from "../../ir/spmd.ts";
import { obstacleIn, type Obstacle } from "../analysis/motion.ts";
import type { Context } from "./pass.ts";
import { referencesInWords } from "./wording.ts";

/** A way of making one fetch of several. */
export interface Merger {
  readonly change: string;
  /** What the merged references do, as the end of a sentence. */
  readonly gain: string;
  readonly alike: (a: Fetch, b: Fetch) => boolean;
  /** Whether a fetch of sections should move up to join an earlier loop nest's. */
  readonly acrossNests?: (earlier: Fetch, later: Fetch, stretch: readonly Statement[]) => boolean;
  readonly parts: (fetches: readonly Fetch[]) => Fetch["parts"];
}

interface Group {
  /** The first one's place serves for all. */
  readonly fetches: Fetch[];
  /** What kept the first one out of the nearest group that it is otherwise fit for. */
  readonly kept?: { readonly from: Fetch; readonly obstacle: Obstacle };
}

/** Merges the fetches that are alike and can happen together: those at one point, and those that can move up to one. */
export function merge(spmd: Spmd, merger: Merger, context: Context): Spmd {
  const groups = groupsOf(spmd.fetches, merger, context);
  const first = groups.find(({ fetches }) => fetches.length > 1 && fetches[0].measured);
  if (first && !context.takes({ span: needsOf(first.fetches[0])[0].element.span, change: merger.change })) return spmd;
  if (context.remark) for (const group of groups) explain(group, merger, context);
  if (groups.length === spmd.fetches.length) return spmd;
  return {
    ...spmd,
    fetches: groups.map(({ fetches }) =>
      fetches.length > 1 ? { ...fetches[0], parts: merger.parts(fetches) } : fetches[0],
    ),
  };
}

function groupsOf(fetches: readonly Fetch[], { alike, acrossNests }: Merger, context: Context): Group[] {
  const groups: Group[] = [];
  const groupsAt = new Map<Statement, Group[]>();
  const order = new Map(context.outline.statements.map((statement, i) => [statement, i]));
  for (const fetch of fetches.toSorted((a, b) => order.get(a.receive.before)! - order.get(b.receive.before)!)) {
    const { before, stage } = fetch.receive;
    const earlier = isElementwise(fetch)
      ? straightLineBefore(before, context)
      : acrossNests
        ? context.outline.before(before)
        : [];
    const places = [...earlier, before];
    const fitAt = (at: number): Group | undefined =>
      groupsAt.get(places[at])?.find(({ fetches: members }) => {
        const [first] = members;
        const isNear = isElementwise(fetch) || at === earlier.length;
        const isLike =
          first.receive.stage === stage &&
          first.measured === fetch.measured &&
          isElementwise(first) === isElementwise(fetch) &&
          alike(first, fetch);
        return isLike && (isNear || members.some((member) => acrossNests?.(member, fetch, places.slice(at))));
      });
    // Within a loop's body the nearest group is the one to join. Between nests, an earlier one saves a message.
    const at = places.findLastIndex((_, i) => (isElementwise(fetch) || i < earlier.length) && fitAt(i));
    const passed = at < 0 ? [] : earlier.slice(at);
    const obstacle =
      passed.length > 0
        ? needsOf(fetch)
            .map((need) => obstacleIn(need, passed, before, context))
            .find(Boolean)
        : undefined;
    const joined = (at >= 0 && !obstacle && fitAt(at)) || fitAt(earlier.length);
    if (joined) {
      joined.fetches.push(fetch);
      continue;
    }
    const group = { fetches: [fetch], kept: obstacle && { from: fitAt(at)!.fetches[0], obstacle } };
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

function explain({ fetches, kept }: Group, { gain }: Merger, { printer, remark }: Context): void {
  if (!fetches[0].measured) return;
  const [span, ...related] = fetches.flatMap(needsOf).map(({ element }) => element.span);
  if (fetches.length > 1)
    remark?.({ applied: true, span, message: `${referencesInWords(fetches, printer)}: ${gain}`, related });
  if (kept) {
    const message = `${referencesInWords([fetches[0]], printer)} cannot travel with ${referencesInWords([kept.from], printer)}: ${kept.obstacle.reason}.`;
    remark?.({ applied: false, span, message, related: kept.obstacle.related });
  }
}
