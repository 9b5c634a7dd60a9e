import { isIntrinsicSubroutine } from "./intrinsics/intrinsics.ts";
import type { Control, Expression, Statement } from "./syntax/tree.ts";
import { nodesIn, rootName } from "./syntax/walk.ts";

// What the text of a fragment shows about names that it does not declare.

type Node = Expression | Statement;
type Names = ReadonlySet<string | undefined>;

/** Their results are integers whatever their arguments are. */
const TO_INTEGER = /^(int|nint|ifix|idint|idnint|floor|ceiling|size|[lu]bound|count|m(ax|in)loc|len|len_trim)$/;

export function controlsOf(node: Node): readonly Control[] {
  if (node.kind === "impliedDo") return [node.control];
  if (node.kind === "do" && node.control) return [node.control];
  return node.kind === "do" || node.kind === "forall" ? (node.space?.controls ?? []) : [];
}

/** The names that statements give values to. What the program's own procedures do is not seen. */
export function assignedIn(part: unknown): Names {
  const roots = (item: Expression): (string | undefined)[] =>
    item.kind === "impliedDo" ? item.items.flatMap(roots) : [rootName(item)];
  const targets = (node: Node): readonly Expression[] => {
    if (node.kind === "assign" || node.kind === "point") return [node.target];
    if (node.kind === "io") return node.verb === "read" ? node.items : [];
    if (node.kind === "call")
      return isIntrinsicSubroutine(node.name.text) ? node.arguments.map(({ value }) => value) : [];
    return controlsOf(node).map(({ index }) => index);
  };
  return new Set(nodesIn(part).flatMap(targets).flatMap(roots));
}

/** The names that have to be integers for these expressions to be. */
export function integersIn(part: unknown): Names {
  const nodes = nodesIn(part);
  const converted = new Set(
    nodesIn(nodes.filter((node) => node.kind === "applied" && TO_INTEGER.test(rootName(node) ?? ""))),
  );
  return new Set(nodes.map((node) => (node.kind === "name" && !converted.has(node) ? node.text : undefined)));
}

/** The names that stand as conditions. */
export function logicalsIn(nodes: readonly Node[]): Names {
  const conditions = (node: Node): readonly Expression[] => {
    if (node.kind === "if" || node.kind === "where") return node.branches.flatMap(({ tests }) => tests);
    if (node.kind === "do" && node.condition) return [node.condition];
    if (node.kind === "unary" && node.operator === ".not.") return [node.operand];
    return node.kind === "binary" && /^\.(and|or)\.$/.test(node.operator) ? [node.left, node.right] : [];
  };
  return new Set(nodes.flatMap(conditions).map(rootName));
}
