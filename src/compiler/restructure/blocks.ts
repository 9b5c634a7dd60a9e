import { constant, read } from "../../ir/expression.ts";
import { gapTo, type GridAxis, type Home, type Pin } from "../../ir/layout.ts";
import { coefficientOf, linearize, scaleLinear, type Linear } from "../../ir/linear.ts";
import type { Loop, ScalarVariable, Statement } from "../../ir/program.ts";
import type { Spmd } from "../../ir/spmd.ts";
import { allStatements } from "../../ir/statement.ts";
import { constantStep } from "../analysis/guards.ts";

/** The pin that a loop's index moves one position a trip, if the layouts deal that axis in one round of blocks. */
export function blockPin(home: Home, loop: Loop, { layouts }: Pick<Spmd, "layouts">): Pin | undefined {
  const axes = [...layouts.values()].flatMap((layout) => layout.axes);
  const isBlock = (axis: GridAxis): boolean =>
    !axes.some(
      (other) =>
        other.format.kind === "cyclic" &&
        other.stride === axis.stride &&
        other.size === axis.size &&
        other.block === axis.block,
    );
  if (Math.abs(constantStep(loop) ?? 0) !== 1) return undefined;
  return home.find(
    ({ axis, position }) => position.terms.length === 1 && coefficientOf(position, loop.index) === 1 && isBlock(axis),
  );
}

/** Whether every statement of the body that does anything has the pin. */
export function allHave(pin: Pin, body: readonly Statement[], { executors }: Spmd): boolean {
  const leaves = allStatements(body).filter((statement) => !("body" in statement) && statement.kind !== "exit");
  return leaves.every((leaf) => (executors.get(leaf)?.homes ?? []).every((home) => gapTo(pin, home) === 0));
}

export interface BlockLoop {
  /** Over the coordinates, in the direction of the loop that it cuts up. It has no body yet. */
  readonly header: Loop;
  /** The first and last index of the current block. */
  readonly low: Linear;
  readonly high: Linear;
}

export function blockLoop(loop: Loop, { axis, position }: Pin): BlockLoop {
  const index: ScalarVariable = { kind: "scalar", name: `${loop.index.name}_block`, type: "int32", temporary: true };
  const ends = [constant(0), constant(axis.size - 1)];
  const [first, last] = constantStep(loop)! > 0 ? ends : ends.toReversed();
  const low = scaleLinear(linearize(read(index)), axis.block, -position.constant);
  const step = constant(constantStep(loop)!);
  return {
    header: { kind: "loop", index, first, last, step, body: [], span: loop.span },
    low,
    high: scaleLinear(low, 1, axis.block - 1),
  };
}

/** The loops that each hold nothing but the next, from `root` inwards. */
export function perfectNest(root: Loop): Loop[] {
  const [only, another] = root.body;
  return only?.kind === "loop" && !another ? [root, ...perfectNest(only)] : [root];
}
