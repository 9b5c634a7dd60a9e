import { compareAlgorithms } from "../scenario/collective-curves.ts";
import { surveyPeaks } from "../scenario/collective-peaks.ts";
import { collectiveHoldings, listAlgorithms, runCollective, verifyCollective } from "../scenario/collective-run.ts";
import { runLocalStudy, runStudy, traceStudy, verifyDesign } from "../scenario/collective-studies.ts";
import { measureScenario, surveyStrips } from "../scenario/measure.ts";
import { listScenario, runScenario, verifyScenario } from "../scenario/run-scenario.ts";
import type { Work } from "../scenario/work.ts";
import type { EXPORT_TASKS } from "./export-worker.ts";

/** What a worker can be asked to do. Each takes and gives plain data. */
export const TASKS = {
  runScenario,
  verifyScenario,
  listScenario,
  measureScenario,
  surveyStrips,
  listAlgorithms,
  runCollective,
  verifyCollective,
  collectiveHoldings,
  compareAlgorithms,
  surveyPeaks,
  runStudy,
  traceStudy,
  verifyDesign,
  runLocalStudy,
};

type Tasks = typeof TASKS & typeof EXPORT_TASKS;

export type Task = keyof Tasks;
export type InputOf<Name extends Task> = Parameters<Tasks[Name]>[0];
export type ResultOf<Name extends Task> = ReturnType<Tasks[Name]> extends Work<infer Result> ? Result : never;
