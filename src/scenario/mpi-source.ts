import { exportMpi } from "../export/mpi/mpi.ts";
import type { Configuration } from "./program-scenario.ts";
import { translate } from "./translate.ts";
import type { Work } from "./work.ts";

/** One side of a scenario as a C file for MPI. */
export function* mpiSource(configuration: Configuration): Work<string> {
  return exportMpi((yield* translate(configuration)).spmd, configuration);
}
