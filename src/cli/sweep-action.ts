import { messageOf } from "../scenario/failure.ts";
import { measureScenario, type Measurement } from "../scenario/measure.ts";
import type { ProgramScenario } from "../scenario/program-scenario.ts";
import { configurationOf } from "../scenario/sides.ts";
import { formatCsv, sweepRow } from "../scenario/sweep-table.ts";
import { parseVariation, sweepPoints } from "../scenario/sweep.ts";
import { reportFailure, type Paths } from "./exit.ts";
import { finish } from "./progress.ts";
import { printJson } from "./report.ts";

interface SweepOptions {
  readonly vary: readonly string[];
  readonly weak?: readonly string[];
  readonly dimensions: number;
  readonly json?: boolean;
}

/** A point that is refused gets a row that says why, and sets the exit status. The others still run. */
export function sweep(scenario: ProgramScenario, options: SweepOptions, paths?: Paths): void {
  const base = configurationOf(scenario, "after");
  const variations = options.vary.map(parseVariation);
  const growth = { sizes: options.weak ?? [], dimensions: options.dimensions };
  const reported = new Set<string>();

  function measure(change: Partial<typeof base>): Measurement | string {
    try {
      return finish(measureScenario({ ...base, ...change }));
    } catch (error) {
      const message = messageOf(error);
      if (!reported.has(message)) reportFailure(error, paths);
      reported.add(message);
      return message;
    }
  }

  const points = sweepPoints(base, variations, growth).map((point) =>
    sweepRow({ variations, growth }, point, measure(point.change)),
  );
  if (points.every(({ error }) => error !== null)) return;
  if (options.json) printJson({ points });
  else process.stdout.write(formatCsv(points));
}
