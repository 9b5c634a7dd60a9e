import { Refusal, refuse, type Span } from "../../../ir/diagnostic.ts";
import { constant, read } from "../../../ir/expression.ts";
import type { Expression, Label, Program, Statement } from "../../../ir/program.ts";
import type { System } from "../../../ir/system.ts";
import { NULL } from "../../../ir/unit-builders.ts";
import type { Procedure, Slot, Unit } from "../../../ir/unit.ts";
import { isFloat } from "../../../ir/value.ts";
import { fold, numberOf, readsMemory } from "../fold.ts";
import { scalarTargetOf, temporary } from "../statements.ts";
import { allocatedBy } from "../storage.ts";
import { structure, type Step } from "../structure.ts";
import { bind, viaCopy } from "./arguments.ts";
import { Effects, type Kind } from "./effects.ts";
import { remembered } from "./frame.ts";
import { merged, type Knowledge } from "./knowledge.ts";
import { NULL_POINTER } from "./pointer.ts";

const MOST_STEPS = 500_000;
const DEEPEST_CALL = 100;
/** How far a loop that only works out scalars, such as one over the arguments, is followed trip by trip. */
const TRIAL_STEPS = 2000;

/** Thrown when a loop turns out not to be one that can be run while compiling. */
class TrialEnded extends Error {}

interface Destination {
  readonly label: Label;
  known?: Knowledge;
}

/** Inlines calls, resolves pointers and folds all that follows from the inputs. */
export function specialize(unit: Unit, system: System): Program & { readonly failure?: Refusal } {
  const specializer = new Specializer(unit.language, system);
  const { main } = unit;
  const { span } = main;
  const start: Step = { kind: "invoke", callee: { kind: "procedure", procedure: main }, arguments: [], span };
  specializer.run([...structure({ name: "setup", body: [...unit.setup], span }).body, start]);
  const { residue, processors, library } = specializer.effects;
  const [problem] = specializer.problems;
  if (problem) throw problem;
  return { language: unit.language, body: residue.statements, processors, failure: library.failure };
}

/** Each method that takes steps says whether control can reach their end. */
class Specializer {
  readonly effects: Effects;
  /** Refusals inside loops, which stand only if they still arise once the loop has been seen whole. */
  readonly problems: Refusal[] = [];
  private readonly procedures = new Map<Procedure, { body: readonly Step[]; locals: Set<Slot> }>();
  private destinations = new Map<Label, Destination>();
  private steps = 0;
  /** While a loop is on trial: the step at which to give up. */
  private trialLimit?: number;

  constructor(
    private readonly language: Program["language"],
    system: System,
  ) {
    this.effects = new Effects(language, system);
  }

  run(steps: readonly Step[]): boolean {
    return steps.every((step) => {
      if (++this.steps > MOST_STEPS) {
        refuse(
          "limit",
          `with its calls expanded, the program has more than ${MOST_STEPS} statements; call less deeply`,
          step.span,
        );
      }
      const { statements } = this.effects.residue;
      const start = statements.length;
      try {
        const reached = this.step(step);
        if (this.trialLimit && (this.steps > this.trialLimit || !statements.slice(start).every(isBookkeeping))) {
          throw new TrialEnded();
        }
        return reached;
      } catch (error) {
        const deferred = error instanceof Refusal && error.diagnostics[0].code !== "limit";
        if (!deferred || this.effects.residue.loops === 0) throw error;
        this.problems.push(error);
        return true;
      }
    });
  }

  private step(step: Step): boolean {
    const { residue } = this.effects;
    switch (step.kind) {
      case "if":
        return this.branch(step);
      case "block":
        return this.block(step);
      case "exit": {
        const destination = this.destinations.get(step.label);
        if (!destination) return refuse("undeclared", `the label ${step.label.name} is not defined`, step.span);
        destination.known = merged(destination.known, residue.known.copy());
        residue.emit({ ...step, label: destination.label });
        return false;
      }
      case "stop":
        residue.emit({ ...step });
        return false;
      case "loop":
      case "repeat":
        return this.trial(step) ?? (step.kind === "loop" ? this.loop(step) : this.repeat(step));
      case "invoke":
        return this.invoke(step);
      case "point":
        if (this.passByCopy(step)) return true;
    }
    this.effects.apply(step);
    return true;
  }

  private nested(steps: readonly Step[]): { body: Statement[]; known?: Knowledge } {
    const { residue } = this.effects;
    const [outer, body] = [residue.statements, [] as Statement[]];
    residue.statements = body;
    try {
      return { body, known: this.run(steps) ? residue.known : undefined };
    } finally {
      residue.statements = outer;
    }
  }

  private resume(known: Knowledge | undefined): boolean {
    if (known) this.effects.residue.known = known;
    return known !== undefined;
  }

  private branch({ condition: term, body, otherwise, span }: Kind<"if">): boolean {
    const { residue, evaluator } = this.effects;
    const condition = evaluator.term(term, span);
    if (condition.kind === "constant") return this.run(condition.value ? body : otherwise);
    if (this.trialLimit) throw new TrialEnded();
    const before = residue.known.copy();
    const taken = this.nested(body);
    residue.known = before;
    const other = this.nested(otherwise);
    residue.emit({ kind: "if", condition, body: taken.body, otherwise: other.body, span });
    return this.resume(merged(taken.known, other.known));
  }

  private block({ label, body: steps, span }: Kind<"block">): boolean {
    const destination: Destination = { label: { ...label } };
    this.destinations.set(label, destination);
    const { body, known } = this.nested(steps);
    this.destinations.delete(label);
    const { residue } = this.effects;
    const last = body.at(-1);
    // On trial there is a single path, so a block is left by its last statement if at all.
    if (this.trialLimit && last?.kind === "exit" && last.label === destination.label) body.pop();
    if (destination.known && !this.trialLimit) residue.emit({ kind: "block", label: destination.label, body, span });
    else for (const statement of body) residue.emit(statement);
    return this.resume(merged(known, destination.known));
  }

  private boundsOf({ index, first, last, step, span }: Kind<"loop">): Expression[] {
    const { residue, evaluator } = this.effects;
    return [first, last, step].map((term) => fold("convert", index.type, residue.decided(evaluator.term(term, span))));
  }

  /** Runs a loop trip by trip, if all that it does is work out scalars from known ones. */
  private trial(step: Kind<"loop" | "repeat">): boolean | undefined {
    const { residue, evaluator, library } = this.effects;
    if (this.trialLimit) return this.unroll(step);
    if (residue.loops > 0) return undefined;
    const [known, length, { frame }, destinations] = [
      residue.known.copy(),
      residue.statements.length,
      evaluator,
      new Map(this.destinations),
    ];
    this.trialLimit = this.steps + TRIAL_STEPS;
    try {
      const { answers } = library;
      const reached = this.unroll(step);
      // Output belongs in such a loop only as a prompt.
      const prints = residue.statements
        .slice(length)
        .some((statement) => statement.kind === "call" && statement.routine.output);
      if (prints && library.answers === answers) throw new TrialEnded();
      return reached;
    } catch (error) {
      if (!(error instanceof TrialEnded)) throw error;
      [residue.known, residue.statements.length, evaluator.frame, this.destinations] = [
        known,
        length,
        frame,
        destinations,
      ];
      return undefined;
    } finally {
      this.trialLimit = undefined;
    }
  }

  private unroll(loop: Kind<"loop" | "repeat">): boolean {
    const [first, last, step] = loop.kind === "loop" ? this.boundsOf(loop).map(numberOf) : [0, Infinity, 1];
    if (first === undefined || last === undefined || !step) throw new TrialEnded();
    for (let value = first; ++this.steps < this.trialLimit!; value += step) {
      if (loop.kind === "loop") this.effects.assign(loop.index, constant(value, loop.index.type), loop.span);
      if ((last - value) * step < 0) return true;
      if (!this.run(loop.body)) return false;
    }
    throw new TrialEnded();
  }

  /** Specializes a loop's body under less and less knowledge, until what is assumed holds after a trip too. */
  private settle(loop: Step, trip: readonly Step[]): { body: Statement[]; head: Knowledge; known?: Knowledge } {
    const { residue, evaluator } = this.effects;
    const head = merged(residue.known, evaluator.frame.heads.get(loop))!;
    const problems = this.problems.length;
    residue.loops++;
    for (;;) {
      const { revision } = residue;
      this.problems.length = problems;
      residue.known = head.copy();
      const { body, known } = this.nested(trip);
      if (known && (head.join(known) || revision !== residue.revision)) continue;
      residue.loops--;
      if (residue.loops > 0) evaluator.frame.heads.set(loop, head.copy());
      return { body, head, known };
    }
  }

  private repeat(step: Kind<"repeat">): boolean {
    const { residue } = this.effects;
    const { body, known } = this.settle(step, step.body);
    if (known) residue.emit({ kind: "repeat", body, span: step.span });
    else for (const statement of body) residue.emit(statement);
    return false;
  }

  private loop(loop: Kind<"loop">): boolean {
    const { residue, evaluator } = this.effects;
    const { span } = loop;
    const { type } = loop.index;
    const [first, last, step] = this.boundsOf(loop);
    const [from, to, by] = [first, last, step].map(numberOf);
    const trips = from !== undefined && to !== undefined && by ? Math.floor((to - from) / by) + 1 : undefined;
    if (trips !== undefined && trips <= 0) {
      this.effects.assign(loop.index, first, span);
      return true;
    }
    // An index that stands for an array's element is counted in a variable of its own.
    const direct = evaluator.frame.cellOf(loop.index).kind === "scalar";
    const counter = direct
      ? loop.index
      : remembered(evaluator.frame.copies, loop.index, () => temporary(loop.index.name, type));
    const keep: Step[] = direct ? [] : [{ kind: "assign", target: read(loop.index), value: read(counter), span }];
    const index = evaluator.frame.cellOf(counter) as typeof counter;
    residue.known.values.set(index, undefined);
    const { body, head, known } = this.settle(loop, [...keep, ...loop.body]);
    residue.emit({ kind: "loop", index, first, last, step, body, span });
    if (!this.resume(trips ? known : head)) return false;
    if (trips) residue.known.values.set(index, from! + trips * by!);
    return this.run(keep);
  }

  private passByCopy(step: Kind<"point">): boolean {
    const { evaluator } = this.effects;
    const { target, value, span } = step;
    if (value.kind !== "reshape" || target.kind !== "handle" || evaluator.reshaped(value)) return false;
    const rank = evaluator.view(value.of, span).axes.length;
    if (rank === 0) return false;
    const { before, after } = remembered(evaluator.frame.detours, step, () =>
      viaCopy(target, value, rank, this.language),
    );
    evaluator.frame.epilogue.push(...after);
    return this.run(before);
  }

  private calleeOf({ callee, span }: Kind<"invoke">): Procedure {
    const [target] = this.effects.memory.targetsOf(this.effects.evaluator.view(callee, span), span);
    return "parameters" in target ? target : refuse("type", "what is called here is not a procedure", span);
  }

  private invoke(step: Kind<"invoke">): boolean {
    const { residue, evaluator } = this.effects;
    const { span } = step;
    const procedure = this.calleeOf(step);
    const { parameters, result } = procedure;
    const { body, locals } = remembered(this.procedures, procedure, () => {
      const structured = structure(procedure);
      const named = parameters.map(({ variable }) => variable);
      return {
        body: structured.body,
        locals: new Set([...named, ...procedure.locals, ...structured.locals, result ?? []].flat()),
      };
    });
    const caller = evaluator.frame;
    const frame = caller.callee(step, procedure, locals);
    if (frame.depth > DEEPEST_CALL) refuseRecursion(procedure, span);
    parameters.forEach((parameter, i) => bind(this.effects, frame, parameter, step.arguments[i] ?? NULL, span));
    for (const local of procedure.locals) {
      const isParameter = parameters.some(({ variable }) => variable === local);
      const cell = local.kind === "handle" && residue.loops > 0 && !isParameter && frame.own(local);
      if (cell && cell.kind === "cell") residue.point(cell, NULL_POINTER, span);
    }
    const value = result && frame.own(result);
    if (value?.kind === "scalar") Object.assign(value, { temporary: true });
    const { destinations } = this;
    [evaluator.frame, this.destinations, frame.epilogue] = [frame, new Map(), []];
    const reached = this.run(body) && this.run(frame.epilogue);
    [evaluator.frame, this.destinations] = [caller, destinations];
    if (!reached) return false;
    if (value?.kind === "scalar" && step.result?.kind === "scalar")
      this.effects.assign(step.result, residue.read(value), span);
    if (value?.kind === "cell" && step.result?.kind === "handle") {
      this.effects.memory.pointCell(evaluator.cellOf(step.result), residue.known.pointerIn(value), span);
    }
    for (const cell of [...frame.cells.values(), ...frame.aliases.values(), ...frame.copies.values()]) {
      if (cell.kind === "scalar") residue.known.values.delete(cell);
      else residue.known.pointers.delete(cell);
    }
    return true;
  }
}

function refuseRecursion({ name }: Procedure, span: Span): never {
  const cause = `calls of ${name} go more than ${DEEPEST_CALL} deep, or to a depth that only a run can tell`;
  return refuse("limit", `${cause}; write the recursion as a loop`, span);
}

/** Whether a statement does nothing that would be worth timing. */
function isBookkeeping(statement: Statement): boolean {
  if (statement.kind === "call") return !allocatedBy(statement) && !statement.operands.some(readsMemory);
  if (statement.kind !== "assign") return true;
  const { value } = statement;
  return !!scalarTargetOf(statement) && !readsMemory(value) && (!isFloat(value.type) || value.kind !== "operation");
}
