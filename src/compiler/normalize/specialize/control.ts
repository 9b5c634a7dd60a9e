import { Refusal, refuse } from "../../../ir/diagnostic.ts";
import type { Label, Statement } from "../../../ir/program.ts";
import { isFloat } from "../../../ir/value.ts";
import { readsMemory } from "../fold.ts";
import { scalarTargetOf } from "../statements.ts";
import { allocatedBy } from "../storage.ts";
import type { Step } from "../structure.ts";
import type { Effects, Kind } from "./effects.ts";
import { merged, type Knowledge } from "./knowledge.ts";

const MOST_STEPS = 150_000;
/** Later passes recurse as deep as this. */
const DEEPEST_NEST = 500;

/** Thrown when a loop on trial turns out not to be one that can be run while compiling. */
export class TrialEnded extends Error {}

interface Destination {
  readonly label: Label;
  known?: Knowledge;
}

/** Follows branches and jumps. Each method that takes steps says whether control can reach their end. */
export class Control {
  /** Refusals inside loops, which stand only if they still arise once the loop has been seen whole. */
  readonly problems: Refusal[] = [];
  /** The ends of the open blocks of the current call. */
  destinations = new Map<Label, Destination>();
  /** While a loop is on trial: the step at which to give up. */
  trialLimit?: number;
  private depth = 0;

  constructor(
    readonly effects: Effects,
    /** Taken so far, in earlier attempts too. */
    readonly spent: { steps: number },
    /** Takes the steps that are neither branches nor jumps. */
    private readonly delegate: (step: Exclude<Step, Kind<"if" | "block" | "exit" | "stop">>) => boolean,
  ) {}

  run(steps: readonly Step[]): boolean {
    if (this.depth >= DEEPEST_NEST && steps.length > 0) {
      const message = `with its calls expanded, the program nests more than ${DEEPEST_NEST} loops, branches and cases here`;
      refuse("limit", `${message}; split the innermost into parts that follow one another`, steps[0].span);
    }
    this.depth++;
    try {
      return this.runEach(steps);
    } finally {
      this.depth--;
    }
  }

  private runEach(steps: readonly Step[]): boolean {
    return steps.every((step) => {
      if (++this.spent.steps > MOST_STEPS) {
        const message = `with its calls expanded, the program is past the limit of ${MOST_STEPS} steps`;
        refuse("limit", `${message}; leave out calls that are not needed, or write recursion as a loop`, step.span);
      }
      const { residue } = this.effects;
      const { statements } = residue;
      const start = statements.length;
      try {
        const reached = this.step(step);
        if (this.trialLimit && (this.spent.steps > this.trialLimit || !statements.slice(start).every(isBookkeeping)))
          throw new TrialEnded();
        return reached;
      } catch (error) {
        if (!(error instanceof Refusal) || error.diagnostics[0].code === "limit" || residue.loops === 0) throw error;
        this.problems.push(error);
        return true;
      }
    });
  }

  /** Gives no knowledge if the end cannot be reached. */
  nested(steps: readonly Step[]): { body: Statement[]; known?: Knowledge } {
    const { residue } = this.effects;
    const [outer, body] = [residue.statements, [] as Statement[]];
    residue.statements = body;
    try {
      return { body, known: this.run(steps) ? residue.known : undefined };
    } finally {
      residue.statements = outer;
    }
  }

  resume(known: Knowledge | undefined): boolean {
    if (known) this.effects.residue.known = known;
    return known !== undefined;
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
        destination.known = merged(destination.known, residue.known);
        residue.emit({ ...step, label: destination.label });
        return false;
      }
      case "stop":
        residue.emit({ ...step });
        return false;
      default:
        return this.delegate(step);
    }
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
}

/** Whether a statement does nothing that would be worth timing. */
function isBookkeeping(statement: Statement): boolean {
  if (statement.kind === "call") return !allocatedBy(statement) && !statement.operands.some(readsMemory);
  if (statement.kind !== "assign") return true;
  const { value } = statement;
  return !!scalarTargetOf(statement) && !readsMemory(value) && (!isFloat(value.type) || value.kind !== "operation");
}
