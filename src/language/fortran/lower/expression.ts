import { refuse } from "../../../ir/diagnostic.ts";
import { callIntrinsicFunction, isIntrinsicFunction } from "../intrinsics/intrinsics.ts";
import type { Applied, Expression, Name } from "../syntax/tree.ts";
import { converted } from "./assignment.ts";
import { callFunction, isDefined } from "./calls.ts";
import { construct } from "./constructor.ts";
import { rangeOf, scalarVariable, subscripted, substring, wholeArray } from "./designator.ts";
import { scalar, type Operand } from "./operand.ts";
import { binary, unary } from "./operators.ts";
import { refuseRecord } from "./records.ts";
import type { Scope } from "./scope.ts";
import type { StatementFunction } from "./symbols.ts";
import { numberLiteral, text, truth } from "./types.ts";

export function lowerExpression(scope: Scope, expression: Expression): Operand {
  const { build } = scope;
  const { span } = expression;
  switch (expression.kind) {
    case "number":
      return scalar(numberLiteral(scope, expression.text, span));
    case "string":
      return scalar(text(expression.text));
    case "logical":
      return scalar(truth(expression.value));
    case "name":
      return named(scope, expression);
    case "applied":
      return applied(scope, expression);
    case "parenthesized":
      return { ...scope.operand(expression.inner), variable: undefined, view: undefined };
    case "unary":
      return unary(build, expression.operator, scope.operand(expression.operand), span);
    case "binary":
      return binary(build, expression.operator, scope.operand(expression.left), scope.operand(expression.right), span);
    case "constructor":
      return construct(scope, expression);
    case "unsupported":
      return refuse("unsupported", expression.message, span);
    default: {
      const what = { star: "*", range: "a range", impliedDo: "an implied DO" }[expression.kind];
      return refuse("syntax", `expected a value but found ${what}`, span);
    }
  }
}

function named(scope: Scope, name: Name): Operand {
  const meaning = scope.meaning(name);
  if (meaning.kind === "value") return scalar(meaning.term);
  if (meaning.kind === "scalar") return scalarVariable(meaning, name.span);
  if (meaning.kind === "array") return wholeArray(meaning, name.span);
  if (meaning.kind === "record" || meaning.kind === "type") refuseRecord("a value of derived type here", name.span);
  return refuse("type", `${name.text} is a procedure, and needs its arguments in parentheses`, name.span);
}

function applied(scope: Scope, expression: Applied): Operand {
  const { base, span } = expression;
  const meaning = base.kind === "name" ? scope.find(base) : undefined;
  if (meaning?.kind === "array") return subscripted(scope, meaning, expression);
  if (meaning?.kind === "record" || meaning?.kind === "type") refuseRecord("a value of derived type here", span);
  const range = rangeOf(expression);
  if (range) return substring(scope, scope.operand(base), range);
  if (base.kind !== "name") {
    scope.operand(base);
    refuse("syntax", "only a range for a substring can follow here", span);
  }
  if (meaning?.kind === "statementFunction") return expand(scope, base, meaning, expression);
  const declaredOnly = meaning?.kind === "procedure" ? !isDefined(scope, base) : meaning?.kind !== "generic";
  if (declaredOnly && isIntrinsicFunction(base.text) && base.text !== scope.home.unit.name.text) {
    return callIntrinsicFunction(scope, base, expression);
  }
  return callFunction(scope, base, expression);
}

function expand(scope: Scope, name: Name, meaning: StatementFunction, { arguments: list, span }: Applied): Operand {
  const { dummies, value } = meaning;
  if (list.length !== dummies.length)
    refuse("type", `${name.text} takes ${dummies.length} arguments, not ${list.length}`, span);
  const inner = dummies.reduce((outer, dummy, i) => {
    const term = converted(scope.build, scope.scalar(list[i].value), scope.home.typeOf(dummy), list[i].value.span);
    // Substituting a formula would double its size with each level of statement functions.
    return outer.binding(dummy, {
      kind: "value",
      term: term.kind === "operation" ? scope.build.copy(term, dummy.text) : term,
    });
  }, scope.home);
  return scalar(converted(scope.build, inner.scalar(value), meaning, value.span));
}
