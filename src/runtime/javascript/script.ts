/**
 * JavaScript under construction. A link is a stranger's program, so the text holds only numbers and names made here:
 * every string and object reaches the code as a bound value.
 */
export class Script {
  private readonly bound = new Map<unknown, string>();
  private readonly names = new Map<object, string>();
  private readonly functions: string[] = [];
  private count = 0;

  fresh(prefix: string): string {
    return `${prefix}${this.count++}`;
  }

  /** The same name for the same thing, each time. */
  nameOf(thing: object, prefix: string): string {
    if (!this.names.has(thing)) this.names.set(thing, this.fresh(prefix));
    return this.names.get(thing)!;
  }

  /** A name under which the code sees the value. */
  bind(value: unknown): string {
    if (!this.bound.has(value)) this.bound.set(value, this.fresh("b"));
    return this.bound.get(value)!;
  }

  define(parameters: readonly string[], body: string): string {
    const name = this.fresh("f");
    this.functions.push(`const ${name}=(${parameters.join()})=>{${body}};`);
    return name;
  }

  /** Returns a generator that runs the body. */
  start(body: string): Generator<void, void> {
    const constants = [...this.bound.values()].map((name, i) => `const ${name}=bound[${i}];`);
    const text = `"use strict";${constants.join("")}\n${this.functions.join("\n")}\nreturn (function*(){${body}})();`;
    // oxlint-disable-next-line typescript/no-implied-eval -- running generated code is this class's job
    const create = new Function("bound", text) as (bound: unknown[]) => Generator<void, void>;
    return create([...this.bound.keys()]);
  }
}
