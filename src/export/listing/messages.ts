import type { Home } from "../../ir/layout.ts";
import type { Statement } from "../../ir/program.ts";
import {
  countsEachTerm,
  scalarsOf,
  stagesByStatement,
  type Combine,
  type Fetch,
  type Spmd,
  type Stages,
} from "../../ir/spmd.ts";
import { exchangeLines, type ExchangeLine } from "./exchange-lines.ts";
import type { GridNames } from "./grid-names.ts";
import { comment, line, type ListingLine } from "./line.ts";
import { SYNTAX, type Syntax } from "./syntax.ts";
import type { Direction } from "./transfers.ts";

const OPERATIONS: Partial<Record<string, string>> = { add: "sum", multiply: "product" };

/** The lines of a listing that communicate. `known` are the pins that hold where a line stands. */
export class Messages {
  readonly stages: ReadonlyMap<Statement, Stages>;
  private readonly spmd: Spmd;
  private readonly names: GridNames;
  private readonly syntax: Syntax;

  constructor(spmd: Spmd, names: GridNames) {
    this.spmd = spmd;
    this.names = names;
    this.syntax = SYNTAX[spmd.program.language];
    this.stages = stagesByStatement(spmd.fetches.filter(({ measured }) => measured));
  }

  before(statement: Statement, known: Home, directions: readonly Direction[] = ["send", "receive"]): ListingLine[] {
    return (this.stages.get(statement) ?? []).flatMap(({ sends, receives }) => [
      ...(sends[0]?.collective
        ? [comment(`Together, these messages are one ${sends[0].collective}:`, this.syntax)]
        : []),
      ...directions.flatMap((direction) =>
        (direction === "send" ? sends : receives).flatMap((fetch) => this.fetch(fetch, direction, known)),
      ),
    ]);
  }

  /** What each rank's partial results start from. */
  starts(loop: Statement): ListingLine[] {
    return this.combinesOf(loop).flatMap(({ kind, variable, operator }) => {
      const name = this.names.printer.nameOf(variable);
      if (kind === "array") return comment(`In this loop, ${name} stands for my own partial results.`, this.syntax);
      return countsEachTerm(operator)
        ? line(`if (me > 0) ${name} = ${operator === "multiply" ? 1 : 0}${this.syntax.end}`, loop.span)
        : [];
    });
  }

  after(loop: Statement, known: Home): ListingLine[] {
    return this.combinesOf(loop).flatMap((combine): ListingLine[] => {
      const operation = OPERATIONS[combine.operator] ?? combine.operator;
      if (combine.kind === "array") {
        const lines = (direction: Direction): ExchangeLine[] =>
          exchangeLines({ parts: [combine.needs] }, direction, this.spmd, this.names);
        return [
          ...lines("receive").map((each) =>
            this.guarded(each, `send partial ${each.data} to ${each.peer}`, "combine", known),
          ),
          ...lines("send").map((each) =>
            this.guarded(
              each,
              `receive partial ${each.data} from ${each.peer} into its ${operation}`,
              "combine",
              known,
            ),
          ),
        ];
      }
      const scalars = scalarsOf(combine).map(this.names.printer.nameOf).join(", ");
      const text = `${scalars} = ${combine.scan ? "scan_of_lower_ranks" : "allreduce"}(${operation}, ${scalars})`;
      return [this.guarded({ tests: [], references: [combine.reference] }, text, "combine", known)];
    });
  }

  private combinesOf(statement: Statement): Combine[] {
    return this.spmd.combines.filter(({ loop }) => loop === statement);
  }

  private fetch(fetch: Fetch, direction: Direction, known: Home): ListingLine[] {
    return exchangeLines(fetch, direction, this.spmd, this.names).map((each) =>
      this.guarded(
        each,
        `${direction} ${each.data} ${direction === "send" ? "to" : "from"} ${each.peer}`,
        direction,
        known,
      ),
    );
  }

  private guarded(
    { tests, references }: Pick<ExchangeLine, "tests" | "references">,
    text: string,
    kind: ListingLine["kind"],
    known: Home,
  ): ListingLine {
    const settled = this.names.tests(known);
    const open = tests.filter((test) => !settled.includes(test));
    const guard = open.length > 0 ? `if (${open.join(this.syntax.and)}) ` : "";
    return { text: guard + text + this.syntax.end, kind, span: this.spmd.references[references[0]].span, references };
  }
}
