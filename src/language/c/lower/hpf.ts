import type { Action, Axis, Term, View } from "../../../ir/unit.ts";
import { parseDirective, startsMapping, startsRemapping } from "../../hpf/directive.ts";
import { Directives, type Host } from "../../hpf/directives.ts";
import { Cursor } from "../../syntax/cursor.ts";
import type { Token } from "../../syntax/token.ts";
import { cast, numberOf, ZERO } from "../../terms.ts";
import type { Directive, ExpressionOf, Variable } from "../tree.ts";
import type { Lowering } from "./context.ts";
import { contentsOf, loaded } from "./conversion.ts";
import { cellsOf } from "./layout.ts";
import { advanced } from "./member.ts";
import { integerOf } from "./operators.ts";

/** The `#pragma hpf` lines of a function or of the files. */
export interface Mapper {
  readonly directives: Directives;
  readonly mapped: readonly Token[];
  /** Flat arrays and tables of row pointers, whose dimensions only the normalizer finds. */
  readonly shapeless: Map<View, number>;
  /** Carries out a directive where it stands. All but REDISTRIBUTE and REALIGN map every array that has storage. */
  reach(line?: Directive): void;
  /** Maps a variable that has just been given storage, and what is aligned with it. */
  stored(variable: Variable): void;
}

const cursorOf = ({ tokens, span }: Directive): Cursor => new Cursor(tokens, "the end of the directive", span);

export function readDirectives(cx: Lowering, lines: readonly Directive[], outer?: Mapper): Mapper {
  const shapeless = outer?.shapeless ?? new Map<View, number>();
  const directives = new Directives(hostOf(cx, lines, shapeless), () => (outer ? [outer.directives] : []));
  for (const line of lines) {
    const note = directives.read(cursorOf(line));
    if (note) cx.report.notes.push(note);
  }
  const mapped = [...(outer?.mapped ?? []), ...directives.mapped];
  const emit = (actions: readonly Action[]): void =>
    actions.forEach((action) => cx.emit(withoutShapes(cx, action, shapeless)));
  const mapAll = (): void => emit(mapped.flatMap(({ text }) => directives.map(text)));
  return {
    directives,
    mapped,
    shapeless,
    reach(line) {
      if (line && startsRemapping(cursorOf(line))) return emit(directives.remap(cursorOf(line)));
      emit(directives.processors());
      mapAll();
    },
    stored({ name }) {
      if (mapped.some(({ text }) => text === name)) mapAll();
    },
  };
}

function hostOf(cx: Lowering, lines: readonly Directive[], shapeless: Map<View, number>): Host {
  const scopes = new Map(lines.flatMap(({ tokens, scope }) => tokens.map((token) => [token, scope] as const)));
  const ranks = ranksIn(lines);

  function nameOf(token: Token): ExpressionOf<"name"> {
    const { text, span } = token;
    const entity = (scopes.get(token) ?? lines[0]?.scope)?.find(text);
    if (!entity || entity.kind === "typedef") cx.fail("undeclared", `${text} is not declared`, span);
    return { kind: "name", entity, span };
  }

  function array(token: Token): { view: View; rank: number } | undefined {
    const name = nameOf(token);
    const { entity } = name;
    if (entity.kind !== "variable" || (entity.storage === "automatic" && !cx.places.has(entity))) return undefined;
    const value = loaded(cx, cx.expression(name));
    if (value.kind !== "pointer") return undefined;
    const [[first], [cell, ...others]] = [advanced(cx, value, ZERO).parts, cellsOf(cx, value.type.to)];
    if (first.kind !== "element" || others.length > 0) {
      cx.report.note(
        "directive",
        `the directive for ${token.text} is passed over: it is not an array of numbers`,
        token.span,
      );
      return undefined;
    }
    const rank = ranks.get(token.text) ?? (cell.element === "pointer" ? 2 : 1);
    if (cell.element !== "pointer" && (cell.dimensions.length > 0 || rank === 1)) {
      return { view: first.of, rank: cell.dimensions.length + 1 };
    }
    const [view] = contentsOf(cx, value) as View[];
    shapeless.set(view, rank);
    return { view, rank };
  }

  const integer = (token: Token): Term => cast(integerOf(cx, cx.expression(nameOf(token)), "a directive"), "int32");
  return { origin: 0, integer, array };
}

/** How many dimensions the directives take each array to have. */
function ranksIn(lines: readonly Directive[]): Map<string, number> {
  const ranks = new Map<string, number>();
  for (const fact of lines.map(cursorOf).filter(startsMapping).flatMap(parseDirective)) {
    const listed = fact.kind === "distribute" ? fact.formats : fact.kind === "align" ? fact.source : undefined;
    if (listed) ranks.set(fact.name.text, listed.length);
    if (fact.kind === "align" && fact.subscripts) ranks.set(fact.target.text, fact.subscripts.length);
  }
  return ranks;
}

/** Where a mapping would need the bounds of a shapeless array, it keeps only a format for each dimension. */
function withoutShapes(cx: Lowering, action: Action, shapeless: ReadonlyMap<View, number>): Action {
  if (action.kind === "if") return { ...action, body: action.body.map((inner) => withoutShapes(cx, inner, shapeless)) };
  if (action.kind !== "map") return action;
  const { of, template, onto, span } = action;
  if (!shapeless.has(of) && !template.some(({ lower }) => lower.kind === "bound" && shapeless.has(lower.of)))
    return action;
  const along = ({ alignment }: Axis): number => (alignment.kind === "subscript" ? alignment.dimension : -1);
  const shifts = ({ alignment }: Axis): boolean =>
    alignment.kind !== "subscript" || numberOf(alignment.scale) !== 1 || !!numberOf(alignment.offset);
  if (action.moves || template.some(shifts)) {
    const message = "a flat array or one of row pointers takes only a first layout, without offsets or strides";
    cx.report.note("directive", `${message}; declare it as a[n][m]`, span);
  }
  const rank = shapeless.get(of) ?? Math.max(...template.map(along)) + 1;
  const formats = Array.from(
    { length: rank },
    (_, d) => template.find((axis) => along(axis) === d)?.format ?? { kind: "collapsed" as const },
  );
  return { kind: "distribute", of, formats, onto, span };
}
