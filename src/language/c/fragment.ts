import { refuse, type SourceFile } from "../../ir/diagnostic.ts";
import type { Unit } from "../../ir/unit.ts";
import { freeScalar, supplyArrays, type FreeArray } from "../fragment.ts";
import type { Size } from "../parsed.ts";
import type { Lowering } from "./lower/context.ts";
import { bind, boundsOf, cellsOf, isHeld } from "./lower/layout.ts";
import type { Entry } from "./lower/unit.ts";
import { isCode } from "./parse/file.ts";
import type { Linkage } from "./parse/parser.ts";
import type { Report } from "./report.ts";
import type { Function, Variable } from "./tree.ts";
import { adjusted, type Type } from "./types.ts";

type Overrides = ReadonlyMap<string, string>;

export interface Start extends Entry {
  readonly sizes: readonly Size[];
}

/** Makes a program of bare statements, or else of a function that nothing calls. */
export function fragmentEntry(linkage: Linkage, overrides: Overrides, report: Report, first: SourceFile): Start {
  const { functions, statements, statics, free, usage } = linkage;
  const kernel = statements.some(isCode) ? undefined : kernelAmong(functions, report, first);
  const { parameters = [], body = statements, directives = [] } = kernel?.definition ?? {};
  for (const variable of free) variable.type = usage.typeOf(variable);
  if (parameters.some(hasRowPointers)) {
    const all = functions.flatMap(({ definition }) => definition?.parameters ?? []);
    for (const parameter of all.filter(hasRowPointers))
      parameter.written = parameter.type = adjusted(asArray(parameter.type));
  }
  for (const parameter of parameters) Object.assign(parameter, { storage: "free", type: suppliedType(parameter) });
  const inputs = [...parameters, ...statics.filter(({ initializer }) => !initializer), ...free];
  const scalars = inputs.filter((variable) => {
    const { type } = variable;
    if (type.kind !== "number") return false;
    const unset = usage.readFirst.has(variable) && (!usage.assigned.has(variable) || type.type.startsWith("float"));
    return unset || parameters.includes(variable);
  });
  const arrays = inputs.filter((variable) => {
    const { kind } = variable.type;
    return (
      kind === "array" ||
      (kind !== "number" && usage.readFirst.has(variable) && (kind === "pointer" || parameters.includes(variable)))
    );
  });
  return {
    name: kernel?.name ?? "main",
    span: kernel?.span ?? statements[0].span,
    definition: { parameters: [], body, directives },
    sizes: scalars.map((variable) => control(variable, overrides)),
    prepare: (cx) => prepareArrays(cx, arrays),
  };
}

/** Gives a free scalar its value. */
export function control(variable: Variable, overrides: Overrides): Size {
  const { name, type, span } = variable;
  const { value, size } = freeScalar(name, type.kind === "number" ? type.type : "int32", span, overrides.get(name));
  variable.initializer = { kind: "number", value, span };
  return size;
}

function kernelAmong(functions: readonly Function[], report: Report, first: SourceFile): Function {
  const roots = functions.filter(({ referenced }) => !referenced);
  const kernel =
    roots.find(({ definition }) => definition?.body.some(({ kind }) => kind === "measure")) ?? roots.at(-1);
  if (!kernel) {
    const span = { file: first.name, line: 1, column: 1, endLine: 1, endColumn: 1 };
    refuse("no-program", "there is nothing to run; write a main function, a kernel or a loop nest", span);
  }
  report.note("no-program", `there is no main, so ${kernel.name} is run on made-up data`, kernel.span);
  return kernel;
}

/** A kernel's row pointers become the rows of one array, in the functions that it calls too. */
const hasRowPointers = ({ type }: Variable): boolean => type.kind === "pointer" && type.to.kind === "pointer";
const asArray = (type: Type): Type => (type.kind === "pointer" ? { kind: "array", of: asArray(type.to) } : type);

/** A kernel's array keeps the length that it is written with. */
const suppliedType = ({ type, written }: Variable): Type =>
  written?.kind === "array" && written.length ? written : type;

function prepareArrays(cx: Lowering, variables: readonly Variable[]): (unit: Unit) => Unit {
  const arrays: FreeArray[] = [];
  for (const variable of variables) {
    const { name, type, span } = variable;
    cx.attempt(span, () => {
      bind(cx, type);
      const cells = cellsOf(cx, type.kind === "pointer" ? type.to : type);
      const parts = cells.map(({ suffix, element, dimensions }) => {
        if (
          element === "pointer" ||
          isHeld(element) ||
          type.kind === "struct" ||
          (type.kind === "pointer" && type.to.kind === "function")
        ) {
          cx.fail("unsupported", `no data can be made up for ${name}${suffix}; write a main function that sets it up`);
        }
        const handle = cx.handle(name + suffix, false);
        const declared = dimensions.map((array) => array.length && boundsOf(cx, array));
        arrays.push({
          handle,
          type: element,
          span,
          declared: type.kind === "pointer" ? [undefined, ...declared] : declared,
        });
        return type.kind === "pointer"
          ? ({ kind: "slot", slot: handle } as const)
          : ({ kind: "element", of: handle, subscripts: [] } as const);
      });
      cx.places.set(variable, { kind: "place", type, parts, span });
    });
  }
  const ready = cx.setup.prologue.length;
  return (unit) => {
    const supplied = supplyArrays(arrays, [...unit.setup, ...unit.main.body], "c");
    return { ...unit, setup: unit.setup.toSpliced(ready, 0, ...supplied) };
  };
}
