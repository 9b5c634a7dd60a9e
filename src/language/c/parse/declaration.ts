import { refuse } from "../../../ir/diagnostic.ts";
import type { Directive, Function, Statement, Variable } from "../tree.ts";
import { adjusted, type Field, type FunctionType } from "../types.ts";
import { parseDeclarator, specifiers } from "./declarator.ts";
import { parseInitializer } from "./expression.ts";
import { inScope, semicolon, type Parser } from "./parser.ts";
import { startsType } from "./specifiers.ts";

/** Reads a declaration or the definition of a function, and returns what has to be done where it stands. */
export function parseDeclaration(parser: Parser): Statement[] {
  const { cursor } = parser;
  const { type: base, storage } = specifiers(parser);
  const statements: Statement[] = [];
  if (cursor.accept(";")) return statements;
  do {
    const declared = parseDeclarator(parser, base);
    const { name, type, span } = declared;
    if (!name) cursor.fail("a name");
    if (storage === "typedef") {
      parser.scope.names.set(name, { kind: "typedef", type });
      if (parser.scope.outer) statements.push({ kind: "typedef", type, span });
    } else if (type.kind === "function") {
      const entity = declareFunction(parser, declared, type, storage);
      if (startsBody(parser, type)) return define(parser, entity, declared, type, storage === "__weak");
    } else {
      const variable = declareVariable(parser, declared, storage);
      if (variable.storage === "automatic")
        statements.push({ kind: "variable", variable, span: cursor.spanFrom(span) });
    }
  } while (cursor.accept(","));
  semicolon(parser);
  return statements;
}

/** Old-style declarations of the parameters may come first; a prototype that lacks its semicolon has no such names. */
function startsBody(parser: Parser, { parameters = [] }: FunctionType): boolean {
  const { cursor } = parser;
  const named = parameters.length > 0 && ["(", ","].some((mark) => cursor.at(mark, -3));
  return cursor.at("{") || (named && cursor.peek(-2).text === parameters.at(-1)?.name && startsType(parser));
}

function declareFunction(parser: Parser, { name, span }: Field, type: FunctionType, storage?: string): Function {
  const { scope, linkage } = parser;
  const visible = scope.file.names.get(name);
  const external = linkage.externals.get(name);
  // A function that was called before any declaration may still turn out to be static.
  const linked =
    storage !== "static" || (external?.kind === "function" && external.span.file === span.file && !external.definition);
  const earlier = visible?.kind === "function" ? visible : linked ? external : undefined;
  const entity: Function = earlier?.kind === "function" ? earlier : { kind: "function", name, span, type };
  if (!entity.definition && (type.parameters || !entity.type.parameters)) entity.type = type;
  if (storage !== "static" && entity !== visible) linkage.externals.set(name, entity);
  scope.names.set(name, entity);
  return entity;
}

function define(parser: Parser, entity: Function, { name, span }: Field, type: FunctionType, weak: boolean): [] {
  const { owner, linkage } = parser;
  const { parameters = [] } = type;
  const directives: Directive[] = [];
  if (parser.scope.outer) {
    refuse("syntax", `${name} is defined inside ${owner.name}; is a '}' missing before it?`, span);
  }
  parser.owner = { name, directives };
  try {
    const body = inScope(parser, () => {
      for (const parameter of parameters) parser.scope.names.set(parameter.name, parameter);
      while (!parser.cursor.at("{")) retypeParameters(parser, parameters);
      return parser.block();
    });
    if (entity.definition && weak) return [];
    if (entity.definition && !entity.definition.weak) {
      refuse(
        "type",
        `${name} is already defined at ${entity.span.file}:${entity.span.line}; keep one of the two`,
        span,
      );
    }
    Object.assign(entity, { span, type, definition: { parameters, body, directives, weak } });
    if (!weak) linkage.functions.push(entity);
    return [];
  } finally {
    parser.owner = owner;
  }
}

function retypeParameters(parser: Parser, parameters: readonly Variable[]): void {
  if (!startsType(parser)) parser.cursor.fail("'{'");
  const base = specifiers(parser).type;
  for (const { name, type, span } of parser.cursor.list(() => parseDeclarator(parser, base))) {
    const parameter = parameters.find((each) => each.name === name);
    if (!parameter) refuse("undeclared", `${name} is not a parameter of ${parser.owner.name}`, span);
    Object.assign(parameter, { type: adjusted(type), written: type });
  }
  semicolon(parser);
}

function declareVariable(parser: Parser, { name, span, type }: Field, storage?: string): Variable {
  const { cursor, scope, linkage } = parser;
  const global = !scope.outer || storage === "extern";
  const linked = global && storage !== "static";
  const earlier = (global ? scope.file : scope).names.get(name) ?? (linked ? linkage.externals.get(name) : undefined);
  const twice = (): never => refuse("type", `${name} is declared twice; rename one of the two`, span);
  if (earlier && !global) twice();
  const variable: Variable =
    earlier?.kind === "variable" && earlier.storage !== "free"
      ? earlier
      : { kind: "variable", name, span, type, storage: "extern" };
  scope.names.set(name, variable);
  if (linked && variable !== earlier) linkage.externals.set(name, variable);
  if ((storage !== "extern" || cursor.at("=")) && !variable.initializer) {
    if (global && variable.storage === "extern") linkage.statics.push(variable);
    Object.assign(variable, { span, type, storage: global || storage === "static" ? "static" : "automatic" });
  }
  if (cursor.accept("=")) variable.initializer = variable.initializer ? twice() : parseInitializer(parser);
  return variable;
}
