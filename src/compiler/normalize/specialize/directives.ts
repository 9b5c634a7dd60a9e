import { extentOf } from "../../../ir/array.ts";
import { refuse, type Span } from "../../../ir/diagnostic.ts";
import type { Alignment, Format, Mapping } from "../../../ir/program.ts";
import type { Action, Axis, Term } from "../../../ir/unit.ts";
import { numberOf } from "../fold.ts";
import { total } from "../sites.ts";
import { sameMapping, Storage, type Move } from "../storage.ts";
import type { Evaluator } from "./evaluator.ts";
import type { Residue } from "./residue.ts";

type Directive<K> = Extract<Action, { kind: K }>;

export function fixedNumber(evaluator: Evaluator, term: Term, span: Span): number {
  return (
    numberOf(evaluator.size(term, span)) ??
    refuse("directive", "this directive needs a number that only a run can tell; use a constant", span)
  );
}

function formatOf({ kind, size }: Axis["format"], number: (term: Term) => number): Format {
  return size ? { kind, size: number(size) } : { kind };
}

export function distribute({ of, formats, onto, span }: Directive<"distribute">, evaluator: Evaluator): void {
  const number = (term: Term): number => fixedNumber(evaluator, term, span);
  for (const target of evaluator.view(of, span).targets) {
    if (!(target instanceof Storage)) continue;
    target.group.distribution ??= {
      formats: formats.map((format) => formatOf(format, number)),
      ...(onto && { onto: onto.map(number) }),
      span,
    };
  }
}

/** Only a directive for a whole array of fixed shape counts: one for a dummy argument may be given a part. */
export function map(directive: Directive<"map">, evaluator: Evaluator, residue: Residue): void {
  const { of, moves, span } = directive;
  const { targets, axes, offset, scattered } = evaluator.view(of, span);
  const [storage] = targets;
  if (!(storage instanceof Storage)) return;
  const passOver = (reason: string): void => {
    residue.remarks.push({
      pass: "normalize",
      applied: false,
      span,
      message: `This directive is passed over: ${reason}.`,
    });
  };
  const isPart = `it is given only a part of ${storage.name}, or another shape of it`;
  if (scattered || numberOf(offset) !== 0 || (storage.rank ?? axes.length) !== axes.length) return passOver(isPart);
  if (!Number.isFinite(storage.length)) return passOver(`the size of ${storage.name} is not fixed`);
  const number = (term: Term): number => fixedNumber(evaluator, term, span);
  const dimensions = axes.map((_, dimension) => {
    const [lower, extent] = (["lower", "extent"] as const).map((which) =>
      number({ kind: "bound", type: "int32", which, of, dimension, span }),
    );
    return { lower, upper: lower + extent - 1 };
  });
  const own = storage.dimensions ?? dimensions;
  const extents = dimensions.map(extentOf);
  if (total(extents) !== storage.length || extents.some((extent, d) => extent !== extentOf(own[d])))
    return passOver(isPart);
  storage.dimensions = own;
  const mapping = mappingOf(
    directive,
    dimensions.map(({ lower }, d) => lower - own[d].lower),
    number,
  );
  const { frame } = evaluator;
  const isDummy = frame.parameters.some(({ variable }) => variable === of);
  if (!moves && !(isDummy && (storage.mapping || storage.moves))) {
    const first = (storage.mapping ??= mapping);
    if (!sameMapping(first, mapping))
      passOver(`${storage.name} keeps the mapping that line ${first.span.line} gave it`);
    return;
  }
  storage.moves = true;
  const routine: Move = { name: "move", reads: [], writes: [], moved: storage, during: isDummy ? frame : undefined };
  residue.emit({ kind: "call", routine: { ...routine, mapping } as Move, operands: [], span });
  if (isDummy) frame.movesBack.set(storage, { kind: "call", routine, operands: [], span });
}

/** `shifts` are what the directive's subscripts are ahead of the array's own, where it names a dummy argument. */
function mappingOf(
  { template, onto, span }: Directive<"map">,
  shifts: readonly number[],
  number: (term: Term) => number,
): Mapping {
  const align = (alignment: Axis["alignment"]): Alignment => {
    if (alignment.kind === "replicated") return alignment;
    if (alignment.kind === "fixed") return { kind: "fixed", position: number(alignment.position) };
    const { dimension } = alignment;
    const scale = number(alignment.scale);
    return { kind: "subscript", dimension, scale, offset: number(alignment.offset) + scale * shifts[dimension] };
  };
  return {
    template: template.map(({ lower, upper, format, alignment }) => ({
      lower: number(lower),
      upper: number(upper),
      format: formatOf(format, number),
      alignment: align(alignment),
    })),
    ...(onto && { onto: onto.map(number) }),
    span,
  };
}
