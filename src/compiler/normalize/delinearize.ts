import { constant, read, sameExpression } from "../../ir/expression.ts";
import { addLinear, linearize, type Linear } from "../../ir/linear.ts";
import type { Expression, Loop } from "../../ir/program.ts";
import { expressionOf, fold, numberOf, withoutPromises } from "./fold.ts";
import type { Ranges } from "./ranges.ts";

/** An offset as `within` + extent × `beyond`. */
export interface Split {
  readonly within: Linear;
  readonly beyond: Linear;
  /** Both parts were found among the offset's terms; otherwise they are a remainder and a quotient. */
  readonly plain: boolean;
}

const stripped = (form: Linear): Linear => linearize(withoutPromises(expressionOf(form)));

/** Splits an offset so that the first part is provably from 0 to `extent` - 1. */
export function split(offset: Linear, extent: number, ranges: Ranges): Split {
  const attempt = (form: Linear, round: (rows: number) => number): Split | undefined => {
    const rows = form.terms.map(({ atom, coefficient }) => ({ atom, coefficient: round(coefficient / extent) }));
    const beyond = { constant: 0, terms: rows.filter(({ coefficient }) => coefficient !== 0) };
    const rest = addLinear(form, beyond, -extent);
    const [least, greatest] = ranges.of(rest);
    if (!Number.isFinite(least)) return undefined;
    const carry = Math.floor(least / extent);
    const within = { ...rest, constant: rest.constant - carry * extent };
    return { within, beyond: { ...beyond, constant: carry }, plain: greatest - carry * extent < extent };
  };
  const first = attempt(offset, Math.trunc);
  if (first?.plain) return first;
  const bare = stripped(offset);
  const better = [attempt(bare, Math.trunc), attempt(bare, Math.round)].find((other) => other?.plain);
  if (better) return better;
  const { within, beyond } = first ?? { within: offset, beyond: { constant: 0, terms: [] } };
  const by = (operator: "remainder" | "divide"): Linear =>
    linearize(fold(operator, "int32", expressionOf(within), constant(extent)));
  return { within: by("remainder"), beyond: addLinear(beyond, by("divide")), plain: false };
}

/** The loop that runs an offset over whole rows, so that the offset would split if the loop did. */
export function loopOverRows(offset: Linear, extent: number, ranges: Ranges): Loop | undefined {
  const { constant: start, terms } = stripped(offset);
  const [term, ...others] = terms.filter(({ coefficient }) => coefficient % extent !== 0);
  if (term?.coefficient !== 1 || others.length > 0) return undefined;
  return ranges.levels
    .map(({ loop }) => loop)
    .find((loop): loop is Loop => {
      if (loop.kind !== "loop" || !sameExpression(term.atom, read(loop.index)) || numberOf(loop.step) !== 1)
        return false;
      const [first, last] = [numberOf(loop.first) ?? NaN, numberOf(loop.last) ?? NaN];
      return (start + first) % extent === 0 && (last + 1 - first) % extent === 0 && last - first >= extent;
    });
}

export interface Use {
  readonly offset: Expression;
  readonly ranges: Ranges;
}

/** The extents, fastest first and without the slowest, that the uses of a flat array show it to have. */
export function guessExtents(uses: readonly Use[], length: number): number[] {
  const forms = uses.map(({ offset, ranges }) => ({ form: linearize(offset), ranges }));
  const sums = forms.flatMap(({ form }) => [form, stripped(form)]).filter(({ terms }) => terms.length > 1);
  const candidates = new Set(sums.flatMap(({ terms }) => terms.map(({ coefficient }) => Math.abs(coefficient))));
  const extents: number[] = [];
  let inner = 1;
  for (const stride of [...candidates].sort((a, b) => a - b)) {
    if (stride === inner || stride % inner !== 0 || stride >= length) continue;
    const votes = forms.map(({ form, ranges }): number => {
      const { within, beyond, plain } = split(form, stride, ranges);
      if (plain) return within.terms.length > 0 && beyond.terms.length > 0 ? 1 : 0;
      return form.terms.length === 1 && loopOverRows(form, stride, ranges) ? 0 : -1;
    });
    const support = votes.filter((vote) => vote > 0).length;
    if (support === 0 || support < votes.filter((vote) => vote < 0).length) continue;
    extents.push(stride / inner);
    inner = stride;
  }
  return extents;
}
