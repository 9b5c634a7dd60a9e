import { forEachBlock, type Blocks } from "./blocks.ts";
import type { Round } from "./pattern.ts";

/** The ranks' private memories. */
export interface Memory<Message> {
  read(rank: number, blocks: Blocks): Message;
  forget(rank: number, blocks: Blocks): void;
  write(rank: number, blocks: Blocks, message: Message, combines: boolean): void;
}

/** Carries out one round on data. Returns what is wrong if its sends and receives don't pair up. */
export function deliver<Message>(ranks: number, round: Round, memory: Memory<Message>): string | undefined {
  const steps = Array.from({ length: ranks }, (_, rank) => round.step(rank));
  const inboxes = steps.map((): { source: number; blocks: Blocks; message: Message }[] => []);
  steps.forEach(({ sends }, source) => {
    for (const { peer, blocks } of sends) inboxes[peer].push({ source, blocks, message: memory.read(source, blocks) });
    if (!round.keeps) for (const { blocks } of sends) memory.forget(source, blocks);
  });
  for (const [rank, inbox] of inboxes.entries()) {
    for (const { peer, blocks, alsoInto } of steps[rank].receives) {
      const index = inbox.findIndex(({ source }) => source === peer);
      if (index < 0) return `rank ${rank} waits for a message that rank ${peer} doesn't send`;
      const [{ blocks: sent, message }] = inbox.splice(index, 1);
      if (!sameBlocks(sent, blocks)) return `rank ${rank} expects other blocks than rank ${peer} sends`;
      memory.write(rank, blocks, message, round.combines);
      if (alsoInto) memory.write(rank, alsoInto, message, round.combines);
    }
    if (inbox.length > 0) return `rank ${rank} doesn't receive the message from rank ${inbox[0].source}`;
  }
  return undefined;
}

function sameBlocks(some: Blocks, others: Blocks): boolean {
  return (
    some.length === others.length &&
    some.every(({ start, length, stride, count }, index) => {
      const other = others[index];
      return start === other.start && length === other.length && stride === other.stride && count === other.count;
    })
  );
}

/** Holds a value of any kind for each block that a rank has. Values are shared between ranks, so never changed. */
export class BlockMemory<Value> implements Memory<(Value | undefined)[]> {
  readonly held: Map<number, Value>[];
  private readonly add: (own: Value, received: Value) => Value;

  constructor(ranks: number, add: (own: Value, received: Value) => Value) {
    this.held = Array.from({ length: ranks }, () => new Map<number, Value>());
    this.add = add;
  }

  read(rank: number, blocks: Blocks): (Value | undefined)[] {
    const values: (Value | undefined)[] = [];
    forEachBlock(blocks, (block) => values.push(this.held[rank].get(block)));
    return values;
  }

  forget(rank: number, blocks: Blocks): void {
    forEachBlock(blocks, (block) => this.held[rank].delete(block));
  }

  write(rank: number, blocks: Blocks, message: (Value | undefined)[], combines: boolean): void {
    const held = this.held[rank];
    let next = 0;
    forEachBlock(blocks, (block) => {
      const [own, received] = [held.get(block), message[next++]];
      if (received === undefined || (combines && own === undefined)) held.delete(block);
      else held.set(block, combines && own !== undefined ? this.add(own, received) : received);
    });
  }
}
