import { ChunkWriter } from "../../schedule/chunk-writer.ts";
import { Operation, type Chunk, type Schedule } from "../../schedule/schedule.ts";
import { VerificationFailure } from "./failure.ts";

/** Keeps no operations: it lets each through only if it is the next one of the schedule that was simulated. */
export class ScheduleChecker extends ChunkWriter {
  private readonly schedule: Schedule;
  private chunk: Chunk | undefined = new ChunkWriter();
  private at = 0;

  constructor(schedule: Schedule) {
    super();
    this.schedule = schedule;
  }

  override append(rank: number, kind: number, peer: number, amount: number, origin: number, payload: number): void {
    const chunk = this.current();
    const at = this.at++;
    const isSame =
      chunk?.rank[at] === rank &&
      chunk.kind[at] === kind &&
      chunk.peer[at] === peer &&
      chunk.amount[at] === amount &&
      chunk.origin[at] === origin &&
      chunk.payload[at] === payload;
    if (!isSame)
      throw new VerificationFailure(`${describe(rank, kind, peer, amount)}, which the simulated schedule lacks`);
  }

  finish(): void {
    const chunk = this.current();
    if (!chunk) return;
    const operation = describe(chunk.rank[this.at], chunk.kind[this.at], chunk.peer[this.at], chunk.amount[this.at]);
    throw new VerificationFailure(`in the simulated schedule ${operation}, which the per-rank run does not`);
  }

  private current(): Chunk | undefined {
    while (this.chunk && this.at === this.chunk.length) [this.chunk, this.at] = [this.schedule.pull(0), 0];
    return this.chunk;
  }
}

function describe(rank: number, kind: number, peer: number, amount: number): string {
  if (kind === Operation.send) return `rank ${rank} sends a message of ${amount} B to rank ${peer}`;
  if (kind === Operation.receive) return `rank ${rank} receives a message of ${amount} B from rank ${peer}`;
  return kind === Operation.compute
    ? `rank ${rank} does ${amount} operations`
    : `rank ${rank} works on ${amount} B of a message`;
}
