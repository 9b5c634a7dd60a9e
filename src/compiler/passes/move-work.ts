import type { Statement } from "../../ir/program.ts";
import { needsOf, Purpose, type Spmd } from "../../ir/spmd.ts";
import { isWrite, type Write } from "../analysis/outline.ts";
import { findReductions, foldedBy } from "../analysis/reductions.ts";
import { arrayReductionOf, movingOperand, rivalOf } from "../partition/array-reductions.ts";
import { LARGE_GAIN, type Context, type Pass } from "./pass.ts";

/** Lets the owners of a sum's terms add them up, and combines their partial sums, in place of fetching the terms. */
export const moveWork: Pass = (spmd, context) => {
  const { printer, remark } = context;
  const taken = new Set(spmd.combines.flatMap(({ updates }) => updates));
  const scalarLoops = new Map(
    findReductions(spmd.program.body).flatMap(({ loop, updates }) =>
      updates.length === 1 ? [[updates[0], loop]] : [],
    ),
  );
  const moved = new Set<Statement>();
  const remote = spmd.fetches.filter(({ measured }) => measured).flatMap(needsOf);
  for (const update of new Set(remote.map(({ statement }) => statement))) {
    if (update.kind !== "assign" || taken.has(update) || spmd.executors.get(update)?.purpose !== Purpose.compute)
      continue;
    const loop = isWrite(update) ? arrayReductionOf(update, spmd, context)?.loop : scalarLoops.get(update);
    if (!loop && remark && isWrite(update)) explainStaying(update, spmd, context);
    const operand = loop && movingOperand(update, loop, spmd.layouts, context.outline);
    if (!operand || !remote.some(({ element }) => element === operand)) continue;
    const [target, term] = [update.target, operand].map((expression) => printer.expression(expression));
    if (!context.takes({ span: update.span, change: `Computing ${target} where ${term} lies`, leastGain: LARGE_GAIN }))
      continue;
    moved.add(update);
    remark?.({
      applied: true,
      span: update.span,
      related: [operand.span],
      message: `The owner of ${term} computes this, not the owner of ${target}: partial results travel in place of the operands.`,
    });
  }
  return moved.size > 0 ? context.repartition(spmd.program, { updates: moved }) : spmd;
};

function explainStaying(update: Write, { layouts }: Spmd, { outline, dependences, printer, remark }: Context): void {
  const loop =
    foldedBy(update.value, update.target) &&
    outline.loopsAround(update).find((around) => movingOperand(update, around, layouts, outline));
  const rival = loop && rivalOf(update, loop, dependences)?.element;
  if (!rival) return;
  const [target, other] = [update.target, rival].map((element) => printer.expression(element));
  const message = `The terms of ${target} cannot be added up where they lie: ${other} on line ${rival.span.line} may touch it before the ${loop.index.name} loop has ended.`;
  remark?.({ applied: false, span: update.target.span, related: [rival.span], message });
}
