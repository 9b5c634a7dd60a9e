import { read, sameExpression } from "../../ir/expression.ts";
import { coordinateOf, type Home } from "../../ir/layout.ts";
import type { Linear } from "../../ir/linear.ts";
import type { Assign, Element, ScalarVariable, Statement } from "../../ir/program.ts";
import type { ArrayCombine, Combine, ScalarCombine, Spmd } from "../../ir/spmd.ts";
import { allStatements } from "../../ir/statement.ts";
import type { System } from "../../ir/system.ts";
import type { Value } from "../../ir/value.ts";
import { combinePlanner, type RoundPlans } from "../../plan/exchanges.ts";
import { NO_TEAM, Teams } from "../../plan/teams.ts";
import { ArrayPartials } from "../partials/array-partials.ts";
import { ScalarPartials } from "../partials/scalar-partials.ts";
import { Translator } from "./translator.ts";

/** Sees each total of a scalar reduction, and returns the one to go on with. */
export type TotalsFilter = (combine: ScalarCombine, totals: Value[]) => Value[];

/** Runs the program serially, but folds each reduction in the order in which the ranks do. */
export class OrderedTranslator extends Translator {
  filterTotals: TotalsFilter = (_, totals) => totals;
  protected readonly spmd: Spmd;
  protected readonly teams: Teams;
  protected readonly plans: ReadonlyMap<Combine, RoundPlans>;
  /** For the updates, and the statements inside them. */
  protected readonly combineOfUpdate: ReadonlyMap<Statement, Combine>;
  private readonly scalarPartials = new Map<Combine, ScalarPartials>();
  private readonly arrayPartials = new Map<Combine, ArrayPartials>();
  /** While an array reduction's update is being written: its target, which stands for the partial result in `v`. */
  private accumulator?: Element;

  constructor(spmd: Spmd, system: System) {
    super(spmd.program, system);
    this.spmd = spmd;
    this.teams = new Teams(spmd.ranks);
    this.plans = new Map(spmd.combines.map((combine) => [combine, combinePlanner(combine, spmd, this.teams)]));
    for (const [combine, plans] of this.plans) {
      if (combine.kind === "scalar")
        this.scalarPartials.set(combine, new ScalarPartials(combine, plans.planFor([]), spmd.ranks));
    }
    this.combineOfUpdate = new Map(
      spmd.combines.flatMap((combine) => allStatements(combine.updates).map((update) => [update, combine])),
    );
  }

  /** Whether the run needs the values of a reduction, and not just its messages. */
  protected computes(_combine: Combine): boolean {
    return true;
  }

  protected override action(statement: Statement): string {
    const updated = this.combineOfUpdate.get(statement);
    if (updated?.kind === "array") return this.accumulate(statement as Assign, updated);
    if (updated?.updates.includes(statement)) return this.onPartials(statement, updated, super.action(statement));
    let code = super.action(statement);
    for (const combine of this.spmd.combines.filter((other) => this.computes(other))) {
      if (combine.kind === "array") code += combine.loop === statement ? this.finishArray(combine) : "";
      else if (combine.loop === statement) code = this.aroundScalar(combine, code);
      else if (combine.scan === statement) code += this.takeTotals(combine);
    }
    return code;
  }

  private namesOf({ variable, companions }: ScalarCombine): string[] {
    return [variable, ...companions].map((scalar) => this.scalar(scalar));
  }

  private aroundScalar(combine: ScalarCombine, loop: string): string {
    const partials = this.scalarPartials.get(combine)!;
    const finish = (): void => {
      partials.finish();
      partials.totals = this.filterTotals(combine, partials.totals);
    };
    return `${this.script.bind(partials)}.begin([${this.namesOf(combine).join()}]);${loop}${this.script.bind(finish)}();${this.takeTotals(combine)}`;
  }

  private takeTotals(combine: ScalarCombine): string {
    return this.namesOf(combine)
      .map((name, i) => `${name}=${this.script.bind(this.scalarPartials.get(combine))}.totals[${i}];`)
      .join("");
  }

  private onPartials(update: Statement, combine: ScalarCombine, code: string): string {
    const cells = this.namesOf(combine).map((name, i) => [
      name,
      `${this.script.bind(this.scalarPartials.get(combine)!.columns[i])}[rank]`,
    ]);
    const [load, store] = [cells, cells.map((cell) => cell.toReversed())].map((pairs) =>
      pairs.map((pair) => `${pair.join("=")};`).join(""),
    );
    return `{const rank=who=${this.teamOf(update)};${load}${code}${store}}`;
  }

  protected partialsOf(combine: ArrayCombine): ArrayPartials {
    if (!this.arrayPartials.has(combine))
      this.arrayPartials.set(combine, new ArrayPartials(combine, this.spmd, this.storage.valuesOf(combine.variable)));
    return this.arrayPartials.get(combine)!;
  }

  private accumulate(update: Assign, combine: ArrayCombine): string {
    const partials = this.script.bind(this.partialsOf(combine));
    const slot = `${partials}.slotOf(who,${this.address(update.target as Element)})`;
    this.accumulator = update.target as Element;
    const value = this.stored(update.value);
    this.accumulator = undefined;
    return `{who=${this.teamOf(update)};const slot=${slot};v=${partials}.store.values[slot];${partials}.store.values[slot]=${value};}`;
  }

  private finishArray(combine: ArrayCombine): string {
    return `${this.script.bind(this.partialsOf(combine))}.finish(${this.roundsOf(combine)});`;
  }

  /** Code for the messages that end a reduction. */
  protected roundsOf(combine: Combine): string {
    const plans = this.plans.get(combine)!;
    return `${this.script.bind(plans)}.planFor(${this.parameters(plans.parameters)})`;
  }

  /** Code for the values of scalars that every rank needs in order to plan. */
  protected parameters(scalars: readonly ScalarVariable[]): string {
    return `[${scalars.map((variable) => this.expression(read(variable))).join()}]`;
  }

  protected override load(element: Element): string {
    return this.accumulator && sameExpression(element, this.accumulator) ? "v" : this.loadStored(element);
  }

  protected loadStored(element: Element): string {
    return super.load(element);
  }

  protected combinesOf(statement: Statement): Combine[] {
    return this.spmd.combines.filter(({ loop }) => loop === statement);
  }

  protected homesOf(statement: Statement): readonly Home[] {
    return this.spmd.executors.get(statement)?.homes ?? [];
  }

  /** Code for the number of the team that executes a statement. */
  protected teamOf(statement: Statement): string {
    return this.team(this.homesOf(statement));
  }

  protected team(homes: readonly Home[]): string {
    const teams = homes.map(
      (home) => `(${this.teams.familyOf(home.map(({ axis }) => axis))}+${this.lowestRank(home)})`,
    );
    return teams.length > 0 ? teams.reduce((a, b) => `${this.script.bind(this.teams)}.union(${a},${b})`) : `${NO_TEAM}`;
  }

  protected lowestRank(home: Home): string {
    const terms = home.map(({ axis, position }) => {
      const negative = `${this.script.bind(coordinateOf)}(t,${this.script.bind(axis)})`;
      return `((t=${this.position(position)})>=0?(t/${axis.block}|0)%${axis.size}:${negative})*${axis.stride}`;
    });
    return `(${terms.join("+") || 0})`;
  }

  protected position(position: Linear): string {
    return this.linear(position);
  }
}
