import { allgather } from "./allgather/operation.ts";
import { allreduce } from "./allreduce/operation.ts";
import { alltoall } from "./alltoall/operation.ts";
import { barrier } from "./barrier/operation.ts";
import { broadcast } from "./broadcast/operation.ts";
import { butterfly } from "./butterfly/operation.ts";
import { gather } from "./gather/operation.ts";
import type { Operation } from "./operation.ts";
import type { OperationName } from "./operation-names.ts";
import { reduceScatter } from "./reduce-scatter/operation.ts";
import { reduce } from "./reduce/operation.ts";
import { scan } from "./scan/operation.ts";
import { scatter } from "./scatter/operation.ts";
import { shift } from "./shift/operation.ts";

/** A new algorithm is a file in its operation's folder and a line in that folder's algorithms.ts. */
export const OPERATIONS: Readonly<Record<OperationName, Operation>> = {
  broadcast,
  reduce,
  scatter,
  gather,
  allgather,
  "reduce-scatter": reduceScatter,
  allreduce,
  alltoall,
  scan,
  barrier,
  shift,
  butterfly,
};
