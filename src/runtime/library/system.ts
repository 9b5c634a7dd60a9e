import type { Inputs, System } from "../../ir/system.ts";
import { cRoutines } from "./c/routines.ts";
import { Environment } from "./environment.ts";
import { fortranRoutines } from "./fortran/routines.ts";

/** The run-time library of both languages, in the state in which a run starts. */
export function createSystem(inputs: Inputs): System {
  const environment = new Environment(inputs);
  return {
    routines: { seed: () => inputs.seed | 0, ...fortranRoutines(environment), ...cRoutines(environment) },
    finish: () => ({ output: environment.output.text, errorOutput: environment.errorOutput.text }),
  };
}
