import type { Spmd } from "../../ir/spmd.ts";
import { allStatements } from "../../ir/statement.ts";
import type { ChunkWriter } from "../../schedule/chunk-writer.ts";
import type { Message, Round } from "../../plan/message.ts";
import type { Teams } from "../../plan/teams.ts";
import { LegendWriter } from "./legend-writer.ts";

/** Turns the work and the messages of the measured region into operations. */
export class Recorder {
  /** Operations by rank since each rank's last message. Generated code adds to this directly. */
  readonly work: Float64Array;
  /** The same work, done once. Generated code adds to this too. */
  serialWork = 0;
  serialTotal = 0;
  readonly legendWriter: LegendWriter;
  /** Work that every rank does is added up once, and each rank's share is settled when it next communicates. */
  private commonWork = 0;
  private readonly commonSettled: Float64Array;
  private measuring: boolean;
  private readonly teams: Teams;
  private readonly writer: ChunkWriter;

  constructor(spmd: Spmd, teams: Teams, writer: ChunkWriter) {
    this.work = new Float64Array(spmd.ranks);
    this.commonSettled = new Float64Array(spmd.ranks);
    this.measuring = !allStatements(spmd.program.body).some(({ kind }) => kind === "measure");
    this.legendWriter = new LegendWriter(spmd);
    this.teams = teams;
    this.writer = writer;
  }

  add(team: number, operations: number): void {
    if (team < this.teams.ranks) this.work[team] += operations;
    else if (team === this.teams.everyone) this.commonWork += operations;
    else for (const rank of this.teams.membersOf(team)) this.work[rank] += operations;
  }

  measure(on: boolean): void {
    for (let rank = 0; rank < this.work.length; rank++) this.settle(rank);
    if (this.measuring) this.serialTotal += this.serialWork;
    this.serialWork = 0;
    this.measuring = on;
  }

  send(messages: readonly Message[]): void {
    if (!this.measuring) return;
    for (const message of messages) {
      const { source, target, bytes } = message;
      message.origin ??= this.legendWriter.originOf(message);
      message.payload ??= this.legendWriter.payloadOf(message);
      this.settle(source);
      if (message.packed) this.writer.copy(source, bytes, message.origin);
      if (message.path) this.writer.route(source, message.path);
      this.writer.send(source, target, bytes, message.origin, message.payload);
      if (message.path) this.writer.route(source, "usual");
    }
  }

  receive({ messages, combines }: Round): void {
    if (!this.measuring) return;
    for (const { source, target, bytes, packed, origin } of messages) {
      this.settle(target);
      this.writer.receive(target, source, bytes, origin!);
      if (packed && !combines) this.writer.copy(target, bytes, origin!);
      if (combines) this.writer.combine(target, bytes, origin!);
    }
  }

  private settle(rank: number): void {
    const operations = this.work[rank] + (this.commonWork - this.commonSettled[rank]);
    if (operations === 0) return;
    if (this.measuring) this.writer.compute(rank, operations);
    this.work[rank] = 0;
    this.commonSettled[rank] = this.commonWork;
  }
}
