import { elementsIn, scalarsIn } from "../../ir/expression.ts";
import { linearize, type Linear } from "../../ir/linear.ts";
import type { Element, Loop, Repeat, Statement } from "../../ir/program.ts";
import { allStatements, expressionsOf } from "../../ir/statement.ts";
import { Constraints, numbered, plus, unit, type Naming } from "./constraints.ts";
import { constantStep, guardsOf } from "./guards.ts";
import { isWrite, type Outline, type Write } from "./outline.ts";

export interface Access {
  readonly element: Element;
  readonly statement: Statement;
}

export const accessOf = (write: Write): Access => ({ element: write.target, statement: write });

/** Every read and write of an element in the statements. */
export function accessesIn(body: readonly Statement[]): (Access & { readonly writes: boolean })[] {
  return allStatements(body).flatMap((statement) => [
    ...expressionsOf(statement)
      .flatMap(elementsIn)
      .map((element) => ({ element, statement, writes: false })),
    ...(isWrite(statement) ? [{ ...accessOf(statement), writes: true }] : []),
  ]);
}

/** Answers whether two accesses can touch the same element. "No" is a proof; "yes" may be caution. */
export class Dependences {
  private readonly outline: Outline;
  private readonly numbers = new Map<unknown, number>();
  private readonly answers = new Map<string, boolean>();

  constructor(outline: Outline) {
    this.outline = outline;
  }

  /** A write in an earlier trip of the loop whose value the read may get. */
  carriedInto(read: Access, loop: Loop | Repeat): Write | undefined {
    const writes = this.outline.writesIn(loop, read.element.array);
    return writes.find((write) => this.mayMeet(accessOf(write), read, [loop], loop));
  }

  /** A write in `earlier` whose value the read may get. `holder` holds the read and follows them in the same list. */
  flowingInto(read: Access, earlier: readonly Statement[], holder: Statement): Write | undefined {
    for (let at = earlier.length - 1; at >= 0; at--) {
      const writes = this.outline.writesIn(earlier[at], read.element.array);
      const found = writes.find((write) => this.mayMeet(accessOf(write), read, [...earlier.slice(at), holder]));
      if (found) return found;
    }
    return undefined;
  }

  /**
   * Whether both can touch one element during a single run of `stretch`, a run of neighbouring statements that holds
   * both. With a `carrier`, the first access is in an earlier trip of that loop than the second. With a `falling`
   * form, its value is lower at the second.
   */
  mayMeet(
    first: Access,
    second: Access,
    stretch: readonly Statement[],
    carrier?: Loop | Repeat,
    falling?: Linear,
  ): boolean {
    const form =
      falling?.terms.flatMap(({ atom, coefficient }) => [atom.kind === "scalar" ? atom.variable : atom, coefficient]) ??
      [];
    const key = [first.element, second.element, stretch[0], stretch.length, carrier, ...form]
      .map((thing) => numbered(this.numbers, thing))
      .join();
    if (!this.answers.has(key)) this.answers.set(key, this.solve(first, second, stretch, carrier, falling));
    return this.answers.get(key)!;
  }

  private solve(
    first: Access,
    second: Access,
    stretch: readonly Statement[],
    carrier?: Loop | Repeat,
    falling?: Linear,
  ): boolean {
    const system = new Constraints();
    const [early, late] = [first, second].map((access, side) => {
      const naming = (at: Statement): Naming => this.naming(system, stretch, side, at);
      this.enclose(system, access.statement, naming);
      return naming(access.statement);
    });
    first.element.subscripts.forEach((subscript, d) => {
      const other = system.row(linearize(second.element.subscripts[d]), late);
      system.zero(plus(system.row(linearize(subscript), early), other, -1));
    });
    const step = carrier?.kind === "loop" && constantStep(carrier);
    if (step) {
      const distance = plus(unit(late(carrier.index)), unit(early(carrier.index)), -1);
      system.atLeastZero(plus([-1], distance, Math.sign(step)));
      system.zero(plus(distance, unit(system.unknown({})), step));
    }
    if (falling) system.atLeastZero(plus(plus([-1], system.row(falling, early)), system.row(falling, late), -1));
    return system.mayHold();
  }

  /** Adds what the loops and conditions around a statement say. */
  private enclose(system: Constraints, statement: Statement, naming: (at: Statement) => Naming): void {
    let child = statement;
    for (const parent of this.outline.ancestorsOf(statement)) {
      const [header, inside] = [naming(parent), naming(child)];
      const index = parent.kind === "loop" ? parent.index : undefined;
      const names: Naming = (variable) => (variable === index ? inside : header)(variable);
      const step = parent.kind === "loop" ? (constantStep(parent) ?? 1) : 1;
      // In `do i = i + 1, n` the index has two values, which the guards cannot tell apart.
      if (!(parent.kind === "loop" && mentionsOwnIndex(parent))) {
        for (const guard of guardsOf(parent, child)) system.atLeastZero(system.row(guard, names));
      }
      if (parent.kind === "loop" && Math.abs(step) > 1) {
        const travelled = plus(unit(inside(parent.index)), system.row(linearize(parent.first), header), -1);
        system.zero(plus(travelled, unit(system.unknown({})), step));
      }
      child = parent;
    }
  }

  /** The two sides share an unknown only where its scalar must have the same value for both. */
  private naming(system: Constraints, stretch: readonly Statement[], side: number, at: Statement): Naming {
    const { outline } = this;
    const within = (statement: Statement): boolean =>
      [statement, ...outline.ancestorsOf(statement)].some((around) => stretch.includes(around));
    return (variable) => {
      const loop = outline.loopOf(variable, at);
      if (loop) return system.unknown(loop, within(loop) ? side : "both");
      const changes = (within(at) ? stretch : [at]).some((statement) => outline.assigns(statement, variable));
      return changes ? system.unknown(variable, at, side) : system.unknown(variable);
    };
  }
}

const mentionsOwnIndex = (loop: Loop): boolean => [loop.first, loop.last].flatMap(scalarsIn).includes(loop.index);
