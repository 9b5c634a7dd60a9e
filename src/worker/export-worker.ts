import { expose } from "comlink";
import { downloadRun } from "../scenario/export-download.ts";
import { mpiSource } from "../scenario/mpi-source.ts";
import { createHost } from "./host.ts";

/** These have a worker of their own, which is fetched only when something is exported. */
export const EXPORT_TASKS = { downloadRun, mpiSource };

expose(createHost(EXPORT_TASKS));
