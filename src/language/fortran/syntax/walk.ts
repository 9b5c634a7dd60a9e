import type { Expression, Statement } from "./tree.ts";

type Node = Expression | Statement;

/** The expressions and statements in a part of the tree, outermost first. */
export function nodesIn(part: unknown, found: Node[] = []): Node[] {
  if (typeof part !== "object" || part === null) return found;
  if ("kind" in part && "span" in part) found.push(part as Node);
  for (const [key, child] of Object.entries(part)) if (key !== "span" && key !== "cursor") nodesIn(child, found);
  return found;
}

export const namesIn = (part: unknown): string[] =>
  nodesIn(part).flatMap((node) => (node.kind === "name" ? [node.text] : []));

/** The name that a designator starts with. */
export function rootName(expression: Expression): string | undefined {
  if (expression.kind === "applied") return rootName(expression.base);
  return expression.kind === "name" ? expression.text : undefined;
}
