import { Operation, Routing, type Chunk, type RoutingName } from "./schedule.ts";

const FIRST_CAPACITY = 1024;

/** Appends operations to a chunk that grows as needed. */
export class ChunkWriter implements Chunk {
  length = 0;
  rank = new Int32Array(FIRST_CAPACITY);
  kind = new Uint8Array(FIRST_CAPACITY);
  peer = new Int32Array(FIRST_CAPACITY);
  amount = new Float64Array(FIRST_CAPACITY);
  origin = new Int32Array(FIRST_CAPACITY);
  payload = new Int32Array(FIRST_CAPACITY);

  clear(): void {
    this.length = 0;
  }

  compute(rank: number, operations: number): void {
    this.append(rank, Operation.compute, -1, operations, -1, -1);
  }

  copy(rank: number, bytes: number, origin: number): void {
    this.append(rank, Operation.copy, -1, bytes, origin, -1);
  }

  combine(rank: number, bytes: number, origin: number): void {
    this.append(rank, Operation.combine, -1, bytes, origin, -1);
  }

  send(rank: number, target: number, bytes: number, origin: number, payload: number): void {
    this.append(rank, Operation.send, target, bytes, origin, payload);
  }

  receive(rank: number, source: number, bytes: number, origin: number): void {
    this.append(rank, Operation.receive, source, bytes, origin, -1);
  }

  route(rank: number, routing: RoutingName): void {
    this.append(rank, Operation.route, -1, Routing[routing], -1, -1);
  }

  append(rank: number, kind: number, peer: number, amount: number, origin: number, payload: number): void {
    if (this.length === this.rank.length) this.grow();
    const at = this.length++;
    this.rank[at] = rank;
    this.kind[at] = kind;
    this.peer[at] = peer;
    this.amount[at] = amount;
    this.origin[at] = origin;
    this.payload[at] = payload;
  }

  private grow(): void {
    this.rank = doubled(this.rank);
    this.kind = doubled(this.kind);
    this.peer = doubled(this.peer);
    this.amount = doubled(this.amount);
    this.origin = doubled(this.origin);
    this.payload = doubled(this.payload);
  }
}

/** A copy of a column with twice the room. */
export function doubled<T extends Uint8Array | Int32Array | Uint32Array | Float32Array | Float64Array>(column: T): T {
  const larger = new (column.constructor as new (length: number) => T)(column.length * 2);
  larger.set(column);
  return larger;
}
