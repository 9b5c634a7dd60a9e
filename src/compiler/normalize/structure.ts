import { refuse, type Span } from "../../ir/diagnostic.ts";
import { constant, operation, read } from "../../ir/expression.ts";
import type { Label, ScalarVariable } from "../../ir/program.ts";
import { jumpIf, not } from "../../ir/unit-builders.ts";
import type { Action, Procedure, Term } from "../../ir/unit.ts";

type Kind<K extends Action["kind"]> = Extract<Action, { kind: K }>;
type Nested<K extends Action["kind"]> = Omit<Kind<K>, "body" | "otherwise"> & { readonly body: readonly Step[] };

/** An action whose only jumps are exits from blocks. */
export type Step =
  | Exclude<Action, { kind: "loop" | "repeat" | "if" | "label" | "goto" | "return" }>
  | Nested<"loop">
  | Nested<"repeat">
  | (Nested<"if"> & { readonly otherwise: readonly Step[] })
  | { readonly kind: "block"; readonly label: Label; readonly body: readonly Step[]; readonly span: Span }
  | { readonly kind: "exit"; readonly label: Label; readonly span: Span };

export interface Structured {
  readonly body: readonly Step[];
  /** The variables that steer jumps into the middle of loops. */
  readonly locals: readonly ScalarVariable[];
}

const goto = (label: Label, span: Span): Action => ({ kind: "goto", label, span });
const mark = (label: Label, span: Span): Action => ({ kind: "label", label, span });

export const childrenOf = (action: Action): readonly Action[] =>
  action.kind === "if" ? [...action.body, ...action.otherwise] : "body" in action ? action.body : [];

function labelsIn(action: Action, kind: "goto" | "label"): Label[] {
  return action.kind === kind ? [action.label] : childrenOf(action).flatMap((child) => labelsIn(child, kind));
}

function replaceJumps(actions: readonly Action[], replace: (jump: Kind<"goto" | "return">) => Action[]): Action[] {
  return actions.flatMap((action): Action[] => {
    if (action.kind === "goto" || action.kind === "return") return replace(action);
    if (!("body" in action)) return [action];
    const body = replaceJumps(action.body, replace);
    return [
      action.kind === "if"
        ? { ...action, body, otherwise: replaceJumps(action.otherwise, replace) }
        : { ...action, body },
    ];
  });
}

/** Turns labels and jumps into blocks and loops, keeping the statements in source order. */
export function structure({ name, body, span }: Pick<Procedure, "name" | "body" | "span">): Structured {
  const end = { name };
  const actions = replaceJumps(body, (jump) => [jump.kind === "return" ? goto(end, jump.span) : jump]);
  const locals: ScalarVariable[] = [];
  return { body: structureList([...actions, mark(end, span)], locals), locals };
}

function structureList(actions: readonly Action[], locals: ScalarVariable[]): Step[] {
  const steps: { step: Step; position: number }[] = [];
  const firstJump = new Map<Label, number>();
  closeLoops(openEntered(actions), locals).forEach((action, position) => {
    if (action.kind !== "label") {
      for (const label of labelsIn(action, "goto")) if (!firstJump.has(label)) firstJump.set(label, position);
      steps.push({ step: structureAction(action, locals), position });
    } else if (firstJump.has(action.label)) {
      const start = steps.findLastIndex((earlier) => earlier.position < firstJump.get(action.label)!) + 1;
      const body = steps.splice(start).map(({ step }) => step);
      steps.push({ step: { kind: "block", label: action.label, body, span: action.span }, position });
    }
  });
  return steps.map(({ step }) => step);
}

function structureAction(action: Exclude<Action, { kind: "label" }>, locals: ScalarVariable[]): Step {
  if (action.kind === "goto") return { ...action, kind: "exit" };
  if (action.kind === "return") throw new Error("returns become jumps first");
  if (!("body" in action)) return action;
  const body = structureList(action.body, locals);
  return action.kind === "if"
    ? { ...action, body, otherwise: structureList(action.otherwise, locals) }
    : { ...action, body };
}

/** Spells out with jumps each construct that is entered from the side, so that all jumps lead outwards. */
function openEntered(actions: readonly Action[]): readonly Action[] {
  const owners = new Map<Label, Action>();
  for (const action of actions) {
    if (action.kind !== "label") for (const label of labelsIn(action, "label")) owners.set(label, action);
  }
  if (owners.size === 0) return actions;
  const entered = new Set(
    actions.flatMap((action) =>
      labelsIn(action, "goto")
        .map((label) => owners.get(label))
        .filter((owner) => owner && (owner !== action || crossesBranches(action))),
    ),
  );
  if (entered.size === 0) return actions;
  return openEntered(actions.flatMap((action) => (entered.has(action) ? open(action) : [action])));
}

function crossesBranches(action: Action): boolean {
  const enters = (from: readonly Action[], to: readonly Action[]): boolean => {
    const labels = new Set(to.flatMap((part) => labelsIn(part, "label")));
    return labels.size > 0 && from.some((part) => labelsIn(part, "goto").some((label) => labels.has(label)));
  };
  return action.kind === "if" && (enters(action.body, action.otherwise) || enters(action.otherwise, action.body));
}

function open(action: Action): Action[] {
  const { span } = action;
  const [first, second] = [{ name: "otherwise" }, { name: "done" }];
  if (action.kind === "repeat") return [mark(first, span), ...action.body, goto(first, span)];
  if (action.kind !== "if") {
    return refuse("unsupported", "a jump enters this loop from outside; jump to its first line instead", span);
  }
  return [
    jumpIf(not(action.condition), first, span),
    ...action.body,
    goto(second, span),
    mark(first, span),
    ...action.otherwise,
    mark(second, span),
  ];
}

/** Makes a `repeat` of each stretch from a label to the last jump back to it, so that all jumps lead forwards. */
function closeLoops(actions: readonly Action[], locals: ScalarVariable[]): readonly Action[] {
  if (!actions.some((action) => action.kind === "label")) return actions;
  const lastJump = new Map<Label, number>();
  actions.forEach((action, at) => labelsIn(action, "goto").forEach((label) => lastJump.set(label, at)));
  const reach = (at: number): number => {
    const action = actions[at];
    return action.kind === "label" ? (lastJump.get(action.label) ?? at) : at;
  };
  let closed: Action[] = [];
  const jumpedTo = new Set<Label>();
  for (let at = 0; at < actions.length; at++) {
    const head = actions[at];
    let end = reach(at);
    for (let inner = at; inner < end; inner++) end = Math.max(end, reach(inner));
    if (head.kind !== "label" || end <= at) {
      closed.push(head);
      for (const label of labelsIn(head, "goto")) jumpedTo.add(label);
      continue;
    }
    const { span } = head;
    const [next, done] = [{ name: "next" }, { name: "done" }];
    const body = replaceJumps(actions.slice(at + 1, end + 1), (jump) => [
      jump.kind === "goto" && jump.label === head.label ? goto(next, jump.span) : jump,
    ]);
    const sideEntries = body.flatMap((part) => (part.kind === "label" && jumpedTo.has(part.label) ? [part.label] : []));
    if (sideEntries.length > 0) {
      const entry: ScalarVariable = { kind: "scalar", name: "entry", type: "int32", temporary: true };
      locals.push(entry);
      const choose = (value: number): Action => ({ kind: "assign", target: read(entry), value: constant(value), span });
      closed = replaceJumps(closed, (jump) => {
        const choice = jump.kind === "goto" ? sideEntries.indexOf(jump.label) + 1 : 0;
        return choice ? [choose(choice), goto(head.label, jump.span)] : [jump];
      });
      closed.unshift(choose(0));
      sideEntries.forEach((label, i) => {
        const condition = operation<Term>("equal", "bool", read(entry), constant(i + 1));
        body.unshift({ kind: "if", condition, body: [choose(0), goto(label, span)], otherwise: [], span });
      });
    }
    const loop: Action = { kind: "repeat", body: [...body, goto(done, span), mark(next, span)], span };
    closed.push(head, loop, mark(done, span));
    for (const label of labelsIn(loop, "goto")) jumpedTo.add(label);
    at = end;
  }
  return closed;
}
