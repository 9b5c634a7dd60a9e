import { elementOf, pointerTo, STRING, TEXT, withOrigin, type Type } from "../types.ts";

const ARGUMENT = "argument";
export const ARGV = pointerTo(withOrigin(STRING, ARGUMENT));

/** Marks a pointer to the characters of an origin. */
const POINTER = "*";

/**
 * Tells strings, which live in the run-time library, from arrays of small numbers, which are distributed like any
 * other. Characters are a string if a chain of pointer conversions joins them to a literal or a library routine. In the
 * same way, the pointers to characters that are joined to `argv` are the program's arguments.
 */
export class Characters {
  private readonly parents = new Map([[ARGUMENT, TEXT]]);
  private settled = new Set([TEXT, ARGUMENT, ARGUMENT + POINTER]);

  isString = (type: Type): boolean => this.settled.has(keyOf(type));

  isArgument = (type: Type): boolean => type.kind === "pointer" && this.settled.has(keyOf(type));

  /** Notes that one object is seen as both types. */
  join(a: Type, b: Type): void {
    const [left, right] = [elementOf(a), elementOf(b)];
    if (keyOf(left) && keyOf(right)) this.parents.set(this.root(keyOf(left)), this.root(keyOf(right)));
    if (left.kind === "pointer" && right.kind === "pointer") this.join(left.to, right.to);
    if (left.kind !== "function" || right.kind !== "function") return;
    const [ours, theirs] = [left, right].map(({ result, parameters = [] }) => [
      result,
      ...parameters.map(({ type }) => type),
    ]);
    ours.forEach((type, i) => {
      if (type.kind === "pointer" && theirs[i]?.kind === "pointer") this.join(type.to, theirs[i].to);
    });
  }

  /** Answers stay the same throughout a pass over the program. This updates them, and says whether any changed. */
  settle(): boolean {
    const roots = [this.root(TEXT), this.root(ARGUMENT + POINTER)];
    const before = this.settled.size;
    this.settled = new Set([
      ...this.settled,
      ...roots,
      ...[...this.parents.keys()].filter((key) => roots.includes(this.root(key))),
    ]);
    return this.settled.size > before;
  }

  private root(key: string): string {
    let root = key;
    for (let parent; (parent = this.parents.get(root) ?? root) !== root;) root = parent;
    if (root !== key) this.parents.set(key, root);
    return root;
  }
}

function keyOf(type: Type): string {
  if (type.kind === "number") return type.origin ?? "";
  return type.kind === "pointer" && type.to.kind === "number" && type.to.origin ? type.to.origin + POINTER : "";
}
