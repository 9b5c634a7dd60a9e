import type {
  ArrayVariable,
  Assign,
  Element,
  Loop,
  Program,
  ScalarVariable,
  Statement,
  Variable,
} from "../../ir/program.ts";
import { allStatements, assignedIn } from "../../ir/statement.ts";

export type Write = Assign & { readonly target: Element };

export const isWrite = (statement: Statement): statement is Write =>
  statement.kind === "assign" && statement.target.kind === "element";

/** Where each statement of a program stands. */
export class Outline {
  /** In source order. */
  readonly statements: readonly Statement[];
  /** Where the measured region starts or ends. */
  readonly marks: readonly Statement[];
  private readonly places = new Map<Statement, { parent?: Statement; siblings: readonly Statement[]; at: number }>();
  private readonly assigned = new Map<Statement, Set<Variable>>();
  private readonly contents = new Map<Statement, Statement[]>();

  constructor(program: Program) {
    this.statements = allStatements(program.body);
    this.marks = this.statements.filter(({ kind }) => kind === "measure");
    const place = (siblings: readonly Statement[], parent?: Statement): void =>
      siblings.forEach((statement, at) => this.places.set(statement, { parent, siblings, at }));
    place(program.body);
    for (const statement of this.statements) {
      if ("body" in statement) place(statement.body, statement);
      if (statement.kind === "if") place(statement.otherwise, statement);
    }
  }

  parentOf(statement: Statement): Statement | undefined {
    return this.places.get(statement)!.parent;
  }

  /** Innermost first. */
  ancestorsOf(statement: Statement): Statement[] {
    const parent = this.parentOf(statement);
    return parent ? [parent, ...this.ancestorsOf(parent)] : [];
  }

  /** Innermost first. */
  loopsAround(statement: Statement): Loop[] {
    return this.ancestorsOf(statement).filter((ancestor) => ancestor.kind === "loop");
  }

  /** The loop around the statement that has this index, if there is one. */
  loopOf(index: ScalarVariable, statement: Statement): Loop | undefined {
    return this.loopsAround(statement).find((loop) => loop.index === index);
  }

  /** The statements before this one in its own list. */
  before(statement: Statement): Statement[] {
    const { siblings, at } = this.places.get(statement)!;
    return siblings.slice(0, at);
  }

  after(statement: Statement): Statement[] {
    const { siblings, at } = this.places.get(statement)!;
    return siblings.slice(at + 1);
  }

  /** Whether the statement, or one inside it, assigns the variable. */
  assigns(statement: Statement, variable: Variable): boolean {
    if (!this.assigned.has(statement)) this.assigned.set(statement, assignedIn([statement]));
    return this.assigned.get(statement)!.has(variable);
  }

  /** The statement and all those inside it. */
  inside(statement: Statement): readonly Statement[] {
    if (!this.contents.has(statement)) this.contents.set(statement, allStatements([statement]));
    return this.contents.get(statement)!;
  }

  writesIn(statement: Statement, array: ArrayVariable): Write[] {
    return this.inside(statement).filter((part): part is Write => isWrite(part) && part.target.array === array);
  }
}
