import { refuse } from "../../../ir/diagnostic.ts";
import type { ScalarVariable } from "../../../ir/program.ts";
import type { Size } from "../../parsed.ts";
import type { ProgramUnit } from "../syntax/tree.ts";
import { nodesIn } from "../syntax/walk.ts";
import { Builder } from "./builder.ts";
import { checkAcyclic } from "./modules.ts";
import { Scope } from "./scope.ts";
import type { Storage } from "./storage.ts";

/** What the program units of all the files share while they are lowered. */
export class World {
  readonly build: Builder;
  readonly scopes: Scope[] = [];
  readonly modules = new Map<string, Scope>();
  readonly externals = new Map<string, Scope>();
  /** The procedures that something calls, in the order in which they were met. */
  readonly reached = new Set<Scope>();
  readonly storage: Storage = new Map();
  /** Of the DO loops round the statement at hand. */
  readonly indices = new Set<ScalarVariable>();
  readonly sizes: Size[] = [];
  /** The names that kinds are made of. */
  readonly kinds = new Set<string>();
  /** The overrides that were used, as the user spelled them. */
  readonly known = new Set<string>();
  /** Whether what the program writes to a file can come back to it. */
  readonly readsFiles: boolean;
  private readonly overrides: ReadonlyMap<string, string>;

  constructor(units: readonly ProgramUnit[], overrides: ReadonlyMap<string, string>) {
    this.build = new Builder(units[0].span);
    this.overrides = overrides;
    this.readsFiles = nodesIn(units).some(
      (node) => node.kind === "io" && node.verb === "read" && node.controls[0]?.value.kind !== "star",
    );
    for (const unit of units) this.add(unit);
    const checked = new Set<Scope>();
    for (const module of this.modules.values()) checkAcyclic(module, checked);
  }

  /** The value given on the command line for a name, in any case. */
  override(name: string): string | undefined {
    const given = [...this.overrides].filter(([spelling]) => spelling.toLowerCase() === name);
    for (const [spelling] of given) this.known.add(spelling);
    return given.at(-1)?.[1];
  }

  add(unit: ProgramUnit, host?: Scope): Scope {
    const scope = new Scope(this, unit, host);
    const { text, span } = unit.name;
    this.scopes.push(scope);
    const table = unit.kind === "module" ? this.modules : this.externals;
    if (host) {
      if (host.meanings.get(text)?.kind === "procedure") refuse("type", `${text} is defined twice`, span);
      host.meanings.set(text, { kind: "procedure", definition: scope });
    } else if (unit.kind !== "program" && unit.kind !== "block data") {
      const earlier = table.get(text)?.unit.span;
      if (earlier) refuse("type", `${text} is already defined at ${earlier.file}:${earlier.line}`, span);
      table.set(text, scope);
    }
    for (const inner of unit.contains) this.add(inner, scope);
    return scope;
  }
}
