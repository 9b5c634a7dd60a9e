import { refuse, type Span } from "../../../ir/diagnostic.ts";
import { constant, read } from "../../../ir/expression.ts";
import type { Expression, Statement } from "../../../ir/program.ts";
import { assignedIn } from "../../../ir/statement.ts";
import { fold, numberOf } from "../fold.ts";
import { temporary } from "../statements.ts";
import type { Step } from "../structure.ts";
import { TrialEnded, type Control } from "./control.ts";
import type { Kind } from "./effects.ts";
import { remembered, Trip } from "./frame.ts";
import { merged, type Knowledge } from "./knowledge.ts";

/** How far a loop that only works out scalars, such as one over the arguments, is followed trip by trip. */
const TRIAL_STEPS = 2000;
const MOST_SEPARATE_TRIPS = 64;

type AnyLoop = Kind<"loop" | "repeat">;

/** Thrown when a loop whose trips were to be compiled separately has too many, or a number that is not known. */
export class Inseparable extends Error {}

export class Loops {
  constructor(
    private readonly control: Control,
    /** The headers of the loops whose trips are compiled separately, because the size of an array changes in them. */
    private readonly separated: ReadonlySet<Span>,
  ) {}

  run(loop: AnyLoop): boolean {
    const special =
      this.separated.has(loop.span) && !this.control.trialLimit ? this.separately(loop) : this.trial(loop);
    return special ?? (loop.kind === "loop" ? this.counted(loop) : this.repeat(loop));
  }

  private boundsOf({ index, first, last, step, span }: Kind<"loop">): Expression[] {
    const { residue, evaluator } = this.control.effects;
    return [first, last, step].map((term) => fold("convert", index.type, residue.decided(evaluator.term(term, span))));
  }

  /** Nothing if the bounds are not known. */
  private unroll(loop: AnyLoop, beforeTrip: (trip: number) => void): boolean | undefined {
    const [first, last, step] = loop.kind === "loop" ? this.boundsOf(loop).map(numberOf) : [0, Infinity, 1];
    if (first === undefined || last === undefined || !step) return undefined;
    for (let trip = 0; ; trip++) {
      const value = first + trip * step;
      if (loop.kind === "loop") this.control.effects.assign(loop.index, constant(value, loop.index.type), loop.span);
      if ((last - value) * step < 0) return true;
      beforeTrip(trip);
      if (!this.control.run(loop.body)) return false;
    }
  }

  private separately(loop: AnyLoop): boolean | undefined {
    const { frame } = this.control.effects.evaluator;
    const outer = frame.trip;
    const trips = remembered(outer.separate, loop, () => []);
    const reached = this.unroll(loop, (trip) => {
      if (trip > MOST_SEPARATE_TRIPS) throw new Inseparable();
      frame.trip = trips[trip] ??= new Trip();
    });
    frame.trip = outer;
    return reached;
  }

  /** Runs a loop trip by trip, if all that it does is work out scalars from known ones. */
  private trial(loop: AnyLoop): boolean | undefined {
    const { control } = this;
    const { residue, evaluator, library } = control.effects;
    const unroll = (): boolean => {
      const reached = this.unroll(loop, () => {
        if (++control.spent.steps > control.trialLimit!) throw new TrialEnded();
      });
      if (reached === undefined) throw new TrialEnded();
      return reached;
    };
    if (control.trialLimit) return unroll();
    if (residue.loops > 0) return undefined;
    const before = { known: residue.known.copy(), length: residue.statements.length, answers: library.answers };
    const [{ frame }, destinations] = [
      evaluator,
      [...control.destinations].map(([label, end]) => ({ label, end, known: end.known })),
    ];
    control.trialLimit = control.spent.steps + TRIAL_STEPS;
    try {
      const reached = unroll();
      // Output belongs in such a loop only as a prompt.
      const prints = residue.statements
        .slice(before.length)
        .some((part) => part.kind === "call" && part.routine.output);
      if (prints && library.answers === before.answers) throw new TrialEnded();
      return reached;
    } catch (error) {
      if (!(error instanceof TrialEnded)) throw error;
      [residue.known, residue.statements.length, evaluator.frame] = [before.known, before.length, frame];
      control.destinations = new Map(
        destinations.map(({ label, end, known }) => [label, Object.assign(end, { known })]),
      );
      return undefined;
    } finally {
      control.trialLimit = undefined;
    }
  }

  /** Specializes a loop's body under less and less knowledge, until what is assumed holds after a trip too. */
  private settle(loop: Step, trip: readonly Step[]): { body: Statement[]; head: Knowledge; known?: Knowledge } {
    const { effects, problems } = this.control;
    const { residue } = effects;
    const { heads } = effects.evaluator.frame.trip;
    const head = merged(residue.known, heads.get(loop))!;
    const earlierProblems = problems.length;
    residue.loops++;
    for (;;) {
      const { revision } = residue;
      problems.length = earlierProblems;
      residue.known = head.copy();
      const { body, known } = this.control.nested(trip);
      if (known && (head.join(known) || revision !== residue.revision)) continue;
      residue.loops--;
      if (residue.loops > 0) heads.set(loop, head.copy());
      return { body, head, known };
    }
  }

  private repeat(loop: Kind<"repeat">): boolean {
    const { residue } = this.control.effects;
    const { body, known } = this.settle(loop, loop.body);
    if (known) residue.emit({ kind: "repeat", body, span: loop.span });
    else for (const statement of body) residue.emit(statement);
    return false;
  }

  private counted(loop: Kind<"loop">): boolean {
    const { effects } = this.control;
    const { residue, evaluator } = effects;
    const { span } = loop;
    const [first, last, step] = this.boundsOf(loop);
    const [from, to, by] = [first, last, step].map(numberOf);
    const trips = from !== undefined && to !== undefined && by ? Math.floor((to - from) / by) + 1 : undefined;
    if (trips !== undefined && trips <= 0) {
      effects.assign(loop.index, first, span);
      return true;
    }
    // An index that stands for an array's element is counted in a variable of its own.
    const { frame } = evaluator;
    const direct = frame.cellOf(loop.index).kind === "scalar";
    const counter = direct
      ? loop.index
      : remembered(frame.copies, loop.index, () => temporary(loop.index.name, loop.index.type));
    const keep: Step[] = direct ? [] : [{ kind: "assign", target: read(loop.index), value: read(counter), span }];
    const index = frame.cellOf(counter) as typeof counter;
    residue.known.learn(index, undefined);
    const { body, head, known } = this.settle(loop, [...keep, ...loop.body]);
    if (assignedIn(body).has(index)) {
      refuse(
        "unsupported",
        `${index.name} is changed inside the loop that it counts; give the other use a variable of its own`,
        span,
      );
    }
    residue.emit({ kind: "loop", index, first, last, step, body, span });
    if (!this.control.resume(trips ? known : head)) return false;
    if (trips) residue.known.learn(index, from! + trips * by!);
    return this.control.run(keep);
  }
}
