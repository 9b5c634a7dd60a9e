import { coordinateOf, type Home } from "../../ir/layout.ts";
import type { Linear } from "../../ir/linear.ts";
import type { Assign, Statement } from "../../ir/program.ts";
import type { Combine, Spmd } from "../../ir/spmd.ts";
import type { System } from "../../ir/system.ts";
import { Allreduce } from "../plan/allreduce.ts";
import { NO_TEAM, Teams } from "../plan/teams.ts";
import { Translator } from "./translator.ts";

/** Runs the program serially, but folds each reduction in the order in which the ranks do. */
export class OrderedTranslator extends Translator {
  protected readonly spmd: Spmd;
  protected readonly teams: Teams;
  protected readonly allreduces: ReadonlyMap<Combine, Allreduce>;
  protected readonly combineOfUpdate: ReadonlyMap<Statement, Combine>;

  constructor(spmd: Spmd, system: System) {
    super(spmd.program, system);
    this.spmd = spmd;
    this.teams = new Teams(spmd.ranks);
    this.allreduces = new Map(spmd.combines.map((combine) => [combine, new Allreduce(combine, spmd.ranks)]));
    this.combineOfUpdate = new Map(
      spmd.combines.flatMap((combine) => combine.updates.map((update) => [update, combine])),
    );
  }

  protected override action(statement: Statement): string {
    const around = this.combinesOf(statement).map((combine) => {
      const [allreduce, total] = [this.script.bind(this.allreduces.get(combine)), this.scalar(combine.variable)];
      return { begin: `${allreduce}.begin(${total});`, end: `${total}=${allreduce}.total();` };
    });
    return around.map(({ begin }) => begin).join("") + super.action(statement) + around.map(({ end }) => end).join("");
  }

  protected override assign(statement: Assign): string {
    const combine = this.combineOfUpdate.get(statement);
    if (!combine) return super.assign(statement);
    const partial = `${this.script.bind(this.allreduces.get(combine)!.partials)}[who]`;
    const variable = this.scalar(combine.variable);
    return `who=${this.teamOf(statement)};${variable}=${partial};${super.assign(statement)}${partial}=${variable};`;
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
