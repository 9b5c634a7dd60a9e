import type { View } from "../../../ir/unit.ts";
import { Directives } from "../../hpf/directives.ts";
import { Cursor } from "../../syntax/cursor.ts";
import type { Token } from "../../syntax/token.ts";
import { cast, ZERO } from "../../terms.ts";
import type { Directive, Expression, Variable } from "../tree.ts";
import type { Lowering } from "./context.ts";
import { loaded } from "./conversion.ts";
import { integerOf } from "./operators.ts";
import { cellsOf } from "./layout.ts";
import { advanced } from "./member.ts";

/** The `#pragma hpf` lines of a function or of the files. */
export interface Mapper {
  readonly directives: Directives;
  readonly mapped: readonly Token[];
  /** Maps every array that has storage. Given a variable, it does so only if a directive names that. */
  remap(this: void, variable?: Variable): void;
}

export function readDirectives(cx: Lowering, lines: readonly Directive[], outer?: Mapper): Mapper {
  const scopes = new Map(lines.flatMap(({ tokens, scope }) => tokens.map((token) => [token, scope] as const)));
  function nameOf(token: Token): Expression & { kind: "name" } {
    const { text, span } = token;
    const entity = (scopes.get(token) ?? lines[0].scope).find(text);
    if (!entity || entity.kind === "typedef") cx.fail("undeclared", `${text} is not declared`, span);
    return { kind: "name", entity, span };
  }

  function array(token: Token): { view: View; rank: number } | undefined {
    const name = nameOf(token);
    if (name.entity.kind !== "variable" || (name.entity.storage === "automatic" && !cx.places.has(name.entity)))
      return undefined;
    const value = loaded(cx, cx.expression(name));
    if (value.kind !== "pointer") return undefined;
    const { to } = value.type;
    const [[first], cells] = [advanced(cx, value, ZERO).parts, cellsOf(cx, to)];
    if (first.kind !== "element" || cells.length > 1 || cells[0].element === "pointer") {
      cx.report.note(
        "directive",
        `the directive for ${token.text} is passed over: it is not a plain array of numbers`,
        token.span,
      );
      return undefined;
    }
    return { view: first.of, rank: cells[0].dimensions.length + 1 };
  }

  const integer = (token: Token) => cast(integerOf(cx, cx.expression(nameOf(token)), "a directive"), "int32");
  const directives = new Directives({ origin: 0, integer, array }, () => (outer ? [outer.directives] : []));
  for (const { tokens, span } of lines) {
    const note = directives.read(new Cursor(tokens, "the end of the directive", span));
    if (note) cx.report.notes.push(note);
  }
  const mapped = [...(outer?.mapped ?? []), ...directives.mapped];
  function remap(variable?: Variable): void {
    if (variable && !mapped.some(({ text }) => text === variable.name)) return;
    const actions = [
      ...(variable ? [] : directives.processors()),
      ...mapped.flatMap(({ text }) => directives.map(text)),
    ];
    for (const action of actions) cx.emit(action);
  }
  return { directives, mapped, remap };
}
