import { sameExpression, scalarsIn, subexpressions } from "../../ir/expression.ts";
import type { Assign, Expression, If, ScalarVariable, Statement } from "../../ir/program.ts";
import { assignedIn } from "../../ir/statement.ts";
import { isFloat } from "../../ir/value.ts";
import { fold, readsMemory, simplify, withOperands } from "./fold.ts";
import { endsAbruptly, withExpressions, type Body } from "./statements.ts";
import { allocatedBy } from "./storage.ts";

/** Keeps subscripts readable, and chains of substitutions from growing without bound. */
const MOST_NODES = 60;

/** One assignment of a variable. Its value holds for as long as the variables in it are not assigned again. */
interface Definition {
  readonly value?: Expression;
  readonly uses: readonly (readonly [ScalarVariable, Definition | undefined])[];
}

/**
 * Puts in the place of integer scalars what they were computed from, in subscripts, bounds and conditions. Elsewhere it
 * replaces only temporaries and constants.
 */
export function propagate(body: Body): Statement[] {
  return new Propagator().body(body);
}

const isIndexArithmetic = (value: Expression): boolean => {
  const parts = subexpressions(value);
  return parts.length <= MOST_NODES && !readsMemory(value) && parts.every(({ type }) => !isFloat(type));
};

/** Whether the value is another variable of the same name, so that the copy would read `i = i`. */
function isNamesake(variable: ScalarVariable, value: Expression): boolean {
  if (value.kind === "operation" && value.operator === "convert") return isNamesake(variable, value.operands[0]);
  return value.kind === "scalar" && value.variable.name === variable.name;
}

class Propagator {
  private readonly definitions = new Map<ScalarVariable, Definition | undefined>();

  body(body: Body): Statement[] {
    const result: Statement[] = [];
    for (const statement of body) {
      for (const part of this.statement(statement)) result.push(part);
      if (endsAbruptly(result)) break;
    }
    return result;
  }

  private statement(statement: Statement): Body {
    switch (statement.kind) {
      case "assign":
        return [this.assign(statement)];
      case "call": {
        const call = withExpressions(statement, (operand) => this.substitute(operand, !!allocatedBy(statement)));
        this.forget(statement);
        return [call];
      }
      case "if":
        return this.branch(statement);
      case "loop":
      case "repeat":
      case "block": {
        const header = withExpressions(statement, (bound) => this.index(bound)) as typeof statement;
        if (statement.kind !== "block") this.forget(statement);
        const body = this.body(statement.body);
        this.forget(statement);
        return [{ ...header, body }];
      }
      default:
        return [statement];
    }
  }

  private assign(statement: Assign): Statement {
    const assign = withExpressions(statement, (expression) => this.substitute(expression, false)) as Assign;
    if (assign.target.kind === "element") return assign;
    const { variable } = assign.target;
    const value = isFloat(variable.type) ? assign.value : this.index(statement.value);
    const isCopy = value.kind === "scalar" || value.kind === "constant";
    const hidesName = !variable.temporary && value.kind === "scalar" && value.variable.temporary;
    const usable = isFloat(variable.type)
      ? isCopy && (variable.temporary || isNamesake(variable, value))
      : isIndexArithmetic(value) && !hidesName;
    this.definitions.set(variable, usable ? this.definition(value) : { uses: [] });
    return variable.temporary ? { ...assign, value } : assign;
  }

  private branch(statement: If): Body {
    const condition = this.index(statement.condition);
    if (condition.kind === "constant") return this.body(condition.value ? statement.body : statement.otherwise);
    const test = isIndexArithmetic(condition) ? this.definition(condition) : undefined;
    const variables = [...assignedIn([statement])].filter((variable) => variable.kind === "scalar");
    const snapshot = (): (Definition | undefined)[] => variables.map((variable) => this.definitions.get(variable));
    const restore = (from: (Definition | undefined)[]): void =>
      variables.forEach((variable, i) => this.definitions.set(variable, from[i]));
    const before = snapshot();
    const body = this.body(statement.body);
    const taken = snapshot();
    restore(before);
    const otherwise = this.body(statement.otherwise);
    if (endsAbruptly(otherwise)) restore(taken);
    else if (!endsAbruptly(body)) restore(snapshot().map((other, i) => either(test, taken[i], other)));
    return [{ ...statement, condition, body, otherwise }];
  }

  private definition(value: Expression): Definition {
    return {
      value,
      uses: [...new Set(scalarsIn(value))].map((variable) => [variable, this.definitions.get(variable)]),
    };
  }

  private forget(statement: Statement): void {
    for (const variable of assignedIn([statement]))
      if (variable.kind === "scalar") this.definitions.set(variable, { uses: [] });
  }

  private index(expression: Expression): Expression {
    return simplify(this.substitute(expression, true));
  }

  private substitute(expression: Expression, all: boolean): Expression {
    if (expression.kind === "element") return withOperands(expression, (subscript) => this.index(subscript));
    if (expression.kind !== "scalar") return withOperands(expression, (operand) => this.substitute(operand, all));
    const { variable } = expression;
    const { value, uses } = this.definitions.get(variable) ?? {};
    if (!value || !(all || variable.temporary || value.kind === "constant" || isNamesake(variable, value)))
      return expression;
    return uses!.every(([used, definition]) => this.definitions.get(used) === definition) ? value : expression;
  }
}

/** What a variable is after a branch, from what it is at the end of each arm. */
function either(test: Definition | undefined, a: Definition | undefined, b: Definition | undefined): Definition {
  if (!a?.value || !b?.value) return { uses: [] };
  const uses = [...a.uses, ...b.uses];
  if (sameExpression(a.value, b.value) && !isFloat(a.value.type)) return { value: a.value, uses };
  const value = test && fold("select", a.value.type, test.value!, a.value, b.value);
  return value && isIndexArithmetic(value) ? { value, uses: [...uses, ...test.uses] } : { uses: [] };
}
