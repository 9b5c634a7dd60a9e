import { Lane } from "../../worker/lane.ts";

/** Its worker is fetched only when it is first asked for something. */
export const createExportLane = (): Lane =>
  new Lane(() => new Worker(new URL("../../worker/export-worker.ts", import.meta.url), { type: "module" }));
