import { refuse, Refusal } from "../../../ir/diagnostic.ts";
import { read } from "../../../ir/expression.ts";
import type { Procedure, Term } from "../../../ir/unit.ts";
import { isInteger, type ValueType } from "../../../ir/value.ts";
import { Directives } from "../../hpf/directives.ts";
import type { Token } from "../../syntax/token.ts";
import { cast, numberOf } from "../../terms.ts";
import type { Control, Declaration, Expression, Name, ProgramUnit, TypeSyntax, Use } from "../syntax/tree.ts";
import { namesIn } from "../syntax/walk.ts";
import type { Builder, Frame } from "./builder.ts";
import { dataNames } from "./data.ts";
import { declare, enter } from "./declare.ts";
import { describe, onlyAccess, type Description } from "./entities.ts";
import { lowerExpression } from "./expression.ts";
import { findInModules } from "./modules.ts";
import type { Operand } from "./operand.ts";
import { componentOf } from "./records.ts";
import type { ArraySymbol, Meaning, Type } from "./symbols.ts";
import { nameOfType, resolveType } from "./types.ts";
import type { World } from "./world.ts";

/** The names of a program unit, of a BLOCK or of an index, each worked out when it is first needed. */
export class Scope {
  readonly world: World;
  readonly build: Builder;
  readonly unit: ProgramUnit;
  readonly parent?: Scope;
  /** The scope of the program unit that this one is part of. */
  readonly home: Scope;
  readonly procedure: Procedure;
  /** Where the actions go that make its variables. */
  readonly frame: Frame;
  readonly descriptions = new Map<string, Description>();
  readonly meanings = new Map<string, Meaning>();
  readonly directives: Directives;
  /** The variables that DATA statements give values to. */
  readonly inData: ReadonlyMap<string, Name>;
  private readonly declarations = new Map<Declaration["kind"], Declaration[]>();
  private readonly resolving = new Set<string>();
  private prepared = false;

  /** Given `block`, the scope is a construct within `parent`. Otherwise it is the unit's, with `parent` as its host. */
  constructor(world: World, unit: ProgramUnit, parent?: Scope, block?: readonly Declaration[]) {
    [this.world, this.build, this.unit, this.parent] = [world, world.build, unit, parent];
    this.home = block && parent ? parent.home : this;
    const { name, span, kind, type, result = name, dummies } = unit;
    this.procedure =
      this.home === this ? { name: name.text, span, parameters: [], locals: [], body: [] } : this.home.procedure;
    const isStatic = kind === "module" || kind === "block data";
    this.frame = isStatic
      ? this.build.setup
      : { actions: block ? [] : this.procedure.body, locals: this.procedure.locals };
    for (const declaration of block ?? unit.declarations) {
      const alike = this.declarations.get(declaration.kind) ?? [];
      this.declarations.set(declaration.kind, alike);
      alike.push(declaration);
    }
    this.inData = new Map(dataNames(this).map((initialized) => [initialized.text, initialized]));
    const own = block
      ? []
      : dummies.filter(({ text }) => text !== "*").map((dummy) => ({ name: dummy, attributes: ["dummy"] }));
    const entities = [
      ...own,
      ...(!block && kind === "function" ? [{ name: result, type, attributes: ["result"] }] : []),
    ];
    for (const entity of [...entities, ...this.all("entity").map((declaration) => declaration.entity)]) {
      this.build.attempt(entity.name.span, () => describe(this.descriptions, entity));
    }
    for (const generic of this.all("generic")) this.meanings.set(generic.name.text, { ...generic, scope: this });
    const asName = ({ text, span: at }: Token): Name => ({ kind: "name", text, span: at });
    this.directives = new Directives(
      { origin: 1, integer: (token) => this.index(asName(token)), array: (token) => this.mappable(asName(token)) },
      () =>
        [parent, ...this.all("use").map((use) => this.moduleOf(use))].flatMap((outer) =>
          outer ? [outer.directives] : [],
        ),
    );
  }

  all<Kind extends Declaration["kind"]>(kind: Kind): (Declaration & { kind: Kind })[] {
    return (this.declarations.get(kind) ?? []) as (Declaration & { kind: Kind })[];
  }

  /** Makes its variables, and gives them their first values and their layouts. */
  prepare(): void {
    if (this.prepared) return;
    this.prepared = true;
    this.parent?.prepare();
    for (const use of this.all("use")) this.moduleOf(use)?.prepare();
    this.build.within(this.frame, this.unit.span, () => enter(this));
  }

  block(declarations: readonly Declaration[]): Scope {
    return new Scope(this.world, this.unit, this, declarations);
  }

  interfaceBody(unit: ProgramUnit): Scope {
    return new Scope(this.world, unit, this);
  }

  binding(name: Name, meaning: Meaning): Scope {
    const inner = this.block([]);
    inner.meanings.set(name.text, meaning);
    return inner;
  }

  /** What the name is declared to be, here or further out. */
  find(name: Name): Meaning | undefined {
    if (name.text.includes("%")) return componentOf(this.find({ ...name, text: name.text.split("%")[0] }), name);
    const meaning = this.findHere(name) ?? this.parent?.find(name);
    if (meaning?.kind === "refused") throw meaning.refusal;
    return meaning;
  }

  findHere(name: Name): Meaning | undefined {
    const { text, span } = name;
    const [known, description] = [this.meanings.get(text), this.descriptions.get(text)];
    if (known) return known;
    if (!description || onlyAccess(description)) return findInModules(this, name);
    if (this.resolving.has(text)) refuse("type", `the declaration of ${text} depends on itself`, span);
    this.resolving.add(text);
    return this.remember(text, () =>
      this.build.within(this.frame, description.name.span, () => declare(this, description)),
    );
  }

  /** As `find`, but a name that is not declared becomes a scalar of its implicit type. */
  meaning(name: Name): Meaning {
    if (!this.find(name)) {
      this.home.remember(name.text, () => {
        const type = this.home.typeOf(name);
        const variable = { kind: "scalar", name: name.text, type: type.type } as const;
        if (!this.home.savesAll) this.home.frame.locals.push(variable);
        return { kind: "scalar", ...type, place: read(variable) };
      });
    }
    return this.find(name) ?? this.meaning(name);
  }

  get savesAll(): boolean {
    return this.frame === this.build.setup || this.all("default").some(({ attribute }) => attribute === "save");
  }

  /** The declared or implicit type of a name. */
  typeOf(name: Name): Type {
    const declared = this.descriptions.get(name.text)?.type;
    if (!declared && !this.descriptions.has(name.text) && this.parent) {
      const outer = this.home === this ? this.parent.declares(name.text) : true;
      if (outer) return this.parent.typeOf(name);
    }
    const type = declared ?? this.implicitType(name);
    return resolveType(
      this,
      type ?? refuse("undeclared", `${name.text} is not declared, and IMPLICIT NONE is in force`, name.span),
    );
  }

  implicitType(name: Name): TypeSyntax | undefined {
    const rule = this.all("implicit").find(({ letters }) => letters.includes(name.text[0]));
    if (rule || this.parent) return rule ? rule.type : this.parent?.implicitType(name);
    return { base: /^[i-n]/.test(name.text) ? "integer" : "real", span: name.span };
  }

  /** The type of an index that is local to a FORALL or an implied DO. */
  indexType(name: Name): ValueType {
    const meaning = this.find(name);
    return meaning?.kind === "scalar" && isInteger(meaning.type) ? meaning.type : "int32";
  }

  /** The procedure that a name calls. Within a function, its own name is also its result. */
  definitionOf(name: Name): Scope | undefined {
    const meaning = this.find(name);
    if (meaning?.kind === "procedure" && meaning.definition) return meaning.definition;
    return this.world.externals.get(name.text);
  }

  moduleOf({ module }: Use): Scope | undefined {
    return this.world.modules.get(module.text);
  }

  applyDirectives({ handle, scope = this }: ArraySymbol): void {
    const own = scope.directives.map(handle.name);
    this.build.emitAll(own.length > 0 ? own : this.directives.map(handle.name));
  }

  operand(expression: Expression): Operand {
    return lowerExpression(this, expression);
  }

  scalar(expression: Expression, wanted?: "an integer" | "LOGICAL" | "CHARACTER"): Term {
    const operand = this.operand(expression);
    const found = isInteger(operand.type) && wanted === "an integer" ? wanted : nameOfType(operand.type);
    if (wanted && found !== wanted) refuse("type", `expected ${wanted} but this is ${found}`, expression.span);
    return operand.shape.length === 0
      ? operand.at([])
      : refuse("type", "expected a scalar but this is an array", expression.span);
  }

  index(expression: Expression): Term {
    return cast(this.scalar(expression, "an integer"), "int32");
  }

  condition(expression: Expression): Term {
    return this.scalar(expression, "LOGICAL");
  }

  /** The first value, the last and perhaps the step. */
  limits({ first, last, step }: Control): Term[] {
    const limits = [first, last, ...(step ? [step] : [])].map((limit) => this.scalar(limit, "an integer"));
    return step && numberOf(limits[2]) === 0 ? refuse("type", "the step of a loop cannot be zero", step.span) : limits;
  }

  constant(expression: Expression): number {
    return numberOf(this.index(expression)) ?? refuse("type", "this must be a constant", expression.span);
  }

  /** The value of a kind. The PARAMETERs in it are no sizes. */
  kind(expression: Expression): number {
    for (const name of namesIn(expression)) this.world.kinds.add(name);
    return this.constant(expression);
  }

  protected declares(text: string): boolean {
    return this.descriptions.has(text) || (this.parent?.declares(text) ?? false);
  }

  private remember(text: string, resolve: () => Meaning): Meaning {
    let meaning: Meaning;
    try {
      meaning = resolve();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      meaning = { kind: "refused", refusal: error };
    }
    this.meanings.set(text, meaning);
    return meaning;
  }

  private mappable(name: Name): { view: ArraySymbol["handle"]; rank: number } | undefined {
    const meaning =
      this.find(name) ?? refuse("directive", `${name.text} is not a declared array or template`, name.span);
    return meaning.kind === "array" ? { view: meaning.handle, rank: meaning.rank } : undefined;
  }
}
