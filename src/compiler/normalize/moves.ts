import type { Span } from "../../ir/diagnostic.ts";
import type { ArrayVariable, Expression, Label, Program, Statement } from "../../ir/program.ts";
import { remap } from "../../ir/remap.ts";
import { allStatements } from "../../ir/statement.ts";
import { withPlanes } from "./arrays.ts";
import { rewrite } from "./fold.ts";
import { endsAbruptly, withExpressions, type Body } from "./statements.ts";
import { moveIn, sameMapping, type Move, type Storage } from "./storage.ts";

/** For each array that has moved, the variable that holds its elements now. */
type Whereabouts = ReadonlyMap<ArrayVariable, ArrayVariable>;

/** Makes a variable of each mapping of an array, and copies between them. Where paths meet, they agree on one. */
export function resolveMoves(
  body: Body,
  arrays: ReadonlyMap<Storage, ArrayVariable>,
  language: Program["language"],
): Body {
  return allStatements(body).some(moveIn) ? new Mover(arrays, language).body(body) : body;
}

class Mover {
  private now: Whereabouts = new Map();
  private readonly versions = new Map<ArrayVariable, ArrayVariable[]>();
  private readonly beforeCalls = new Map<object, Whereabouts>();
  private readonly afterBlocks = new Map<Label, Whereabouts>();

  constructor(
    private readonly arrays: ReadonlyMap<Storage, ArrayVariable>,
    private readonly language: Program["language"],
  ) {}

  body(body: Body): Statement[] {
    return body.flatMap((statement) => this.statement(statement));
  }

  private statement(original: Statement): Body {
    const { span } = original;
    const move = moveIn(original);
    if (move) return this.move(move, span);
    const current = (part: Expression): Expression =>
      part.kind === "element" ? { ...part, array: this.now.get(part.array) ?? part.array } : part;
    const statement = withExpressions(original, (expression) => rewrite(expression, current));
    const before = this.now;
    switch (statement.kind) {
      case "loop":
      case "repeat":
        return [{ ...statement, body: this.ending(this.body(statement.body), before, span) }];
      case "if": {
        const body = this.body(statement.body);
        const taken = this.now;
        this.now = before;
        const otherwise = this.body(statement.otherwise);
        return [
          { ...statement, body, otherwise: endsAbruptly(body) ? otherwise : this.ending(otherwise, taken, span) },
        ];
      }
      case "block": {
        const body = this.body(statement.body);
        return [{ ...statement, body: this.ending(body, this.afterBlocks.get(statement.label) ?? this.now, span) }];
      }
      case "exit":
        if (!this.afterBlocks.has(statement.label)) this.afterBlocks.set(statement.label, before);
        return [...this.ending([], this.afterBlocks.get(statement.label)!, span), statement];
      default:
        return [statement];
    }
  }

  private move({ moved, mapping: given, during }: Move, span: Span): Body {
    const array = this.arrays.get(moved.group);
    if (!array) return [];
    if (during && !this.beforeCalls.has(during)) this.beforeCalls.set(during, this.now);
    if (!given)
      return this.ending([], new Map([...this.now, [array, this.beforeCalls.get(during!)!.get(array) ?? array]]), span);
    const mapping = withPlanes(given, array.dimensions.length - moved.dimensions!.length, this.language);
    const versions = this.versions.get(array) ?? [array];
    const version = versions.find((other) => sameMapping(other.mapping, mapping)) ?? {
      ...array,
      like: undefined,
      mapping,
    };
    this.versions.set(array, [...new Set([...versions, version])]);
    return this.ending([], new Map([...this.now, [array, version]]), span);
  }

  /** The statements, followed by what takes each array to where it is wanted. */
  private ending(body: Body, wanted: Whereabouts, span: Span): Body {
    const copies = [...new Set([...this.now.keys(), ...wanted.keys()])].flatMap((array) => {
      const [from, to] = [this.now, wanted].map((whereabouts) => whereabouts.get(array) ?? array);
      return from === to ? [] : remap(from, to, this.language, span);
    });
    this.now = wanted;
    return endsAbruptly(body) ? body : [...body, ...copies];
  }
}
