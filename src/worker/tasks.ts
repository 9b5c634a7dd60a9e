import { compareAlgorithms } from "../scenario/collective-curves.ts";
import { collectiveHoldings, listAlgorithms, runCollective, verifyCollective } from "../scenario/collective-run.ts";
import { runLocalStudy, runStudy, traceStudy, verifyDesign } from "../scenario/collective-studies.ts";
import { measureScenario, surveyStrips } from "../scenario/measure.ts";
import { listScenario, runScenario, verifyScenario } from "../scenario/run-scenario.ts";
import type { Work } from "../scenario/work.ts";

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
  runStudy,
  traceStudy,
  verifyDesign,
  runLocalStudy,
};

export type Task = keyof typeof TASKS;
export type InputOf<Name extends Task> = Parameters<(typeof TASKS)[Name]>[0];
export type ResultOf<Name extends Task> = ReturnType<(typeof TASKS)[Name]> extends Work<infer Result> ? Result : never;
