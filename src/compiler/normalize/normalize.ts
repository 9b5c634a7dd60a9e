import { Refusal } from "../../ir/diagnostic.ts";
import type { Expression, Program } from "../../ir/program.ts";
import type { Remark } from "../../ir/remark.ts";
import type { System } from "../../ir/system.ts";
import type { Unit } from "../../ir/unit.ts";
import { tidyBlocks } from "./blocks.ts";
import { countLoops } from "./counted-loops.ts";
import { solveCounters } from "./counters.ts";
import { recoverDimensions } from "./dimensions.ts";
import { rewrite, withoutPromises } from "./fold.ts";
import { straightenIndices } from "./indices.ts";
import { place } from "./placement.ts";
import { propagate } from "./propagate.ts";
import { prune } from "./prune.ts";
import { dropUnreadTables, resolveTables } from "./row-pointers.ts";
import { specialize } from "./specialize/specialize.ts";
import { mapStatements, withExpressions, type Body } from "./statements.ts";
import { mergeTemporaries } from "./temporaries.ts";
import { relateToggles } from "./toggles.ts";

const tidy = (body: Body): Body => tidyBlocks(prune(body));
const clean = (body: Body): Body => tidy(propagate(body));

/** Specializes a unit to its inputs. It calls the system's routines, so a run needs a system of its own. */
export function normalize(unit: Unit, system: System): { program: Program; remarks: Remark[] } {
  const { language, processors, body: inlined, failure } = specialize(unit, system);
  try {
    const looped = clean(solveCounters(clean(countLoops(tidy(dropUnreadTables(prune(inlined)))))));
    const { body: placed, placements } = place(looped, language);
    const tables = resolveTables(clean(dropUnreadTables(placed)), placements, clean);
    const plain = clean(straightenIndices(relateToggles(tables.body)));
    const { body, remarks } = recoverDimensions(plain, placements, language);
    const program = { language, body: unshared(mergeTemporaries(body)), ...(processors && { processors }) };
    return { program, remarks: [...tables.remarks, ...remarks] };
  } catch (error) {
    // Input that could not be read is why a size is unknown.
    throw error instanceof Refusal && failure ? failure : error;
  }
}

function unshared(body: Body): Body {
  const copy = (part: Expression): Expression => (part.kind === "element" ? { ...part } : part);
  return mapStatements(body, (statement) =>
    withExpressions(statement, (expression) => rewrite(withoutPromises(expression), copy)),
  );
}
