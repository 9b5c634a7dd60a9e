import { refuse, type Span } from "../../../ir/diagnostic.ts";
import { constant, read } from "../../../ir/expression.ts";
import type { Expression, Program, ScalarVariable } from "../../../ir/program.ts";
import type { Handle } from "../../../ir/unit.ts";
import { fold, numberOf } from "../fold.ts";
import { temporary, pointerField } from "../statements.ts";
import { Storage } from "../storage.ts";
import type { Step } from "../structure.ts";
import { distribute, fixedNumber, map } from "./directives.ts";
import { Evaluator } from "./evaluator.ts";
import { remembered } from "./frame.ts";
import { Geometry, shapeOf } from "./geometry.ts";
import type { Library } from "./library.ts";
import { Memory } from "./memory.ts";
import { pointerTo, type Pointer } from "./pointer.ts";
import { Residue } from "./residue.ts";

export type Kind<K extends Step["kind"]> = Extract<Step, { kind: K }>;
type Effect = Kind<
  "assign" | "point" | "allocate" | "reserve" | "call" | "measure" | "processors" | "map" | "distribute" | "unsupported"
>;

/** Specializes the steps after which control simply goes on. */
export class Effects {
  readonly residue = new Residue();
  readonly memory = new Memory(this.residue);
  readonly evaluator: Evaluator;
  processors?: readonly number[];
  private readonly geometry: Geometry;

  constructor(
    language: Program["language"],
    readonly library: Library,
  ) {
    this.geometry = new Geometry(language);
    this.evaluator = new Evaluator(this.residue, this.memory, this.geometry);
  }

  apply(step: Effect): void {
    const { evaluator, memory, residue } = this;
    const { span } = step;
    switch (step.kind) {
      case "assign": {
        const { target } = step;
        const value = evaluator.term(step.value, span);
        return memory.store(evaluator.address(target), value, span, target.kind === "access" ? target.span : span);
      }
      case "point":
        return memory.storePointer(evaluator.address(step.target), evaluator.view(step.value, span), span);
      case "allocate":
        return this.allocate(step);
      case "reserve": {
        const bytes = residue.decided(evaluator.term(step.bytes, span));
        const { storage, pointer } = this.allocation(step, [bytes]);
        Object.assign(storage, { bytes: numberOf(bytes), zeroed: step.zeroed });
        return memory.pointCell(evaluator.cellOf(step.target), pointer, span);
      }
      case "call":
        return this.call(step);
      case "measure":
        return residue.emit({ ...step });
      case "processors":
        this.processors ??= step.shape.map((extent) => fixedNumber(evaluator, extent, span));
        return;
      case "map":
        return map(step, evaluator, residue);
      case "distribute":
        return distribute(step, evaluator);
      case "unsupported":
        return refuse("unsupported", step.message, span);
    }
  }

  assign(variable: ScalarVariable, value: Expression, span: Span): void {
    this.memory.store(this.evaluator.scalar(variable), fold("convert", variable.type, value), span);
  }

  private allocation(step: Step & { target: Handle }, operands: Expression[]): { storage: Storage; pointer: Pointer } {
    const { span } = step;
    const cell = this.evaluator.cellOf(step.target);
    const { name } = cell;
    const storage = remembered(this.evaluator.frame.trip.storages, step, () => new Storage(name, cell.depth, span));
    // An earlier look at this loop may have taken the size for a constant.
    storage.mapping = storage.dimensions = undefined;
    if (this.residue.loops > 0) this.memory.renew(storage);
    const base = pointerField(`${name}_plane`, "int32");
    this.residue.emit({ kind: "call", routine: storage.allocation, operands, result: base, span });
    return { storage, pointer: { ...pointerTo(storage), base: read(base) } };
  }

  private allocate(step: Kind<"allocate">): void {
    const { evaluator } = this;
    const { span, type } = step;
    const bounds = step.dimensions.map(({ lower, upper }) => [
      evaluator.size(lower, span),
      evaluator.size(upper, span),
    ]);
    const [like] = step.like ? evaluator.view(step.like, span).targets : [];
    const { storage, pointer } = this.allocation(step, bounds.flat());
    const numbers = bounds.map(([lower, upper]) => ({ lower: numberOf(lower) ?? NaN, upper: numberOf(upper) ?? NaN }));
    storage.useAs(type, span);
    storage.rank = bounds.length;
    storage.dimensions = numbers.some(({ lower, upper }) => Number.isNaN(lower + upper)) ? undefined : numbers;
    storage.like = like instanceof Storage ? like : undefined;
    storage.zeroed = type === "pointer";
    const axes = this.geometry.packed(bounds.map(([lower, upper]) => shapeOf(lower, upper)));
    const origin = bounds.length > 0 ? bounds.map(([lower]) => lower) : undefined;
    this.residue.point(evaluator.cellOf(step.target), { ...pointer, axes, origin }, span);
  }

  private call({ routine, operands: terms, result, span }: Kind<"call">): void {
    const { residue } = this;
    const operands = terms.map((term) => this.evaluator.term(term, span));
    const value = this.library.call(
      routine,
      routine.output ? [] : operands.map((operand) => residue.valueOf(operand)),
      residue.known,
      span,
    );
    if (!result) return residue.emit({ kind: "call", routine, operands, span });
    if (value !== undefined && routine.writes.length === 0)
      return this.assign(result, constant(value, result.type), span);
    const cell = this.evaluator.frame.cellOf(result);
    const variable = cell.kind === "scalar" ? cell : temporary(result.name, result.type);
    residue.emit({ kind: "call", routine, operands, result: variable, span });
    residue.known.learn(variable, value);
    if (cell !== variable) this.assign(result, residue.read(variable), span);
  }
}
