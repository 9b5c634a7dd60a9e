import type { Legend } from "../ir/legend.ts";
import type { Spmd } from "../ir/spmd.ts";
import type { System } from "../ir/system.ts";
import { ChunkWriter } from "../schedule/chunk-writer.ts";
import type { Schedule } from "../schedule/schedule.ts";
import { sliceOf } from "./timing/slice.ts";
import { TimingTranslator } from "./timing/timing-translator.ts";

/** The legend and the serial work are complete once the schedule has been pulled to its end. */
export interface Lowered {
  /** Can be pulled once. A pull may throw a Refusal. */
  readonly schedule: Schedule;
  readonly legend: Legend;
  /** The work of the measured region when one processor does it all. */
  serialOperations(): number;
}

/** The compute, send and receive operations of the measured region, made as they are asked for. */
export function lower(spmd: Spmd, system: System): Lowered {
  const writer = new ChunkWriter();
  const translator = new TimingTranslator(spmd, sliceOf(spmd), system, writer);
  const resume = translator.start();
  let done = false;
  const pull = (): ChunkWriter | undefined => {
    if (done) return undefined;
    writer.clear();
    done = resume();
    return writer;
  };
  return {
    schedule: { ranks: spmd.ranks, pull },
    legend: translator.recorder.legendWriter.legend,
    serialOperations: () => translator.recorder.serialTotal,
  };
}
