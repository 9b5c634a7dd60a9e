import { countTrips } from "../../ir/integers.ts";
import { refuseSubscript, stridesOf } from "../../ir/array.ts";
import { refuse } from "../../ir/diagnostic.ts";
import { mayFail, subexpressions } from "../../ir/expression.ts";
import { linearize, type Linear } from "../../ir/linear.ts";
import type { Assign, Call, Element, Expression, Loop, Program, ScalarVariable, Statement } from "../../ir/program.ts";
import { allStatements, escapes, expressionsOf } from "../../ir/statement.ts";
import type { System } from "../../ir/system.ts";
import { BYTES, zeroOf, type Value } from "../../ir/value.ts";
import { Meter } from "../meter.ts";
import { storable, Storage } from "../storage.ts";
import { operationCode } from "./operations.ts";
import { Script } from "./script.ts";

/** The engine optimizes small functions soonest, so a loop of up to this many statements gets one of its own. */
const OUTLINED_STATEMENTS = 40;
/** An endless loop reaches the step limit within seconds. */
const STEPS_PER_REPEAT = 25;
const STEPS_PER_CALL = 100;
/** Scratch variables of every function: a subscript, an address and a value. `who` is the current team. */
const SCRATCH = "let t=0,k=0,v=0;";

/** Turns a program into JavaScript that runs it serially. The other kinds of run override parts of it. */
export class Translator {
  readonly storage = new Storage();
  protected readonly script = new Script();
  protected readonly meter = new Meter();
  protected readonly program: Program;
  private readonly system: System;
  /** The scalars that the function being written mentions. */
  private scalars = new Set<ScalarVariable>();
  private outlining = false;

  constructor(program: Program, system: System) {
    this.program = program;
    this.system = system;
  }

  /** Returns a function that runs the program up to its next pause, and says whether it has ended. */
  start(): () => boolean {
    const body = this.statements(this.program.body);
    const declared = [...this.scalars].map(
      (scalar) => `let ${this.scalar(scalar)}=${this.literal(zeroOf(scalar.type))};`,
    );
    const run = this.script.start(`let who=0;${SCRATCH}${declared.join("")}\n${body}`);
    return () => this.meter.watch(() => run.next().done === true);
  }

  protected statements(body: readonly Statement[]): string {
    return body.map((statement) => this.statement(statement)).join("");
  }

  protected statement(statement: Statement): string {
    return this.locate(statement) + this.action(statement) + "\n";
  }

  protected action(statement: Statement): string {
    switch (statement.kind) {
      case "assign":
        return this.assign(statement);
      case "call":
        return this.call(statement);
      case "loop":
        return this.mayOutline(statement) ? this.outline(statement) : this.loop(statement);
      case "repeat":
        if (!escapes(statement))
          return `${this.script.bind(() => refuse("limit", "this loop never ends: it has no exit", statement.span))}();`;
        return `for(;;){${this.spend(`${STEPS_PER_REPEAT}`, statement)}${this.statements(statement.body)}}`;
      case "if":
        return `if(${this.expression(statement.condition)}){${this.statements(statement.body)}}else{${this.statements(statement.otherwise)}}`;
      case "block":
        return `${this.script.nameOf(statement.label, "l")}:{${this.statements(statement.body)}}`;
      case "exit":
        return `break ${this.script.nameOf(statement.label, "l")};`;
      case "stop":
        return "return;";
      case "measure":
        return "";
    }
  }

  protected assign({ target, value }: Assign): string {
    if (target.kind === "scalar") return `${this.scalar(target.variable)}=${this.expression(value)};`;
    return `v=${this.stored(value)};k=${this.address(target)};${this.values(target)}[k]=v;`;
  }

  /** A value on its way into an array. */
  protected stored(value: Expression): string {
    const code = this.expression(value);
    return value.type.endsWith("int64") ? `${this.script.bind(storable)}(${code})` : code;
  }

  private call(statement: Call): string {
    const { routine, operands, result } = statement;
    const implementation = this.system.routines[routine.name];
    if (!implementation) throw new Error(`the library has no routine ${routine.name}`);
    const call = `${this.script.bind(implementation)}(${operands.map((operand) => this.expression(operand)).join()});`;
    return this.spend(`${STEPS_PER_CALL}`, statement) + (result ? `${this.scalar(result)}=${call}` : call);
  }

  private loop(loop: Loop): string {
    const [index, left] = [this.scalar(loop.index), this.script.fresh("n")];
    const step = loop.step.kind === "constant" ? this.literal(loop.step.value) : this.script.fresh("d");
    const bound = (expression: Expression): string => this.integer(expression);
    const keepStep = loop.step.kind === "constant" ? "" : `const ${step}=${bound(loop.step)};`;
    const header = `${keepStep}v=${bound(loop.first)};let ${left}=${this.script.bind(tripsOf)}(v,${bound(loop.last)},${step});`;
    const trips = `for(${index}=v;${left}>0;${left}--,${index}+=${step}){${this.trip(loop, left)}}`;
    return `{${header}${this.spend(left, loop)}${this.entering(loop)}${trips}}`;
  }

  /** Runs between a loop's bounds and its first trip. */
  protected entering(_loop: Loop): string {
    return "";
  }

  /** One trip of a loop. `left` names the number of trips still to make, this one included. */
  protected trip(loop: Loop, _left: string): string {
    return this.statements(loop.body);
  }

  protected mayOutline(loop: Loop): boolean {
    return !this.outlining && allStatements(loop.body).length <= OUTLINED_STATEMENTS && !escapes(loop);
  }

  private outline(loop: Loop): string {
    const outer = this.scalars;
    [this.scalars, this.outlining] = [new Set(), true];
    const body = this.loop(loop);
    const used = [...this.scalars];
    [this.scalars, this.outlining] = [outer, false];
    const names = used.map((variable) => this.scalar(variable));
    const name = this.script.define(["who", ...names], `${SCRATCH}${body}return [${names.join()}];`);
    return `{const r=${name}(${["who", ...names].join()});${names.map((scalar, i) => `${scalar}=r[${i}];`).join("")}}`;
  }

  private locate(statement: Statement): string {
    const risky =
      statement.kind === "call" ||
      (statement.kind === "loop" && statement.step.kind !== "constant") ||
      (statement.kind === "assign" && statement.target.kind === "element" && statement.target.type.endsWith("int64")) ||
      expressionsOf(statement).some((expression) => subexpressions(expression).some(mayFail));
    return risky ? `${this.script.bind(this.meter)}.span=${this.script.bind(statement.span)};` : "";
  }

  protected spend(steps: string, { span }: Statement): string {
    return `${this.script.bind(this.meter)}.spend(${steps},${this.script.bind(span)});`;
  }

  protected expression(expression: Expression): string {
    switch (expression.kind) {
      case "constant":
        return this.literal(expression.value);
      case "scalar":
        return this.scalar(expression.variable);
      case "element":
        return this.load(expression);
      case "operation":
        return operationCode(
          expression,
          expression.operands.map((operand) => this.expression(operand)),
          this.script,
        );
    }
  }

  protected load(element: Element): string {
    return `${this.values(element)}[${this.address(element)}]`;
  }

  protected values({ array }: Element): string {
    return this.script.bind(this.storage.valuesOf(array));
  }

  /** With `checked` off, a subscript that is out of bounds gives NaN in place of a refusal. */
  protected address(element: Element, checked = true): string {
    const strides = stridesOf(element.array, this.program.language);
    const terms = element.array.dimensions.map(({ lower, upper }, d) => {
      const outside = checked ? `${this.script.bind(refuseSubscript)}(${this.script.bind(element)},${d},t)` : "NaN";
      return `((t=${this.integer(element.subscripts[d])})>=${lower}&&t<=${upper}?t-(${lower}):${outside})*${strides[d]}`;
    });
    return terms.join("+") || "0";
  }

  /** An integer as a JavaScript number, whatever its width. */
  private integer(expression: Expression): string {
    return BYTES[expression.type] === 8 ? this.linear(linearize(expression)) : this.expression(expression);
  }

  protected linear({ constant, terms }: Linear): string {
    const parts = terms.map(({ atom, coefficient }) => {
      const value = BYTES[atom.type] === 8 ? `Number(${this.expression(atom)})` : this.expression(atom);
      return coefficient === 1 ? value : `${value}*${this.literal(coefficient)}`;
    });
    return `(${[...parts, this.literal(constant)].join("+")})`;
  }

  protected scalar(variable: ScalarVariable): string {
    this.scalars.add(variable);
    return this.script.nameOf(variable, "s");
  }

  protected literal(value: Value): string {
    if (typeof value !== "number") return this.script.bind(value);
    return Object.is(value, -0) ? "(-0)" : `(${value})`;
  }
}

function tripsOf(first: number, last: number, step: number): number {
  if (step === 0) refuse("runtime", "the step of this loop is zero");
  return countTrips(first, last, step);
}
