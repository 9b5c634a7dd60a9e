import { elementsIn, operandsOf, read, sameExpression, scalarsIn } from "../../ir/expression.ts";
import { gapTo, ownersOf } from "../../ir/layout.ts";
import { coefficientOf, linearize, sameLinear, scaleLinear, addLinear } from "../../ir/linear.ts";
import type { Assign, Expression, Loop, ScalarVariable, Statement } from "../../ir/program.ts";
import type { Spmd } from "../../ir/spmd.ts";
import { constantStep, tripsOf } from "../analysis/guards.ts";
import { isWrite, type Write } from "../analysis/outline.ts";
import { foldedBy } from "../analysis/reductions.ts";
import { blockPin } from "../restructure/blocks.ts";
import { copyOf } from "../restructure/copy.ts";
import { expressionOf, replaced } from "../restructure/replace.ts";
import { LARGE_GAIN, type Pass } from "./pass.ts";

/** Runs a running total in two passes: each rank totals its block, a scan tells it where to start, and it goes again. */
export const scan: Pass = (spmd, context) => {
  const replacements = new Map<Statement, Statement[]>();
  const scans = new Map<Statement, Loop>();
  for (const original of context.outline.statements) {
    if (original.kind !== "loop" || constantStep(original) !== 1 || !isSpread(original, spmd)) continue;
    const { start, loop } = withScalarTotal(original);
    const update = runningTotalOf(loop);
    if (
      !update ||
      !context.takes({ span: update.span, change: "Making this running total a scan", leastGain: LARGE_GAIN })
    )
      continue;
    const first = copyOf(update);
    replacements.set(original, [...start, { ...loop, body: [first] }, loop]);
    scans.set(first, loop);
  }
  return scans.size > 0
    ? context.repartition(replaced(spmd.program, replacements), { updates: new Set(scans.keys()), scans })
    : spmd;
};

/** Whether the loop only assigns, with all its elements in blocks along one line of all the ranks, in step with it. */
function isSpread(loop: Loop, spmd: Spmd): boolean {
  const homes = loop.body.filter(isWrite).map(({ target }) => ownersOf(target, spmd.layouts.get(target.array)!));
  const pin = homes.length > 0 && blockPin(homes[0], loop, spmd);
  const isFree = !spmd.combines.some(({ updates }) => updates.some((update) => loop.body.includes(update)));
  const hasFixedBounds = [loop.first, loop.last].every(({ kind }) => kind === "constant");
  return (
    !!pin &&
    pin.axis.size === spmd.ranks &&
    isFree &&
    hasFixedBounds &&
    tripsOf(loop) > 0 &&
    loop.body.every(({ kind }) => kind === "assign") &&
    homes.every((home) => gapTo(pin, home) === 0)
  );
}

/** The loop's one scalar assignment, if it folds in terms that the loop itself doesn't compute. */
function runningTotalOf(loop: Loop): Assign | undefined {
  const [update, another] = loop.body.filter((statement) => !isWrite(statement)) as Assign[];
  if (!update || another || !foldedBy(update.value, update.target)) return undefined;
  const written = loop.body.filter(isWrite).map(({ target }) => target);
  const isRead = loop.body.filter(isWrite).some(({ value }) => scalarsIn(value).includes(scalarsIn(update.target)[0]));
  const isOwnLater = (term: Expression, write: Write): boolean =>
    sameExpression(term, write.target) &&
    scalarsIn(term).includes(loop.index) &&
    loop.body.indexOf(write) > loop.body.indexOf(update);
  const isIndependent = elementsIn(update.value).every((term) =>
    loop.body.filter(isWrite).every((write) => write.target.array !== term.array || isOwnLater(term, write)),
  );
  const picksTarget = written
    .flatMap(({ subscripts }) => subscripts)
    .concat(loop.body.filter(isWrite).flatMap(({ value }) => elementsIn(value)))
    .some((part) => scalarsIn(part).includes(scalarsIn(update.target)[0]));
  return isRead && isIndependent && !picksTarget ? update : undefined;
}

/** `b(i) = b(i - 1) + e` as `total = total + e; b(i) = total`. Any other loop is returned as it is. */
function withScalarTotal(loop: Loop): { start: Statement[]; loop: Loop } {
  const [write, another] = loop.body;
  if (another || !isWrite(write)) return { start: [], loop };
  const { target, span } = write;
  const forms = target.subscripts.map(linearize);
  const isPrevious = (part: Expression): boolean =>
    part.kind === "element" &&
    part.array === target.array &&
    forms.every((form, d) =>
      sameLinear(linearize(part.subscripts[d]), scaleLinear(form, 1, -coefficientOf(form, loop.index))),
    );
  const previous = elementsIn(write.value).find(isPrevious);
  if (!previous || forms.some(({ terms }) => terms.some(({ atom }) => atom.kind !== "scalar")))
    return { start: [], loop };
  const variable: ScalarVariable = { kind: "scalar", name: "total", type: target.type, temporary: true };
  const substituted = (part: Expression): Expression =>
    isPrevious(part)
      ? read(variable)
      : part.kind === "operation"
        ? { ...part, operands: operandsOf(part).map(substituted) }
        : part;
  const toFirst = addLinear(scaleLinear(linearize(loop.first), 1, -1), linearize(read(loop.index)), -1);
  const seed = {
    ...previous,
    subscripts: forms.map((form, d) =>
      expressionOf(addLinear(form, toFirst, coefficientOf(form, loop.index)), target.subscripts[d].type),
    ),
  };
  const body: Assign[] = [
    { ...write, target: read(variable), value: substituted(write.value) },
    { ...write, value: read(variable), moves: true },
  ];
  return {
    start: [{ kind: "assign", target: read(variable), value: seed, span, moves: true }],
    loop: { ...loop, body },
  };
}
