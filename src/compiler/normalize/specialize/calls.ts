import { refuse } from "../../../ir/diagnostic.ts";
import type { Program } from "../../../ir/program.ts";
import { NULL } from "../../../ir/unit-builders.ts";
import type { Action, Procedure, Slot, View } from "../../../ir/unit.ts";
import { childrenOf, structure, type Step } from "../structure.ts";
import { bind, viaCopy } from "./arguments.ts";
import type { Control } from "./control.ts";
import type { Kind } from "./effects.ts";
import { remembered } from "./frame.ts";
import { NULL_POINTER, type PointerCell } from "./pointer.ts";

const DEEPEST_CALL = 100;

/** Inlines calls of the program's own procedures. */
export class Calls {
  private readonly procedures = new Map<Procedure, { body: readonly Step[]; locals: Set<Slot> }>();
  /** The arrays of which an element is passed on as the start of another. Those must really be contiguous. */
  private readonly sequenced = new Set<View>();

  constructor(
    private readonly control: Control,
    private readonly language: Program["language"],
  ) {}

  invoke(step: Kind<"invoke">): boolean {
    const { control } = this;
    const { effects, destinations } = control;
    const { residue, evaluator, memory } = effects;
    const { span } = step;
    const [procedure] = memory.targetsOf(evaluator.view(step.callee, span), span);
    if (!("parameters" in procedure)) return refuse("type", "what is called here is not a procedure", span);
    const { parameters, result } = procedure;
    const { body, locals } = remembered(this.procedures, procedure, () => {
      for (const array of sequencedIn(procedure.body)) this.sequenced.add(array);
      return prepared(procedure);
    });
    const caller = evaluator.frame;
    const frame = caller.callee(step, procedure, locals);
    if (frame.depth > DEEPEST_CALL) {
      const cause = `calls of ${procedure.name} go more than ${DEEPEST_CALL} deep, or to a depth that only a run can tell`;
      refuse("limit", `${cause}; write the recursion as a loop`, span);
    }
    // An earlier trip of a loop has left its pointers in the residual program.
    for (const local of residue.loops > 0 ? procedure.locals : []) {
      if (local.kind === "handle") residue.point(frame.own(local) as PointerCell, NULL_POINTER, span);
    }
    frame.parameters = parameters;
    frame.movesBack.clear();
    parameters.forEach((parameter, i) => bind(effects, frame, parameter, step.arguments[i] ?? NULL, span));
    const value = result && frame.own(result);
    if (value?.kind === "scalar") Object.assign(value, { temporary: true });

    [evaluator.frame, control.destinations, frame.epilogue] = [frame, new Map(), []];
    const reached = control.run(body) && control.run(frame.epilogue);
    [evaluator.frame, control.destinations] = [caller, destinations];
    if (!reached) return false;
    for (const move of frame.movesBack.values()) residue.emit({ ...move });

    if (value?.kind === "scalar" && step.result?.kind === "scalar")
      effects.assign(step.result, residue.read(value), span);
    if (value?.kind === "cell" && step.result?.kind === "handle") {
      memory.pointCell(evaluator.cellOf(step.result), residue.known.pointerIn(value), span);
    }
    for (const cell of [...frame.cells.values(), ...frame.aliases.values(), ...frame.copies.values()]) {
      residue.known.drop(cell);
    }
    return true;
  }

  /** Gives a dummy array a copy of its argument if it cannot have the argument itself, and says whether it did. */
  passByCopy(step: Kind<"point">): boolean {
    const { evaluator } = this.control.effects;
    const { target, value, span } = step;
    if (value.kind !== "reshape" || target.kind !== "handle") return false;
    const { axes, scattered } = evaluator.view(value.of, span);
    const rank = axes.length;
    if (!scattered || rank === 0) return false;
    if (evaluator.reshaped(value) && (rank === 1 || !this.sequenced.has(target))) return false;
    const { before, after } = remembered(evaluator.frame.detours, step, () =>
      viaCopy(target, value, rank, this.language),
    );
    evaluator.frame.epilogue.push(...after);
    return this.control.run(before);
  }
}

function prepared(procedure: Procedure): { body: readonly Step[]; locals: Set<Slot> } {
  const { body, locals } = structure(procedure);
  const { parameters, result } = procedure;
  return {
    body,
    locals: new Set(
      [...parameters.map(({ variable }) => variable), ...procedure.locals, ...locals, result ?? []].flat(),
    ),
  };
}

function sequencedIn(actions: readonly Action[]): View[] {
  return actions.flatMap((action) => {
    if (action.kind !== "invoke") return sequencedIn(childrenOf(action));
    const parameters = action.callee.kind === "procedure" ? action.callee.procedure.parameters : [];
    return action.arguments.flatMap((argument, i) =>
      argument.kind === "access" && parameters[i]?.variable.kind !== "scalar" ? [argument.of] : [],
    );
  });
}
