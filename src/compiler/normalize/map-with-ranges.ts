import { read } from "../../ir/expression.ts";
import { addLinear, coefficientOf, linearize } from "../../ir/linear.ts";
import type { ScalarVariable, Statement } from "../../ir/program.ts";
import { withBodies } from "../../ir/statement.ts";
import { negation, numberOf } from "./fold.ts";
import { livenessOf, type Liveness } from "./prune.ts";
import { ANYTHING, hull, Ranges, type Interval } from "./ranges.ts";
import { endsAbruptly, scalarTargetOf, type Body } from "./statements.ts";

/** How many scalars a bound is followed through. */
const LONGEST_CHAIN = 20;

type Replace = (statement: Statement, ranges: Ranges, original: Statement) => Statement | Body;

/** Replaces every statement of a program, innermost first, knowing the ranges that hold just before it. */
export function mapWithRanges(program: Body, replace: Replace): Statement[] {
  let scalars: ScalarRanges | undefined;
  return walk(program, replace, new Ranges((variable) => (scalars ??= new ScalarRanges(program)).of(variable)));
}

function walk(body: Body, replace: Replace, outer: Ranges): Statement[] {
  let ranges = outer;
  return body.flatMap((statement) => {
    const here = ranges;
    if (statement.kind !== "if") {
      const inner = statement.kind === "loop" || statement.kind === "repeat" ? here.inside(statement) : here;
      return replace(
        withBodies(statement, (part) => walk(part, replace, inner)),
        here,
        statement,
      );
    }
    const [taken, other] = [here.assuming(statement.condition), here.assuming(negation(statement.condition))];
    if (endsAbruptly(statement.body)) ranges = other;
    const branches = {
      body: walk(statement.body, replace, taken),
      otherwise: walk(statement.otherwise, replace, other),
    };
    return replace({ ...statement, ...branches }, here, statement);
  });
}

/** Bounds a scalar by all that is assigned to it: a pivot's row, by the loops that look for it. */
class ScalarRanges {
  private readonly writers = new Map<ScalarVariable | undefined, [Statement, Ranges][]>();
  private readonly intervals = new Map<ScalarVariable, Interval>();
  private readonly liveness: Liveness;
  private depth = 0;
  /** Conditions ask about scalars while some of their assignments are still unseen. */
  private readonly complete: boolean = false;

  constructor(program: Body) {
    this.liveness = livenessOf(program);
    const note: Replace = (statement, ranges) => {
      const target = scalarTargetOf(statement);
      if (!this.writers.has(target)) this.writers.set(target, []);
      this.writers.get(target)!.push([statement, ranges]);
      return statement;
    };
    walk(program, note, new Ranges((variable) => this.of(variable)));
    this.complete = true;
  }

  of(variable: ScalarVariable): Interval {
    if (!this.complete || this.depth > LONGEST_CHAIN || !["int32", "int64"].includes(variable.type)) return ANYTHING;
    if (!this.intervals.has(variable)) {
      this.intervals.set(variable, ANYTHING);
      this.depth++;
      const ends = this.liveness.atStart(variable) ? [0] : [];
      const growth = [0, 0];
      for (const [statement, ranges] of this.writers.get(variable) ?? []) {
        const value = statement.kind === "assign" && linearize(statement.value);
        if (value && coefficientOf(value, variable) === 1) {
          const [loss, gain] = ranges.of(addLinear(value, linearize(read(variable)), -1));
          const times = this.repetitions(variable, ranges);
          if (loss < 0) growth[0] += loss * times;
          if (gain > 0) growth[1] += gain * times;
        } else ends.push(...endsOf(statement, ranges));
      }
      this.depth--;
      const [least, greatest] = hull([...new Set(ends)]);
      if (ends.length > 0) this.intervals.set(variable, [least + growth[0], greatest + growth[1]]);
    }
    return this.intervals.get(variable)!;
  }

  /** How often a statement can run before the variable starts afresh. */
  private repetitions(variable: ScalarVariable, ranges: Ranges): number {
    const loops = ranges.levels.map(({ loop }) => loop);
    const carrying = loops.slice(loops.findLastIndex((loop) => !this.liveness.atHead(loop, variable)) + 1);
    return carrying.reduce((count, loop) => {
      const [least, greatest] = loop.kind === "loop" ? ranges.ofExpression(read(loop.index)) : ANYTHING;
      return count * Math.max(1, greatest - least + 1);
    }, 1);
  }
}

function endsOf(statement: Statement, ranges: Ranges): readonly number[] {
  if (statement.kind !== "loop") return statement.kind === "assign" ? ranges.ofExpression(statement.value) : ANYTHING;
  const step = numberOf(statement.step) ?? NaN;
  return [...ranges.ofExpression(statement.first), ranges.ofExpression(statement.last)[step > 0 ? 1 : 0] + step];
}
