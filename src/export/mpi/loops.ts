import { isHarmless, read, scalarsIn } from "../../ir/expression.ts";
import { gapTo, isHarmlessHome, type Home, type Pin } from "../../ir/layout.ts";
import { addLinear, coefficientOf, isLinearIn, linearize, scaleLinear, scalarsOfLinear } from "../../ir/linear.ts";
import type { Linear } from "../../ir/linear.ts";
import type { Expression, Loop, Statement } from "../../ir/program.ts";
import { allStatements, assignedIn, childrenOf } from "../../ir/statement.ts";
import { BYTES } from "../../ir/value.ts";
import type { Context } from "./context.ts";
import { without } from "./needs.ts";
import { isInFirstRound } from "./rounds.ts";
import { SLIVER_TRIPS, sliversOf } from "./slivers.ts";
import { braced } from "./syntax.ts";

export interface Participant {
  readonly statement: Statement;
  readonly home: Home;
}

/** Who does anything inside a statement that leaves a trace. */
export function participantsOf(outer: Statement, cx: Context): Participant[] {
  return allStatements(childrenOf(outer))
    .filter((inner) => !("body" in inner) || (inner.kind === "loop" && cx.lasting.has(inner.index)))
    .flatMap((statement) => (cx.spmd.executors.get(statement)?.homes ?? []).map((home) => ({ statement, home })));
}

/** The trips of a loop in which this rank has something to do. */
interface Trips {
  readonly heads: readonly string[];
  /** The pins that hold in each of them. */
  readonly ensured: Home;
}

interface Bounds {
  readonly first: string;
  readonly last: string;
  readonly step: number;
}

/** A loop, cut down to this rank's trips. `body` is told which pins need no test. */
export function loopLines(loop: Loop, cx: Context, body: (ensured: Home) => string[]): string[] {
  const slivers = cx.communicates(loop) ? undefined : sliversOf(loop, cx.loopsAround(loop), cx.spmd);
  if (!slivers) return tripLines(loop, cx, body);
  const { stripped, start } = slivers;
  const [first, last] = [stripped.first, stripped.last].map((bound) => cx.expressions.integer(bound));
  cx.sliverStarts.set(stripped, start);
  return braced(header({ index: start }, { first, last, step: SLIVER_TRIPS }, cx), tripLines(loop, cx, body));
}

function tripLines(loop: Loop, cx: Context, body: (ensured: Home) => string[]): string[] {
  const { index } = loop;
  const [name, changing] = [cx.scalar(index), assignedIn([loop])];
  const axis = cx.spmd.blockLoops.get(loop);
  if (axis && !cx.communicates(loop)) return [`${name} = coordinate_of(rank, ${cx.grid.axis(axis)});`, ...body([])];

  const lines: string[] = [];
  const once = (bound: Expression, role: string): string => {
    if (isHarmless(bound) && !scalarsIn(bound).some((variable) => changing.has(variable)))
      return cx.expressions.integer(bound);
    const kept = cx.scalar({ kind: "scalar", name: `${name}_${role}`, type: "int64" });
    lines.push(`${kept} = ${cx.expressions.integer(bound)};`);
    return kept;
  };
  let [first, last] = [once(loop.first, "first"), once(loop.last, "last")];
  const [stride, sliver] = [once(loop.step, "step"), cx.sliverStarts.get(loop)];
  if (sliver) [first, last] = [cx.scalar(sliver), `min(${last}, ${cx.scalar(sliver)} + ${SLIVER_TRIPS - 1})`];
  const form = linearize(loop.step);
  const step = form.terms.length === 0 ? form.constant : 0;
  const count = `trip_count(${first}, ${last}, ${stride})`;
  // A narrow index, or an unsigned one that falls, would wrap around before it passed its last value.
  if (step === 0 || BYTES[index.type] < 4 || (step < 0 && index.type.startsWith("u"))) {
    const left = cx.scalar({ kind: "scalar", name: `${name}_left`, type: "int64" });
    const head = `for (${left} = ${count}, ${name} = ${first}; ${left} > 0; ${left}--, ${name} += ${stride})`;
    return [...lines, ...braced(head, body([]))];
  }
  const own = cx.communicates(loop) ? undefined : ownTrips(loop, { first, last, step }, cx);
  const { heads, ensured } = own ?? { heads: [header(loop, { first, last, step }, cx)], ensured: [] };
  lines.push(...heads.reduceRight((inner, head) => braced(head, inner), body(ensured)));
  return own && cx.lasting.has(index) ? [...lines, `${name} = ${first} + ${stride} * ${count};`] : lines;
}

function header({ index }: Pick<Loop, "index">, { first, last, step }: Bounds, cx: Context): string {
  const [name, sign] = [cx.scalar(index), step > 0 ? "+" : "-"];
  const advance = Math.abs(step) === 1 ? `${name}${sign}${sign}` : `${name} ${sign}= ${Math.abs(step)}`;
  const tested = index.type.startsWith("u") ? `(long)${name}` : name;
  return `for (${name} = ${first}; ${tested} ${step > 0 ? "<=" : ">="} ${last}; ${advance})`;
}

function ownTrips(loop: Loop, bounds: Bounds, cx: Context): Trips | undefined {
  const [participants, changing] = [participantsOf(loop, cx), assignedIn(loop.body)];
  for (const pin of participants[0]?.home ?? []) {
    const moves = coefficientOf(pin.position, loop.index) !== 0 && isLinearIn(pin.position, loop.index);
    if (!moves || !isHarmlessHome([pin]) || scalarsOfLinear(pin.position).some((each) => changing.has(each))) continue;
    const gaps = participants.map(({ home }) => gapTo(pin, home) ?? NaN);
    if (gaps.some(Number.isNaN)) continue;
    const isBlock = participants.every(({ statement }, i) =>
      isInFirstRound(
        { ...pin, position: scaleLinear(pin.position, 1, gaps[i]) },
        statement,
        cx.loopsAround(statement),
        cx.spmd,
      ),
    );
    const ensured = gaps.every((gap) => gap === 0) ? [pin] : [];
    const heads = isBlock
      ? [header(loop, withinBlock(loop, bounds, pin, gaps, cx), cx)]
      : ensured.length > 0 && cyclicHeads(loop, bounds, pin, cx);
    if (heads) return { heads, ensured };
  }
  return undefined;
}

function withinBlock({ index }: Loop, { first, last, step }: Bounds, pin: Pin, gaps: number[], cx: Context): Bounds {
  const scale = coefficientOf(pin.position, index);
  const start = addLinear(cx.grid.start(pin.axis), without(pin.position, index), -1);
  // scale × index runs between these.
  const ends = [-Math.max(...gaps), pin.axis.block - 1 - Math.min(...gaps)].map((end) =>
    scaleLinear(scaleLinear(start, 1, end), Math.sign(scale)),
  );
  const [least, most] = scale > 0 ? ends : ends.toReversed();
  const size = Math.abs(scale);
  const divided = (form: Linear): string =>
    size === 1 ? cx.expressions.linear(form) : `floor_div(${cx.expressions.linear(form)}, ${size})`;
  const [low, high] = [divided(scaleLinear(least, 1, size - 1)), divided(most)];
  const [near, far, later, earlier] = step > 0 ? [low, high, "max", "min"] : [high, low, "min", "max"];
  return {
    first: Math.abs(step) === 1 ? `${later}(${first}, ${near})` : `skip_to(${near}, ${first}, ${step})`,
    last: `${earlier}(${last}, ${far})`,
    step,
  };
}

/** One strided loop under CYCLIC. Under CYCLIC(k), a loop over this rank's blocks and one within each. */
function cyclicHeads(loop: Loop, { first, last, step }: Bounds, pin: Pin, cx: Context): string[] | undefined {
  const { index } = loop;
  const { axis, position } = pin;
  if (step !== 1 || coefficientOf(position, index) !== 1) return undefined;
  const offset = cx.expressions.linear(without(position, index));
  const start = `${first} + to_my_block(${cx.grid.axis(axis)}, ${`${first} + ${offset}`.replace(/ \+ 0$/, "").replace(" + -", " - ")})`;
  const rounds = { first: start, last, step: axis.size * axis.block };
  if (axis.block === 1) return [header(loop, rounds, cx)];
  const block = { kind: "scalar", name: `${cx.scalar(index)}_block`, type: "int64" } as const;
  const end = cx.expressions.linear(scaleLinear(linearize(read(block)), 1, axis.block - 1));
  const within = { first: `max(${first}, ${cx.scalar(block)})`, last: `min(${last}, ${end})`, step };
  return [header({ index: block }, rounds, cx), header(loop, within, cx)];
}
