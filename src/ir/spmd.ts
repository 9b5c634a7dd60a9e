import type { Span } from "./diagnostic.ts";
import type { Layout, Home } from "./layout.ts";
import type { Linear } from "./linear.ts";
import type { Operator } from "./operators.ts";
import type { ArrayVariable, Assign, Element, Loop, Program, ScalarVariable, Statement } from "./program.ts";

/** The program that every rank runs: the statements, who executes each, and the exchanges between them. */
export interface Spmd {
  readonly program: Program;
  readonly ranks: number;
  readonly layouts: ReadonlyMap<ArrayVariable, Layout>;
  readonly executors: ReadonlyMap<Statement, Executor>;
  /** What may cause messages, in source order. The passes leave this list alone, so its numbers mean the same in each. */
  readonly references: readonly Reference[];
  readonly fetches: readonly Fetch[];
  readonly combines: readonly Combine[];
}

export interface Executor {
  /** The statement runs on every rank of any of these. */
  readonly homes: readonly Home[];
  readonly purpose: Purpose;
}

/** Why a statement runs. Traffic is measured only for `compute`; work, for `report` too. */
export const Purpose = {
  /** It is part of an input or output statement. */
  print: 0,
  /** It computes a variable that is only printed. */
  report: 1,
  compute: 2,
} as const;
export type Purpose = (typeof Purpose)[keyof typeof Purpose];

export interface Reference {
  readonly span: Span;
  /** An element that is fetched, or a scalar that is combined. */
  readonly variable: ArrayVariable | ScalarVariable;
}

/** Just before a statement. A subscript's own fetch has a lower stage than the fetch of the element that it picks. */
export interface Point {
  readonly before: Statement;
  readonly stage: number;
}

/** An exchange in which owners send what other ranks will read: one message for each pair of ranks concerned. */
export interface Fetch {
  readonly send: Point;
  readonly receive: Point;
  /** A message holds its parts one after another. The needs of a part are of one array, and share their elements. */
  readonly parts: readonly (readonly Need[])[];
  /** False where it only serves input and output. */
  readonly measured: boolean;
}

/** The elements that one reference reads, in the loops between the exchange and its statement. */
export interface Need {
  /** Its place in `references`. */
  readonly reference: number;
  readonly element: Element;
  readonly statement: Statement;
  readonly readers: readonly Home[];
  /** Outermost first. */
  readonly loops: readonly Loop[];
  /** Each is at least zero wherever the element is read. */
  readonly guards: readonly Linear[];
}

/** An exchange that ends a reduction: each rank updates its own partial result in the loop, and all get the total. */
export interface Combine {
  readonly reference: number;
  readonly variable: ScalarVariable;
  readonly operator: Operator;
  readonly loop: Loop;
  readonly updates: readonly Assign[];
}

export const needsOf = (fetch: Fetch): Need[] => fetch.parts.flat();

/** Whether each of a fetch's references needs just one element. */
export const isElementwise = (fetch: Fetch): boolean => fetch.parts[0][0].loops.length === 0;

/** The sends and the receives before a statement, stage by stage. */
export type Stages = readonly { readonly sends: readonly Fetch[]; readonly receives: readonly Fetch[] }[];

export function stagesByStatement(fetches: readonly Fetch[]): Map<Statement, Stages> {
  const found = new Map<Statement, { sends: Fetch[]; receives: Fetch[] }[]>();
  const at = ({ before, stage }: Point): { sends: Fetch[]; receives: Fetch[] } => {
    const stages = found.get(before) ?? [];
    while (stages.length <= stage) stages.push({ sends: [], receives: [] });
    found.set(before, stages);
    return stages[stage];
  };
  for (const fetch of fetches) {
    at(fetch.send).sends.push(fetch);
    at(fetch.receive).receives.push(fetch);
  }
  return found;
}
