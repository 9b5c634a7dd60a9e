import { evaluate } from "../../ir/expression.ts";
import type { Label, ScalarVariable, Statement } from "../../ir/program.ts";
import { livenessOf, type Liveness } from "./prune.ts";
import { scalarTargetOf, type Body } from "./statements.ts";

const MOST_STATES = 256;

/** A value for each toggle. One that will not be read again counts as zero. */
type State = readonly number[];
export type States = Map<string, State>;

const statesOf = (list: readonly State[]): States => new Map(list.map((state) => [state.join(), state]));

/** Finds every combination of values that the toggles can have, taking each branch both ways. */
export class Tracer {
  readonly heads = new Map<Statement, States>();
  readonly ends = new Map<Statement, States>();
  overflowed = false;
  private readonly exits = new Map<Label, States>();

  private readonly liveness: Liveness;

  constructor(
    private readonly toggles: readonly ScalarVariable[],
    program: Body,
  ) {
    this.liveness = livenessOf(program);
    this.trace(program, statesOf([toggles.map(() => 0)]));
  }

  private only(states: States, isLive: (toggle: ScalarVariable) => boolean): States {
    const live = this.toggles.map(isLive);
    return statesOf([...states.values()].map((state) => state.map((value, i) => (live[i] ? value : 0))));
  }

  private trace(body: Body, start: States): States {
    return body.reduce((states, statement) => {
      this.overflowed ||= states.size > MOST_STATES;
      if (this.overflowed || states.size === 0) return new Map();
      const result = this.step(statement, states);
      const after = result === states ? states : this.only(result, (toggle) => this.liveness.after(statement, toggle));
      gather(this.ends, statement, after);
      return after;
    }, start);
  }

  private step(statement: Statement, states: States): States {
    switch (statement.kind) {
      case "assign": {
        const at = this.toggles.indexOf(scalarTargetOf(statement)!);
        if (at < 0) return states;
        const after = [...states.values()].map((state) =>
          state.with(at, evaluate(statement.value, (input) => state[this.toggles.indexOf(input)]) as number),
        );
        return statesOf(after);
      }
      case "if":
        return new Map([...this.trace(statement.body, states), ...this.trace(statement.otherwise, states)]);
      case "block":
        return new Map([...this.trace(statement.body, states), ...(this.exits.get(statement.label) ?? [])]);
      case "exit":
        gather(this.exits, statement.label, states);
        return new Map();
      case "stop":
        return new Map();
      case "loop":
      case "repeat": {
        const arrive = (arriving: States): States =>
          gather(
            this.heads,
            statement,
            this.only(arriving, (toggle) => this.liveness.atHead(statement, toggle)),
          );
        for (let fresh = arrive(states); fresh.size > 0; fresh = arrive(this.trace(statement.body, fresh))) {
          this.overflowed ||= this.heads.get(statement)!.size > MOST_STATES;
        }
        return statement.kind === "loop" ? new Map(this.heads.get(statement)) : new Map();
      }
      default:
        return states;
    }
  }
}

/** Adds states to those of a key, and returns the ones that are new. */
function gather<K>(all: Map<K, States>, key: K, states: States): States {
  const known = all.get(key) ?? new Map<string, State>();
  const fresh = new Map([...states].filter(([name]) => !known.has(name)));
  all.set(key, new Map([...known, ...fresh]));
  return fresh;
}
