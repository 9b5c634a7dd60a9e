import { Refusal, type Span } from "../../ir/diagnostic.ts";
import type { Expression, Program } from "../../ir/program.ts";
import type { Remark } from "../../ir/remark.ts";
import type { System } from "../../ir/system.ts";
import type { Unit } from "../../ir/unit.ts";
import { tidyBlocks } from "./blocks.ts";
import { resolveCasts } from "./casts.ts";
import { countLoops } from "./counted-loops.ts";
import { solveCounters } from "./counters.ts";
import { recoverDimensions } from "./dimensions.ts";
import { rewrite, withoutPromises } from "./fold.ts";
import { straightenIndices } from "./indices.ts";
import { resolveMoves } from "./moves.ts";
import { place } from "./placement.ts";
import { propagate } from "./propagate.ts";
import { prune } from "./prune.ts";
import { dropUnreadTables, resolveTables } from "./row-pointers.ts";
import { UnknownSize } from "./sites.ts";
import { Library } from "./specialize/library.ts";
import { Inseparable } from "./specialize/loops.ts";
import { specialize } from "./specialize/specialize.ts";
import { mapStatements, withExpressions, type Body } from "./statements.ts";
import { mergeTemporaries } from "./temporaries.ts";
import { relateToggles } from "./toggles.ts";

/** Each attempt after the first unrolls more loops, to learn the sizes of arrays. */
const MOST_ATTEMPTS = 6;

export interface Normalized {
  readonly program: Program;
  readonly remarks: Remark[];
}

/** Specializes a unit to its inputs. It calls the system's routines, so a run needs a system of its own. */
export function normalize(unit: Unit, system: System): Normalized {
  const library = new Library(system);
  const separated = new Map<Span, Remark>();
  const spent = { steps: 0 };
  let refusal: UnknownSize | undefined;
  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    try {
      const { program, remarks } = settle(specialize(unit, library, new Set(separated.keys()), spent));
      const distinct = new Map([...separated.values(), ...remarks].map((remark) => [JSON.stringify(remark), remark]));
      return { program, remarks: [...distinct.values()] };
    } catch (error) {
      const isTooBig = refusal && error instanceof Refusal && error.diagnostics[0].code === "limit";
      if (error instanceof Inseparable || isTooBig) break;
      if (!(error instanceof UnknownSize)) throw error;
      refusal = error;
      const more = loopsToSeparate(error, separated);
      if (more.length === 0) break;
      for (const remark of more) separated.set(remark.span, remark);
    }
  }
  // Input that could not be read is the likelier reason.
  throw library.failure ?? new Refusal(refusal!.diagnostics);
}

/** As the remarks that explain them. */
function loopsToSeparate({ causes, readers }: UnknownSize, separated: ReadonlyMap<Span, Remark>): Remark[] {
  const isNew = (loop: Span): boolean => !separated.has(loop);
  const remark = (span: Span, reason: string): Remark => {
    return {
      pass: "normalize",
      applied: true,
      span,
      message: `This loop ${reason}, so each of its trips is compiled on its own.`,
    };
  };
  const deciding = causes.flatMap(({ name, loops }) =>
    loops
      .filter(isNew)
      .slice(0, 1)
      .map((span) => remark(span, `decides the size of ${name}`)),
  );
  return deciding.length > 0
    ? deciding
    : readers.filter(isNew).map((span) => remark(span, "reads input that comes before a size"));
}

const tidy = (body: Body): Body => tidyBlocks(prune(body));
const clean = (body: Body): Body => tidy(propagate(body));

/** From storage and jumps to arrays and counted loops. */
function settle({ program, remarks: onDirectives }: Normalized): Normalized {
  const { language } = program;
  const looped = clean(countLoops(tidy(dropUnreadTables(resolveCasts(prune(program.body))))));
  const solved = solveCounters(looped);
  const { body: placed, placements, remarks: onSizes } = place(solved === looped ? looped : clean(solved), language);
  const tables = resolveTables(clean(dropUnreadTables(placed)), placements, clean);
  const plain = clean(straightenIndices(relateToggles(tables.body)));
  const { body, arrays, remarks } = recoverDimensions(plain, placements, language);
  return {
    program: { ...program, body: unshared(resolveMoves(mergeTemporaries(body), arrays, language)) },
    remarks: [...onDirectives, ...onSizes, ...tables.remarks, ...remarks],
  };
}

function unshared(body: Body): Body {
  const copy = (part: Expression): Expression => (part.kind === "element" ? { ...part } : part);
  return mapStatements(body, (statement) =>
    withExpressions(statement, (expression) => rewrite(withoutPromises(expression), copy)),
  );
}
