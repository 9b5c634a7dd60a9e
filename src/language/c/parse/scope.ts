import type { Entity } from "../tree.ts";
import type { Type } from "../types.ts";

/** The names declared in a file or a block. */
export class Scope {
  readonly names = new Map<string, Entity>();
  /** Of structs and enums. */
  readonly tags = new Map<string, Type>();
  readonly outer: Scope | undefined;

  constructor(outer?: Scope) {
    this.outer = outer;
  }

  get file(): Scope {
    return this.outer?.file ?? this;
  }

  find(name: string): Entity | undefined {
    return this.names.get(name) ?? this.outer?.find(name);
  }

  findTag(name: string): Type | undefined {
    return this.tags.get(name) ?? this.outer?.findTag(name);
  }
}
