import { elementsIn, isHarmless, sameExpression, scalarsIn } from "../../ir/expression.ts";
import { firstRank, isHarmlessHome, ownersOf, scalarsOfHome, type Home } from "../../ir/layout.ts";
import type {
  ArrayVariable,
  Assign,
  Call,
  If,
  Label,
  Loop,
  Program,
  Repeat,
  Statement,
  Variable,
} from "../../ir/program.ts";
import { Purpose, scalarsOf, type Executor } from "../../ir/spmd.ts";
import { allStatements, childrenOf, targetOf } from "../../ir/statement.ts";
import { isWrite, type Outline } from "../analysis/outline.ts";
import type { ScalarReduction } from "../analysis/reductions.ts";
import type { ArrayReduction } from "./array-reductions.ts";
import { everyone, join, NOBODY, widen } from "./executor.ts";
import { readsOf, type Layouts, type Read } from "./reads.ts";

export type Reduction = ScalarReduction | ArrayReduction;

export interface Decisions {
  readonly ranks: number;
  readonly layouts: Layouts;
  readonly reductions: readonly Reduction[];
  /** Who makes each update of those reductions. */
  readonly updaters: ReadonlyMap<Statement, Home>;
  /** The loops at the start of whose trips a private array holds nothing of value. */
  readonly workArrays: ReadonlyMap<ArrayVariable, readonly Loop[]>;
}

/** Who will read the current value of each scalar or private array. */
type Demands = Map<Variable, Executor>;

/**
 * Decides who executes each statement. An element is computed by its owners, a scalar by the ranks that will read it,
 * and a loop or condition by the ranks that have something to do inside it. The demand for values flows backwards
 * through the program, again and again until nothing grows.
 */
export class Demand {
  readonly executors = new Map<Statement, Executor>();
  /** The remote reads whose messages go just before each statement. */
  readonly remoteReads = new Map<Statement, readonly Read[]>();
  /** The statements that have messages somewhere inside them. */
  private readonly communicating = new Set<Statement>();
  private readonly atLoopHead = new Map<Statement, Demands>();
  private readonly blocks = new Map<Label, { block: Statement; after: Demands }>();
  private readonly outline: Outline;
  private readonly decisions: Decisions;
  private readonly reductionOf: ReadonlyMap<Statement, Reduction>;
  private grown = false;

  constructor(program: Program, outline: Outline, decisions: Decisions) {
    this.outline = outline;
    this.decisions = decisions;
    this.reductionOf = new Map(
      decisions.reductions.flatMap((reduction) => allStatements(reduction.updates).map((part) => [part, reduction])),
    );
    this.settle(program);
    // A loop with no effect still has to end.
    const idle = outline.statements.filter(
      (statement) => statement.kind === "repeat" && this.executorOf(statement).homes.length === 0,
    );
    for (const repeat of idle) this.add(repeat, { homes: [firstRank(decisions.ranks)], purpose: Purpose.report });
    if (idle.length > 0) this.settle(program);
  }

  private settle(program: Program): void {
    do {
      this.grown = false;
      this.body(program.body, new Map());
    } while (this.grown);
  }

  private executorOf(statement: Statement): Executor {
    return this.executors.get(statement) ?? NOBODY;
  }

  private add(statement: Statement, executor: Executor): void {
    const joined = join(this.executorOf(statement), executor);
    this.grown ||= joined !== this.executorOf(statement);
    this.executors.set(statement, joined);
  }

  /** Turns the demands after the body into those before it, in place. */
  private body(body: readonly Statement[], demands: Demands): void {
    for (const statement of body.toReversed()) {
      this.statement(statement, demands);
      const lifted = "body" in statement ? this.enclose(statement) : [];
      const reduction = this.reductionOf.get(statement);
      const reads = readsOf(statement, this.executorOf(statement), this.decisions.layouts).filter(
        (read) => !reduction || !isPartial(read, reduction),
      );
      this.remoteReads.set(statement, [...reads.filter(({ remote }) => remote), ...lifted]);
      for (const { source, readers } of reads) {
        const variable = source.kind === "scalar" ? source.variable : source.array;
        const tracked =
          variable.kind === "scalar"
            ? !this.outline.loopOf(variable, statement)
            : this.decisions.workArrays.has(variable);
        if (tracked)
          want(
            demands,
            variable,
            widen(readers, () => false),
          );
      }
      // Every rank has to know who makes an update, and which element it is for.
      const deciding = reduction
        ? [
            ...scalarsOfHome(this.decisions.updaters.get(statement)!),
            ...(isWrite(statement) ? scalarsIn(statement.target) : []),
          ]
        : [];
      for (const variable of deciding)
        if (!this.outline.loopOf(variable, statement)) want(demands, variable, everyone(Purpose.compute));
    }
  }

  private statement(statement: Statement, demands: Demands): void {
    switch (statement.kind) {
      case "assign":
      case "call":
        return this.leaf(statement, demands);
      case "loop":
      case "repeat":
        return this.loop(statement, demands);
      case "if": {
        const otherwise = new Map(demands);
        this.body(statement.body, demands);
        this.body(statement.otherwise, otherwise);
        merge(demands, otherwise);
        return;
      }
      case "block":
        this.blocks.set(statement.label, { block: statement, after: new Map(demands) });
        return this.body(statement.body, demands);
      case "exit": {
        const { block, after } = this.blocks.get(statement.label)!;
        this.add(statement, this.executorOf(block));
        demands.clear();
        merge(demands, after);
        return;
      }
      default:
        return this.add(statement, everyone(statement.kind === "stop" ? Purpose.report : Purpose.compute));
    }
  }

  private leaf(statement: Assign | Call, demands: Demands): void {
    const { ranks, layouts, updaters, workArrays } = this.decisions;
    const target = targetOf(statement);
    const updater = updaters.get(statement);
    if (updater) return this.add(statement, { homes: [updater], purpose: Purpose.compute });
    if (isWrite(statement) && !workArrays.has(statement.target.array)) {
      const owners = ownersOf(statement.target, layouts.get(statement.target.array)!);
      return this.add(statement, { homes: [owners], purpose: Purpose.compute });
    }
    const { homes, purpose } = (target && this.define(target, demands)) ?? NOBODY;
    if (statement.kind === "call" && statement.routine.reads.length + statement.routine.writes.length + +!target > 0) {
      // The first rank talks to the outside world and hands the result to those that want it.
      this.add(statement, { homes: [firstRank(ranks), ...homes], purpose: Purpose.print });
    } else if (homes.length > 0) {
      this.add(statement, {
        homes,
        purpose: purpose === Purpose.print && !target?.temporary ? Purpose.report : purpose,
      });
    }
  }

  /** Passes backwards over an assignment to the variable, and returns who wants the value that it gives. */
  private define(variable: Variable, demands: Demands): Executor | undefined {
    if (variable.kind === "array") return demands.get(variable);
    for (const [other, readers] of demands)
      demands.set(
        other,
        widen(readers, (scalar) => scalar === variable),
      );
    const readers = demands.get(variable);
    demands.delete(variable);
    return readers;
  }

  private loop(loop: Loop | Repeat, demands: Demands): void {
    const reductions = this.decisions.reductions.filter((reduction) => reduction.loop === loop);
    const reduced = reductions.flatMap(scalarsOf);
    const step = (at: Demands): void => {
      const readers = loop.kind === "loop" && this.define(loop.index, at);
      if (readers)
        this.add(
          loop,
          widen(readers, (variable) => this.outline.assigns(loop, variable)),
        );
    };
    for (const variable of reduced) this.define(variable, demands);
    if (loop.kind === "repeat") demands.clear();
    step(demands);
    const head = this.atLoopHead.get(loop) ?? new Map<Variable, Executor>();
    this.atLoopHead.set(loop, head);
    const trip = new Map(demands);
    merge(trip, head);
    this.body(loop.body, trip);
    step(trip);
    for (const [array, loops] of this.decisions.workArrays)
      if (loop.kind === "loop" && loops.includes(loop)) trip.delete(array);
    if (merge(head, trip)) this.grown = true;
    merge(demands, head);
    for (const variable of reduced) want(demands, variable, everyone(Purpose.compute));
    if (reductions.length > 0) this.communicating.add(loop);
  }

  /** Gives a compound statement its executor, and returns the reads whose messages move out in front of it. */
  private enclose(statement: Statement): Read[] {
    const children = childrenOf(statement);
    for (const child of children) {
      this.add(
        statement,
        widen(this.executorOf(child), (variable) => this.outline.assigns(statement, variable)),
      );
    }
    const inside = children.flatMap((child) => this.remoteReads.get(child)!);
    if (children.some((child) => this.communicating.has(child))) this.communicating.add(statement);
    if (inside.length > 0 && !(statement.kind === "if" && this.mayLift(statement, inside)))
      this.communicating.add(statement);
    if (!this.communicating.has(statement)) {
      for (const child of children) this.remoteReads.set(child, []);
      return inside;
    }
    // Any rank may have to send, so all of them must know how control flows.
    this.add(statement, everyone(this.executorOf(statement).purpose));
    return [];
  }

  /**
   * A condition that depends on one trip's data would have to reach every rank, to tell senders whether to send.
   * It is cheaper to send regardless, where the elements are already known and final before the test.
   */
  private mayLift(statement: If, reads: readonly Read[]): boolean {
    const { outline } = this;
    const [loop] = outline.loopsAround(statement);
    const varies = scalarsIn(statement.condition).some(
      (variable) => loop && variable !== loop.index && outline.assigns(loop, variable),
    );
    if (!varies && elementsIn(statement.condition).length === 0) return false;
    return reads.every(({ source, readers, statement: reader }) => {
      if (source.kind === "scalar" || !source.subscripts.every(isHarmless) || !readers.homes.every(isHarmlessHome))
        return false;
      const path = [reader, ...outline.ancestorsOf(reader)];
      const earlier = path.slice(0, path.indexOf(statement)).flatMap((step) => outline.before(step));
      const needed = [source.array, ...scalarsIn(source), ...readers.homes.flatMap(scalarsOfHome)];
      return !earlier.some((other) => needed.some((variable) => outline.assigns(other, variable)));
    });
  }
}

function isPartial({ source, statement }: Read, reduction: Reduction): boolean {
  if (source.kind === "scalar") return scalarsOf(reduction).includes(source.variable);
  return reduction.kind === "array" && isWrite(statement) && sameExpression(source, statement.target);
}

/** Returns whether the demand grew. */
function want(demands: Demands, variable: Variable, readers: Executor): boolean {
  const known = demands.get(variable) ?? NOBODY;
  demands.set(variable, join(known, readers));
  return demands.get(variable) !== known;
}

function merge(demands: Demands, more: Demands): boolean {
  return [...more].filter(([variable, readers]) => want(demands, variable, readers)).length > 0;
}
