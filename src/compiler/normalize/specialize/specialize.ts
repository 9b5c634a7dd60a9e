import type { Span } from "../../../ir/diagnostic.ts";
import type { Program } from "../../../ir/program.ts";
import type { Remark } from "../../../ir/remark.ts";
import type { Unit } from "../../../ir/unit.ts";
import { structure, type Step } from "../structure.ts";
import { Calls } from "./calls.ts";
import { Control } from "./control.ts";
import { Effects } from "./effects.ts";
import type { Library } from "./library.ts";
import { Loops } from "./loops.ts";

/**
 * Inlines calls, resolves pointers and folds all that follows from the inputs. Elements still name storage, not arrays.
 * The loops with the given headers are unrolled.
 */
export function specialize(
  { language, setup, main }: Unit,
  library: Library,
  separated: ReadonlySet<Span>,
  spent: { steps: number },
): { program: Program; remarks: Remark[] } {
  const effects = new Effects(language, library);
  const control: Control = new Control(effects, spent, (step) => {
    if (step.kind === "loop" || step.kind === "repeat") return loops.run(step);
    if (step.kind === "invoke") return calls.invoke(step);
    if (step.kind !== "point" || !calls.passByCopy(step)) effects.apply(step);
    return true;
  });
  const [loops, calls] = [new Loops(control, separated), new Calls(control, language)];
  const { span } = main;
  const start: Step = { kind: "invoke", callee: { kind: "procedure", procedure: main }, arguments: [], span };
  control.run([...structure({ name: "setup", body: [...setup], span }).body, start]);
  const [problem] = control.problems;
  if (problem) throw problem;
  const { residue, processors } = effects;
  return {
    program: { language, body: residue.statements, ...(processors && { processors }) },
    remarks: residue.remarks,
  };
}
