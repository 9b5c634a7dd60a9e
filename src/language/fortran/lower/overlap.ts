import { constant } from "../../../ir/expression.ts";
import type { ScalarVariable } from "../../../ir/program.ts";
import type { Access, Action, Term, View } from "../../../ir/unit.ts";
import { linearOf, minus, numberOf, partsOf, plus, times } from "../../terms.ts";
import type { Builder } from "./builder.ts";

type Loop = Action & { kind: "loop" };

/** What some generated actions read and assign. */
export class Effects {
  readonly reads: Access[] = [];
  readonly writes: { readonly target: Access; readonly loops: readonly Loop[] }[] = [];
  readonly loops = new Map<ScalarVariable, Loop>();
  readonly varying = new Set<ScalarVariable>();
  /** A procedure may read any array that it can see. */
  invokes = false;

  constructor(actions: readonly Action[]) {
    this.add(actions, []);
  }

  private add(actions: readonly Action[], loops: readonly Loop[]): void {
    for (const action of actions) {
      if (action.kind === "assign") {
        const { target, value } = action;
        if (target.kind === "scalar") this.varying.add(target.variable);
        else this.writes.push({ target, loops });
        this.read(value, ...(target.kind === "scalar" ? [] : target.subscripts));
      } else if (action.kind === "call") {
        if (action.result) this.varying.add(action.result);
        this.read(...action.operands);
      } else if (action.kind === "loop") {
        this.loops.set(action.index, action);
        this.varying.add(action.index);
        this.read(action.first, action.last, action.step);
        this.add(action.body, [...loops, action]);
      } else if (action.kind === "if") {
        this.read(action.condition);
        this.add([...action.body, ...action.otherwise], loops);
      } else if (action.kind === "invoke") this.invokes = true;
    }
  }

  private read(...terms: readonly Term[]): void {
    for (const part of terms.flatMap(partsOf)) if (part.kind === "access") this.reads.push(part);
  }
}

export function mayShare(build: Builder, a: View, b: View): boolean {
  return a === b || (a.kind === "handle" && b.kind === "handle" && build.aliased.has(a) && build.aliased.has(b));
}

/** Whether a nest of loops may read an element of the array that another of its iterations assigns. */
export function overlaps(build: Builder, nest: readonly Action[], array: View): boolean {
  const effects = new Effects(nest);
  const reads = effects.reads.filter(({ of }) => mayShare(build, of, array));
  const writes = effects.writes.filter(({ target }) => target.of === array);
  return (
    effects.invokes ||
    writes.some(({ target, loops }) =>
      reads.some(
        (read) => read.of !== array || !(sameIteration(effects, loops, target, read) || apart(effects, target, read)),
      ),
    )
  );
}

/** Each loop's index is pinned by a subscript that the two have in common. */
function sameIteration(effects: Effects, loops: readonly Loop[], write: Access, read: Access): boolean {
  const common = write.subscripts.filter((subscript, d) => numberOf(minus(subscript, read.subscripts[d])) === 0);
  return loops.every((loop) => common.some((subscript) => sweepOf(effects, subscript)?.loop === loop));
}

/** Along some dimension the two lie side by side or interleave. */
function apart(effects: Effects, write: Access, read: Access): boolean {
  return write.subscripts.some((subscript, d) => {
    const [a, b] = [sweepOf(effects, subscript), sweepOf(effects, read.subscripts[d])];
    if (!a || !b) return false;
    const below = (x: Sweep, y: Sweep): boolean => (numberOf(minus(y.least, x.greatest)) ?? 0) > 0;
    const interleaved =
      a.stride > 1 && a.stride === b.stride && (numberOf(minus(a.start, b.start)) ?? 0) % a.stride !== 0;
    return below(a, b) || below(b, a) || interleaved;
  });
}

/** The values of a subscript that follows at most one loop. */
interface Sweep {
  readonly loop?: Loop;
  readonly start: Term;
  readonly stride: number;
  readonly least: Term;
  readonly greatest: Term;
}

function sweepOf(effects: Effects, subscript: Term): Sweep | undefined {
  const varies = (term: Term): boolean =>
    partsOf(term).some((part) => part.kind === "scalar" && effects.varying.has(part.variable));
  const moving = linearOf(subscript).parts.filter(({ term, scale }) => scale !== 0 && varies(term));
  if (moving.length === 0) return { start: subscript, stride: 0, least: subscript, greatest: subscript };
  const [{ term, scale }] = moving;
  const loop = moving.length === 1 && term.kind === "scalar" ? effects.loops.get(term.variable) : undefined;
  const step = loop && numberOf(loop.step);
  if (!loop || !step || varies(loop.first) || varies(loop.last)) return undefined;
  const [start, end] = [loop.first, loop.last].map((limit) =>
    plus(subscript, times(constant(scale), minus(limit, term))),
  );
  const [least, greatest] = scale * step > 0 ? [start, end] : [end, start];
  return { loop, start, stride: Math.abs(scale * step), least, greatest };
}
