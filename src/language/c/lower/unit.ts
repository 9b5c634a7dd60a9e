import type { Diagnostic, Span } from "../../../ir/diagnostic.ts";
import type { Procedure, Unit } from "../../../ir/unit.ts";
import type { Definition, Directive } from "../tree.ts";
import { Characters } from "./characters.ts";
import { Lowering, type Facts } from "./context.ts";
import { lowerExpression } from "./expression.ts";
import { readDirectives } from "./hpf.ts";
import { enterFunction, enterMain, lowerProcedure } from "./procedure.ts";
import { lowerStatements } from "./statement.ts";

/** Where a program starts. */
export interface Entry {
  readonly name: string;
  readonly span: Span;
  readonly definition: Definition;
  /** Gives the free variables their storage, and returns what completes the unit. */
  prepare?(cx: Lowering): (unit: Unit) => Unit;
}

/** Lowers what `entry` reaches, again and again until a pass learns nothing new: twice, for most programs. */
export function lowerUnit(
  entry: Entry,
  directives: readonly Directive[],
): { unit: Unit; notes: readonly Diagnostic[] } {
  const facts: Facts = { characters: new Characters(), readsFiles: false };
  for (;;) {
    const readFiles = facts.readsFiles;
    const cx = new Lowering(facts, { expression: lowerExpression, statements: lowerStatements }, entry.span);
    const complete = entry.prepare?.(cx);
    const main = lowerAll(cx, entry, directives);
    if (facts.characters.settle() || facts.readsFiles !== readFiles) continue;
    cx.report.check();
    const unit: Unit = { language: "c", setup: cx.setup.prologue, main };
    return { unit: complete?.(unit) ?? unit, notes: cx.report.notes };
  }
}

function lowerAll(cx: Lowering, { name, span, definition }: Entry, directives: readonly Directive[]): Procedure {
  const outer = readDirectives(cx, directives);
  const main: Procedure = { name, span, parameters: [], locals: [], body: [] };
  lowerProcedure(cx, main, definition, outer, () => {
    enterMain(cx, definition.parameters);
    outer.reach();
  });
  // The map grows as the bodies call further functions.
  for (const [callee, procedure] of cx.procedures) {
    const { parameters } = callee.definition!;
    lowerProcedure(cx, procedure, callee.definition!, outer, () =>
      enterFunction(cx, procedure, callee.type, parameters),
    );
  }
  return main;
}
