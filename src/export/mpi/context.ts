import { elementsIn, sameExpression, scalarsIn } from "../../ir/expression.ts";
import type { Element, Loop, ScalarVariable, Statement } from "../../ir/program.ts";
import { stagesByStatement, type Need, type Spmd, type Stages } from "../../ir/spmd.ts";
import { allStatements, childrenOf, expressionsOf } from "../../ir/statement.ts";
import { Arrays, type Copy } from "./arrays.ts";
import { Expressions } from "./expressions.ts";
import { Grid } from "./grid.ts";
import { findHalos } from "./halos.ts";
import { Names } from "./names.ts";

/** What all parts of one exported program share. */
export class Context {
  readonly spmd: Spmd;
  readonly names = new Names();
  readonly grid: Grid;
  readonly arrays: Arrays;
  readonly expressions: Expressions;
  readonly cautious: Expressions;
  readonly stages: ReadonlyMap<Statement, Stages>;
  readonly statements: readonly Statement[];
  /** The functions and exchanges, in the order in which they were first wanted. */
  readonly definitions: string[] = [];
  /** The scalars that the code mentions. */
  readonly scalars = new Set<ScalarVariable>();
  /** The scalars that are read other than as the index of a loop around the reader. */
  readonly lasting = new Set<ScalarVariable>();
  /** The buffers of far needs, and of the partial results of array reductions. */
  readonly copies = new Map<Need, Copy>();
  /** For a loop that is cut into slivers: the first trip of the current one. */
  readonly sliverStarts = new Map<Loop, ScalarVariable>();
  private readonly copyOf = new Map<Element, Copy>();
  private readonly loops = new Map<Statement, readonly Loop[]>();

  constructor(spmd: Spmd) {
    this.spmd = spmd;
    this.statements = allStatements(spmd.program.body);
    this.stages = stagesByStatement(spmd.fetches);
    this.survey(spmd.program.body, []);
    const halos = findHalos(spmd, (statement) => this.loopsAround(statement));
    this.grid = new Grid(spmd.ranks, this.names);
    this.arrays = new Arrays(spmd, halos, this.grid, this.names);
    const variables = {
      scalar: (variable: ScalarVariable): string => this.scalar(variable),
      element: (element: Element, subscripts: readonly string[]): string =>
        `${this.copyOf.get(element)?.macro ?? this.arrays.macro(element.array)}(${subscripts.join(", ")})`,
    };
    [this.expressions, this.cautious] = [new Expressions(variables), new Expressions(variables, true)];
    this.giveCopies(halos.far);
  }

  scalar(variable: ScalarVariable): string {
    this.scalars.add(variable);
    return this.names.of(variable);
  }

  /** Outermost first. */
  loopsAround(statement: Statement): readonly Loop[] {
    return this.loops.get(statement) ?? [];
  }

  /** Whether there are messages inside a statement, so that every rank has to go through it. */
  communicates(statement: Statement): boolean {
    return allStatements(childrenOf(statement)).some(
      (inner) => this.stages.has(inner) || this.spmd.combines.some(({ loop }) => loop === inner),
    );
  }

  private survey(body: readonly Statement[], loops: readonly Loop[]): void {
    for (const statement of body) {
      this.loops.set(statement, loops);
      for (const variable of expressionsOf(statement).flatMap(scalarsIn))
        if (!loops.some(({ index }) => index === variable)) this.lasting.add(variable);
      this.survey(childrenOf(statement), statement.kind === "loop" ? [...loops, statement] : loops);
    }
  }

  private giveCopies(far: ReadonlySet<Need>): void {
    const elements = new Set(this.statements.flatMap(expressionsOf).flatMap(elementsIn));
    const give = (need: Need, partial: boolean, users: readonly Element[]): void => {
      const copy = this.arrays.copy(need.element.array, partial);
      this.copies.set(need, copy);
      for (const element of users) this.copyOf.set(element, copy);
    };
    for (const need of far) {
      const { element } = need;
      // Where a nest has been cut into an interior and edges, each piece has a duplicate of the reference.
      const isDuplicate = (other: Element): boolean => other.span === element.span && sameExpression(other, element);
      give(need, false, [element, ...(elements.has(element) ? [] : [...elements].filter(isDuplicate))]);
    }
    for (const need of this.spmd.combines.flatMap((combine) => (combine.kind === "array" ? combine.needs : []))) {
      const operands = expressionsOf(need.statement).flatMap(elementsIn);
      give(need, true, [need.element, ...operands.filter((other) => sameExpression(other, need.element))]);
    }
  }
}
