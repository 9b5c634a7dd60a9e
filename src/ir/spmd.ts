import type { Span } from "./diagnostic.ts";
import { isHarmless } from "./expression.ts";
import { gapTo, isHarmlessHome, ownersOf, type GridAxis, type Home, type Layout } from "./layout.ts";
import type { Linear } from "./linear.ts";
import type { Operator } from "./operators.ts";
import type { ArrayVariable, Element, Loop, Program, ScalarVariable, Statement } from "./program.ts";
import type { CollectiveName, Router } from "./routing.ts";

/** The program that every rank runs: the statements, who executes each, and the exchanges between them. */
export interface Spmd {
  readonly program: Program;
  readonly ranks: number;
  readonly layouts: ReadonlyMap<ArrayVariable, Layout>;
  readonly executors: ReadonlyMap<Statement, Executor>;
  /** What may cause messages. */
  readonly references: readonly Reference[];
  readonly fetches: readonly Fetch[];
  readonly combines: readonly Combine[];
  /** Loops over the coordinates of a grid axis. Trip b is the work of the ranks at coordinate b, and of no others. */
  readonly blockLoops: ReadonlyMap<Loop, GridAxis>;
  /** Picks the algorithms of collectives. Without it, an allreduce is by recursive doubling. */
  readonly router?: Router;
  /** The program as it was written. */
  readonly source: Program;
  /** Where loops were split, tiled or moved to other layouts: the Spmd before that, whose results must be the same. */
  readonly unrestructured?: Spmd;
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
  /** What is fetched or combined. */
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
  /** Its messages usually form this collective. Wherever they form one, they go by the router's algorithm. */
  readonly collective?: CollectiveName;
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
  /** Each is at least zero wherever the element is read from another rank. */
  readonly guards: readonly Linear[];
}

/** An exchange that ends a reduction. In the loop, each rank updates a partial result of its own. */
export type Combine = ScalarCombine | ArrayCombine;

interface Reduction {
  readonly reference: number;
  readonly operator: Operator;
  readonly loop: Loop;
  /** The statements that work on partial results. Each is executed by one rank. */
  readonly updates: readonly Statement[];
}

/** Every rank gets the total. */
export interface ScalarCombine extends Reduction {
  readonly kind: "scalar";
  readonly variable: ScalarVariable;
  /** What is noted along with a maximum or minimum. The first is the loop's index, and the earliest trip wins a tie. */
  readonly companions: readonly ScalarVariable[];
  /** A later loop, in which each rank's partial result starts as the total of the lower ranks. */
  readonly scan?: Loop;
}

/** The partial results of each element go to its owners. */
export interface ArrayCombine extends Reduction {
  readonly kind: "array";
  readonly variable: ArrayVariable;
  /** The elements that the updates touch, with the updating ranks as readers. */
  readonly needs: readonly Need[];
}

/** Whether a term that is folded in twice changes the result, so that only one rank may start from the initial value. */
export const countsEachTerm = (operator: Operator): boolean => ["add", "multiply", "bitXor"].includes(operator);

/** The scalars of which each rank has its own value in the updates. */
export const scalarsOf = (combine: Omit<ScalarCombine, "reference"> | Pick<ArrayCombine, "kind">): ScalarVariable[] =>
  combine.kind === "scalar" ? [combine.variable, ...combine.companions] : [];

export const needsOf = (fetch: Fetch): Need[] => fetch.parts.flat();

/** Whether each of a fetch's references needs just one element. */
export const isElementwise = (fetch: Fetch): boolean => fetch.parts[0][0].loops.length === 0;

/** Whether every reader is a fixed distance from the owner. */
export function isShift(fetch: Fetch, { layouts }: Spmd): boolean {
  return needsOf(fetch).every(({ element, readers }) => {
    const owners = ownersOf(element, layouts.get(element.array)!);
    return readers.every(
      (home) => home.length === owners.length && owners.every((pin) => gapTo(pin, home) !== undefined),
    );
  });
}

/** Whether its elements and their readers are known without reading an array. */
export const isPlannable = ({ element, readers }: Pick<Need, "element" | "readers">): boolean =>
  element.subscripts.every(isHarmless) && readers.every(isHarmlessHome);

/** The sends and the receives before a statement, stage by stage. */
export type Stages = readonly { readonly sends: readonly Fetch[]; readonly receives: readonly Fetch[] }[];

/** A collective is a stage of its own, so that between any two ranks messages are received in the order sent. */
export function stagesByStatement(fetches: readonly Fetch[]): Map<Statement, Stages> {
  const found = new Map<Statement, { alone: Fetch[]; sends: Fetch[]; receives: Fetch[] }[]>();
  const at = ({ before, stage }: Point): { alone: Fetch[]; sends: Fetch[]; receives: Fetch[] } => {
    const stages = found.get(before) ?? [];
    while (stages.length <= stage) stages.push({ alone: [], sends: [], receives: [] });
    found.set(before, stages);
    return stages[stage];
  };
  for (const fetch of fetches) {
    at(fetch.send)[fetch.collective ? "alone" : "sends"].push(fetch);
    if (!fetch.collective) at(fetch.receive).receives.push(fetch);
  }
  const split = ({ alone, ...rest }: ReturnType<typeof at>): Stages => [
    ...alone.map((fetch) => ({ sends: [fetch], receives: [fetch] })),
    rest,
  ];
  return new Map([...found].map(([statement, stages]) => [statement, stages.flatMap(split)]));
}
