import { subscripted, subscriptsAt } from "../ir/array.ts";
import { Refusal, type Span } from "../ir/diagnostic.ts";
import type { Variable } from "../ir/program.ts";
import { countsEachTerm, type Spmd } from "../ir/spmd.ts";
import type { Printed, System } from "../ir/system.ts";
import { isFloat, type Value } from "../ir/value.ts";
import type { Schedule } from "../schedule/schedule.ts";
import { OrderedTranslator, type TotalsFilter } from "./javascript/ordered-translator.ts";
import { Translator } from "./javascript/translator.ts";
import type { Storage } from "./storage.ts";
import { driftBetween, type Drift } from "./verification/drift.ts";
import { VerificationFailure } from "./verification/failure.ts";
import { RankTranslator } from "./verification/rank-translator.ts";
import { ScheduleChecker } from "./verification/schedule-checker.ts";

/** The output is the per-rank run's. */
export interface Verification extends Printed {
  readonly verified: boolean;
  readonly failure?: { readonly message: string; readonly span?: Span };
  /** Only where a floating-point reduction was reordered. */
  readonly drift?: Drift;
}

interface Result extends Printed {
  readonly storage: Storage;
}

/**
 * Runs the per-rank program on private memories, with exactly the messages of the schedule, and compares its arrays and
 * output with the serial run's, bit for bit. Throws a Refusal if the serial program is at fault.
 */
export function verify(spmd: Spmd, schedule: Schedule, makeSystem: () => System): Verification {
  const { unrestructured, combines } = spmd;
  const [system, checker] = [makeSystem(), new ScheduleChecker(schedule)];
  const totals = new Map<Variable, Value[][]>(combines.map(({ variable }) => [variable, []]));
  const serially = (version: Spmd, filterTotals: TotalsFilter): Result =>
    run(makeSystem(), (its) => Object.assign(new OrderedTranslator(version, its), { filterTotals }));
  try {
    const references: Result[] = [];
    if (!unrestructured || combines.length > 0) {
      references.push(serially(spmd, ({ variable }, values) => (totals.get(variable)!.push(values), values)));
    }
    if (unrestructured) {
      // Tiles reorder a rank's own terms, so the loops as they were go on from the totals of the loops as they are.
      for (const list of totals.values()) list.reverse();
      references.push(
        serially(
          { ...unrestructured, router: spmd.router },
          ({ variable }, values) => totals.get(variable)?.pop() ?? values,
        ),
      );
    }
    const parallel = run(system, () => new RankTranslator(spmd, system, checker));
    checker.finish();
    const { output, errorOutput } = parallel;
    const failure = references.map((reference) => difference(reference, parallel, spmd)).find(Boolean);
    const reordered = combines.some(({ variable, operator }) => isFloat(variable.type) && countsEachTerm(operator));
    return {
      verified: !failure,
      failure,
      output,
      errorOutput,
      drift: reordered ? drift(spmd, references.at(-1)!, makeSystem()) : undefined,
    };
  } catch (error) {
    if (!(error instanceof VerificationFailure)) throw error;
    return { verified: false, failure: { message: error.message, span: error.span }, ...system.finish() };
  }
}

function run(system: System, translate: (system: System) => Translator): Result {
  const translator = translate(system);
  translator.start()();
  return { ...system.finish(), storage: translator.storage };
}

function difference(serial: Result, parallel: Result, { program, layouts }: Spmd): Verification["failure"] {
  for (const [array, expected] of serial.storage.arrays) {
    if (layouts.get(array)?.private) continue;
    const actual = parallel.storage.valuesOf(array);
    for (let address = 0; address < expected.length; address++) {
      if (Object.is(actual[address], expected[address])) continue;
      const element = subscripted(array.name, subscriptsAt(array, program.language, address), program.language);
      return {
        message: `${element} ends as ${actual[address]}, but serially as ${expected[address]}`,
        span: array.span,
      };
    }
  }
  const same = serial.output === parallel.output && serial.errorOutput === parallel.errorOutput;
  return same ? undefined : { message: "the output differs from the serial run's" };
}

function drift({ source }: Spmd, reordered: Result, system: System): Drift {
  try {
    return driftBetween(
      run(system, () => new Translator(source, system)),
      reordered,
    );
  } catch (error) {
    // In source order the program takes another course, on which it fails.
    if (error instanceof Refusal) return { largest: Infinity, sameOutput: false };
    throw error;
  }
}
