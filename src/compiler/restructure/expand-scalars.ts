import type { Span } from "../../ir/diagnostic.ts";
import { elementsIn, operation, read, scalarsIn } from "../../ir/expression.ts";
import { coefficientOf, linearize, scaleLinear } from "../../ir/linear.ts";
import type { ArrayVariable, Assign, Element, ScalarVariable, Statement } from "../../ir/program.ts";
import { allStatements, escapes, targetOf } from "../../ir/statement.ts";
import { constantStep } from "../analysis/guards.ts";
import { isLiveAfter, readsOld } from "../analysis/liveness.ts";
import type { Outline } from "../analysis/outline.ts";
import type { Recurrence } from "../analysis/recurrences.ts";
import { expressionOf, type Replacements } from "./replace.ts";

/** An array for a scalar's values, which lies like `array`. */
export function historyOf({ name, type }: ScalarVariable, array: ArrayVariable, span: Span): ArrayVariable {
  return { kind: "array", name: `${name}_at`, type, dimensions: array.dimensions, span, temporary: true, like: array };
}

/**
 * Turns scalars that carry a recurrence into arrays that lie with the loop's result, so that their values cross from
 * rank to rank like any element. Each must be given a fresh start just before the loop. Empty if one is not.
 */
export function expandScalars({ loop, write, scalars, root }: Recurrence, outline: Outline): Replacements {
  const { index, first } = loop;
  const step = constantStep(loop) ?? 0;
  const { array, subscripts } = write.target;
  const forms = subscripts.map(linearize);
  const loops = outline.loopsAround(write);
  const indices = loops.slice(0, loops.indexOf(root) + 1).map((around) => around.index);
  const isPlain = forms.every(
    ({ terms }) =>
      terms.length <= 1 && terms.every(({ atom }) => atom.kind === "scalar" && indices.includes(atom.variable)),
  );
  const along = forms.findIndex((form) => coefficientOf(form, index) === 1);
  const isSteady =
    elementsIn(first).length === 0 && !scalarsIn(first).some((variable) => outline.assigns(loop, variable));
  if (
    loop === root ||
    step === 0 ||
    !isPlain ||
    along < 0 ||
    !isSteady ||
    !loop.body.includes(write) ||
    allStatements(loop.body).some(escapes)
  )
    return new Map();

  const replacements = new Map<Statement, Statement[]>();
  const [loads, saves]: Assign[][] = [[], []];
  for (const variable of scalars) {
    const earlier = outline.before(loop);
    const start = earlier.findLast((statement) => outline.assigns(statement, variable));
    if (start?.kind !== "assign" || isLiveAfter(loop, variable, outline)) return new Map();
    const between = earlier.slice(earlier.indexOf(start) + 1);
    const inputs = [...scalarsIn(start.value), ...elementsIn(start.value).map((element) => element.array)];
    const changes = (statement: Statement): boolean => inputs.some((input) => outline.assigns(statement, input));
    if (
      readsOld(between, variable) ||
      [start, ...between].some(changes) ||
      scalarsIn(start.value).some((input) => outline.assigns(loop, input))
    )
      return new Map();

    const { type } = variable;
    const history = historyOf(variable, array, start.span);
    const { span } = loop.body.find((statement) =>
      allStatements([statement]).some((part) => targetOf(part) === variable),
    )!;
    const at = (back: number): Element => ({
      kind: "element",
      type,
      array: history,
      subscripts: forms.map((form, d) =>
        expressionOf(scaleLinear(form, 1, -back * coefficientOf(form, index)), subscripts[d].type),
      ),
      span,
    });
    const value = operation("select", type, operation("equal", "bool", read(index), first), start.value, at(step));
    loads.push({ kind: "assign", target: read(variable), value, span: start.span, moves: true });
    saves.push({ kind: "assign", target: at(0), value: read(variable), span, moves: true });
    replacements.set(start, []);
  }
  return replacements.set(loop, [{ ...loop, body: [...loads, ...loop.body, ...saves] }]);
}
