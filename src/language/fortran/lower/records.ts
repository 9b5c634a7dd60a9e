import { refuse, type Span } from "../../../ir/diagnostic.ts";
import { BYTES } from "../../../ir/value.ts";
import type { Argument, Entity, Expression, Name, TypeSyntax } from "../syntax/tree.ts";
import { arrange } from "./arrange.ts";
import type { Description } from "./entities.ts";
import type { Scope } from "./scope.ts";
import type { Leaf, Meaning, RecordSymbol } from "./symbols.ts";

import { resolveType } from "./types.ts";

// A variable of derived type is a variable for each component of intrinsic type, named as in `p%position%x`. The
// dimensions of the component come first and those of the variable last, so `p(i)%v(k)` is `p%v(k, i)`.

export function refuseRecord(what: string, span: Span): never {
  refuse("unsupported", `${what} is not supported; work with the components one by one`, span);
}

const literal = (value: number, span: Span): Expression =>
  value < 0
    ? { kind: "unary", operator: "-", operand: literal(-value, span), span }
    : { kind: "number", text: String(value), span };

const isDeferred = (attributes: Iterable<string>): boolean =>
  [...attributes].some((word) => word === "allocatable" || word === "pointer");

/** The components of a type, with kinds and bounds as literals, which mean the same in every scope. */
export function leavesOfMembers(scope: Scope, members: readonly Entity[]): Leaf[] {
  return members.flatMap(({ name: { text, span }, type, attributes, dimensions: declared = [], initial }): Leaf[] => {
    const fixed = (bound?: Expression): Expression | undefined => bound && literal(scope.constant(bound), span);
    const dimensions = declared.map((dimension): Expression => {
      const { first, last } = dimension.kind === "range" ? dimension : { first: undefined, last: dimension };
      return { kind: "range", first: fixed(first), last: fixed(last), span };
    });
    if (!type || attributes.includes("external")) refuseRecord("a procedure as a component", span);
    if (type.base !== "derived") {
      const kind =
        type.kind && type.base !== "logical" ? literal(BYTES[resolveType(scope, type).type], span) : undefined;
      const length = type.length?.kind === "range" ? type.length : fixed(type.length);
      const value = initial && (() => scope.operand(initial));
      return [
        { path: text, type: { ...type, kind, length }, attributes, dimensions, ranks: [dimensions.length], value },
      ];
    }
    if (isDeferred(attributes)) refuseRecord("an allocatable or pointer component of derived type", span);
    const values = initial && partsOf(scope, initial);
    return leavesOf(scope, type).map((leaf, i) => ({
      ...inside(leaf, dimensions, span),
      path: `${text}%${leaf.path}`,
      value: values ? () => scope.operand(values[i]) : leaf.value,
    }));
  });
}

function leavesOf(scope: Scope, { name, span }: TypeSyntax): readonly Leaf[] {
  const meaning = name ? scope.find(name) : refuseRecord("CLASS(*)", span);
  return meaning?.kind === "type" ? meaning.leaves : refuse("undeclared", `${name?.text} is not a derived type`, span);
}

/** A component as it is in something that has these dimensions. */
function inside(leaf: Leaf, dimensions: readonly Expression[], span: Span): Leaf {
  if (dimensions.length > 0 && isDeferred(leaf.attributes))
    refuseRecord("an array of a type with allocatable or pointer components", span);
  return { ...leaf, dimensions: [...leaf.dimensions, ...dimensions], ranks: [dimensions.length, ...leaf.ranks] };
}

export function declareRecord(
  scope: Scope,
  description: Description,
  type: TypeSyntax,
  declare: (part: Description) => Meaning,
): RecordSymbol {
  const { name, attributes, dimensions = [], initial, common } = description;
  const { span } = name;
  if (attributes.has("result")) refuseRecord("a function result of derived type", span);
  if (attributes.has("pointer") || (attributes.has("allocatable") && dimensions.length === 0) || common !== undefined) {
    refuseRecord("a variable of derived type that is a pointer, an allocatable scalar or in COMMON", span);
  }
  const values = initial && (partsOf(scope, initial) ?? refuseRecord("this initial value", initial.span));
  const open = dimensions.length > 0 && dimensions.every((dimension) => dimension.kind === "range" && !dimension.last);
  const parts = leavesOf(scope, type).map((leaf, i) => {
    const { dimensions: all, ranks } = inside(leaf, dimensions, span);
    const shape = all.map((dimension) => (open ? { ...dimension, last: undefined } : dimension));
    const meaning = declare({
      name: { ...name, text: `${name.text}%${leaf.path}` },
      attributes: new Set([...attributes, ...leaf.attributes]),
      type: leaf.type,
      dimensions: shape.length > 0 ? shape : undefined,
      initial: values?.[i],
      defaultValue: leaf.value,
    });
    return { leaf, meaning: meaning.kind === "array" ? { ...meaning, ranks } : meaning };
  });
  return { kind: "record", type: type.name?.text, parts, attributes };
}

/** What `whole%path` stands for. */
export function componentOf(whole: Meaning | undefined, { text, span }: Name): Meaning {
  const [root, path] = [text.slice(0, text.indexOf("%")), text.slice(text.indexOf("%") + 1)];
  if (whole?.kind !== "record") refuse("type", `${root} is not of a derived type`, span);
  const exact = whole.parts.find(({ leaf }) => leaf.path === path);
  const parts = whole.parts
    .filter(({ leaf }) => leaf.path.startsWith(`${path}%`))
    .map(({ leaf, meaning }) => ({ leaf: { ...leaf, path: leaf.path.slice(path.length + 1) }, meaning }));
  return (
    exact?.meaning ??
    (parts.length > 0
      ? { ...whole, type: undefined, parts }
      : refuse("undeclared", `${root} has no component ${path}`, span))
  );
}

interface Reference {
  readonly record: RecordSymbol;
  readonly base: Name;
  readonly subscripts: readonly Argument[];
}

export function recordOf(scope: Scope, expression: Expression): Reference | undefined {
  const [base, subscripts] = expression.kind === "applied" ? [expression.base, expression.arguments] : [expression, []];
  const record = base.kind === "name" ? scope.find(base) : undefined;
  return base.kind === "name" && record?.kind === "record" ? { record, base, subscripts } : undefined;
}

function designatorOf({ base, subscripts }: Reference, { path }: Leaf, span: Span): Expression {
  const name: Name = { ...base, text: `${base.text}%${path}` };
  const depth = base.text.split("%").length - 1;
  return subscripts.length > 0
    ? { kind: "applied", base: name, arguments: subscripts.map((subscript) => ({ depth, ...subscript })), span }
    : name;
}

/** An expression for each component of a variable or a constructor of derived type. Undefined for any other. */
export function partsOf(scope: Scope, expression: Expression): Expression[] | undefined {
  const reference = recordOf(scope, expression);
  if (reference) return reference.record.parts.map(({ leaf }) => designatorOf(reference, leaf, expression.span));
  const type =
    expression.kind === "applied" && expression.base.kind === "name" ? scope.find(expression.base) : undefined;
  if (type?.kind !== "type" || expression.kind !== "applied" || expression.base.kind !== "name") return undefined;
  const members = [...new Set(type.leaves.map(({ path }) => path.split("%")[0]))];
  const parts = arrange(expression.arguments, members, expression.base).flatMap((value) =>
    value
      ? (partsOf(scope, value) ?? [value])
      : refuseRecord("a constructor that leaves a component out", expression.span),
  );
  return parts.length === type.leaves.length
    ? parts
    : refuse("type", "these values do not suit the type's components", expression.span);
}

/** For an inquiry about an array of derived type: a component that has just its dimensions. */
export function standIn(scope: Scope, expression: Expression): Expression {
  const reference = recordOf(scope, expression);
  const plain = reference?.record.parts.find(({ leaf }) => leaf.dimensions.length === 0);
  return reference && plain ? designatorOf(reference, plain.leaf, expression.span) : expression;
}
