import { linearize, sameLinear, coefficientOf } from "../../ir/linear.ts";
import type { ArrayVariable, Loop, Statement } from "../../ir/program.ts";
import { remap } from "../../ir/remap.ts";
import type { Spmd } from "../../ir/spmd.ts";
import { allStatements, assignedIn, escapes } from "../../ir/statement.ts";
import { accessesIn } from "../analysis/dependence.ts";
import { findRecurrences } from "../analysis/recurrences.ts";
import { mappingOf } from "../partition/layouts.ts";
import { copyOf } from "../restructure/copy.ts";
import { replaced } from "../restructure/replace.ts";
import { CLEAR_GAIN, type Context, type Pass } from "./pass.ts";
import { inWords } from "./wording.ts";

/** For each array that some neighbouring nests write, a dimension along which their trips are independent. */
type Split = ReadonlyMap<ArrayVariable, number>;

interface Phase {
  readonly nests: Loop[];
  split: Split;
}

/** Transposes arrays around a phase whose recurrences would cross ranks, so that each runs within one rank. */
export const redistribute: Pass = (spmd, context) => {
  const { language } = spmd.program;
  const replacements = new Map<Statement, Statement[]>();
  for (const { nests, split } of phasesOf(spmd, context)) {
    const [{ span }, names] = [nests[0], inWords([...split.keys()].map(({ name }) => name))];
    if (!context.takes({ span, change: `Transposing ${names} around this phase`, leastGain: CLEAR_GAIN })) continue;
    const twins = new Map(
      [...split].map(([array, dimension]): [ArrayVariable, ArrayVariable] => {
        const mapping = mappingOf(
          array,
          array.dimensions.map((_, d) => ({ kind: d === dimension ? "block" : "collapsed" })),
        );
        return [array, { ...array, name: `${array.name}_t`, temporary: true, like: undefined, mapping }];
      }),
    );
    for (const nest of nests) replacements.set(nest, [copyOf(nest, twins)]);
    replacements.get(nests[0])!.unshift(...[...twins].map(([array, twin]) => remap(array, twin, language, span)));
    replacements
      .get(nests.at(-1)!)!
      .push(...[...twins].map(([array, twin]) => remap(twin, array, language, nests.at(-1)!.span)));
    context.remark?.({
      applied: true,
      span,
      message: `This phase runs on a transposed layout of ${names}, in which no recurrence crosses ranks. That takes an all-to-all before it and one after.`,
    });
  }
  if (replacements.size === 0) return spmd;
  return { ...context.repartition(replaced(spmd.program, replacements)), unrestructured: spmd.unrestructured ?? spmd };
};

function phasesOf(spmd: Spmd, context: Context): Phase[] {
  const { outline } = context;
  const recurrences = findRecurrences(spmd, context);
  const phases: Phase[] = [];
  for (const root of new Set(recurrences.map((recurrence) => recurrence.root))) {
    const inside = allStatements([root]);
    if (
      phases.some(({ nests }) => outline.ancestorsOf(root).some((ancestor) => nests.some((nest) => nest === ancestor)))
    )
      continue;
    const isReduced = spmd.combines.some(
      ({ updates, variable, loop }) =>
        updates.some((update) => inside.includes(update)) ||
        (outline.assigns(root, variable) && outline.ancestorsOf(root).includes(loop)),
    );
    const crossing = recurrences.filter((recurrence) => inside.includes(recurrence.loop)).map(({ loop }) => loop.index);
    const free = inside.filter((loop) => loop.kind === "loop").filter(({ index }) => !crossing.includes(index));
    const split =
      isReduced || escapes(root) || inside.some(({ kind }) => kind === "measure")
        ? undefined
        : free.map((loop) => splitBy(loop, root, spmd)).find(Boolean);
    const last = phases.at(-1);
    if (!split) {
      context.remark?.({
        applied: false,
        span: root.span,
        message:
          "No other layout would free this nest of its recurrence: none of its loops has independent trips along a dimension of each array that it writes.",
      });
    } else if (
      last &&
      outline.before(root).at(-1) === last.nests.at(-1) &&
      [...split].every(([array, d]) => (last.split.get(array) ?? d) === d)
    ) {
      last.nests.push(root);
      last.split = new Map([...last.split, ...split]);
    } else {
      phases.push({ nests: [root], split });
    }
  }
  return phases;
}

/** The split that gives each trip of the loop its own part of every distributed array that the nest writes. */
function splitBy({ index }: Loop, root: Loop, { layouts }: Spmd): Split | undefined {
  const accesses = accessesIn([root]);
  const split = new Map<ArrayVariable, number>();
  for (const array of assignedIn([root])) {
    if (array.kind === "scalar" || layouts.get(array)!.axes.length === 0) continue;
    const [first, ...rest] = accesses
      .filter(({ element }) => element.array === array)
      .map(({ element }) => element.subscripts.map(linearize));
    const dimension = first.findIndex(
      (form, d) =>
        form.terms.length === 1 &&
        coefficientOf(form, index) !== 0 &&
        rest.every((other) => sameLinear(other[d], form)),
    );
    if (dimension < 0) return undefined;
    split.set(array, dimension);
  }
  return split;
}
