import { elementsIn, sameExpression, scalarsIn } from "../../ir/expression.ts";
import { isHarmlessHome, ownersOf, scalarsOfHome, withOneOwner, type Home } from "../../ir/layout.ts";
import type { Assign, Element, Loop, Statement } from "../../ir/program.ts";
import type { ArrayCombine, Need, Spmd } from "../../ir/spmd.ts";
import type { Analyses } from "../analysis/analyses.ts";
import { accessesIn, accessOf, type Access, type Dependences } from "../analysis/dependence.ts";
import { seenFrom, unknownBefore } from "../analysis/motion.ts";
import type { Outline, Write } from "../analysis/outline.ts";
import { foldedBy, mayHoldReduction } from "../analysis/reductions.ts";
import type { Layouts } from "./reads.ts";

export type ArrayReduction = Omit<ArrayCombine, "reference">;

/**
 * The reduction into an array's elements that an assignment makes, if it is executed by the owner of an operand: over
 * the outermost loop in which nothing else touches the elements that it updates.
 */
export function arrayReductionOf(
  update: Write,
  { layouts, ranks }: Pick<Spmd, "layouts" | "ranks">,
  { outline, dependences }: Analyses,
): ArrayReduction | undefined {
  const { target } = update;
  const operator = foldedBy(update.value, target);
  if (!operator || layouts.get(target.array)!.private || target.type === "uint64") return undefined;
  let need: Need = { reference: 0, element: target, statement: update, readers: [], loops: [], guards: [] };
  let found: ArrayReduction | undefined;
  let child: Statement = update;
  for (const parent of outline.ancestorsOf(update)) {
    [need, child] = [seenFrom(parent, child, need, outline), parent];
    if (parent.kind === "repeat") break;
    if (parent.kind !== "loop") continue;
    if (!mayHoldReduction(parent) || rivalOf(update, parent, dependences)) break;
    const operand = movingOperand(update, parent, layouts, outline);
    const readers = operand ? [ownersOf(operand, withOneOwner(layouts.get(operand.array)!, ranks))] : [];
    if (unknownBefore({ ...need, readers }, [parent], outline)) break;
    if (operand)
      found = {
        kind: "array",
        variable: target.array,
        operator,
        loop: parent,
        updates: [update],
        needs: [{ ...need, readers }],
      };
  }
  return found;
}

/** Another access in the loop that may touch an element which the assignment updates. */
export function rivalOf(update: Write, loop: Loop, dependences: Dependences): Access | undefined {
  const { target } = update;
  return accessesIn([loop]).find(
    (other) =>
      other.element.array === target.array &&
      !(other.statement === update && sameExpression(other.element, target)) &&
      dependences.mayMeet(accessOf(update), other, [loop]),
  );
}

/** The largest operand whose owner changes in a loop, up to `outermost`, in which the target stays the same. */
export function movingOperand(
  update: Assign,
  outermost: Loop,
  layouts: Layouts,
  outline: Outline,
): Element | undefined {
  const around = outline.loopsAround(update);
  const indices = around.slice(0, around.indexOf(outermost) + 1).map(({ index }) => index);
  const summed = indices.filter((index) => !scalarsIn(update.target).includes(index));
  const homeOf = (element: Element): Home => ownersOf(element, layouts.get(element.array)!);
  const moving = elementsIn(update.value).filter(
    (element) =>
      isHarmlessHome(homeOf(element)) && scalarsOfHome(homeOf(element)).some((index) => summed.includes(index)),
  );
  const breadth = (element: Element): number => indices.filter((index) => scalarsIn(element).includes(index)).length;
  return moving.toSorted((a, b) => breadth(b) - breadth(a))[0];
}
