import { doubled } from "../schedule/chunk-writer.ts";
import { Operation, type Chunk } from "../schedule/schedule.ts";
import { refuseMemory } from "./simulation-error.ts";

/** What `peek` gives for a rank with no operations. */
export const NOTHING = -1;
/** What it gives for a copy that directly follows a receive of the same origin. */
export const UNPACK = 6;
const NO_RECEIVE = -2;

/** An operation's first word holds, from the lowest bit: its kind, its peer, whether it is described, its amount. */
const KIND_MASK = 7;
const PEER_SHIFT = 3;
const PEER_MASK = (1 << 18) - 1;
const DESCRIBED = 1 << 21;
const AMOUNT_SHIFT = 22;
/** Stands for an amount that follows as a double. */
const LARGE = 1023;
/** A kind whose other bits give the rank's next block. */
const JUMP = 7;

const BLOCK_WORDS = 32;
/** The longest operation, and a jump after it. */
const ROOM_WORDS = 6;
const NO_BLOCK = -1;

/** Ranks drift apart, so the messages that fall within the trace limit are not simply the first ones pulled. */
const DESCRIBED_PER_TRACED = 4;

/** Operations that were pulled but not yet carried out: a queue for each rank, mostly one word an operation. */
export class Backlog {
  /** The operation last taken. Origin and payload are there only for a send that is `described`. */
  peer = 0;
  amount = 0;
  described = false;
  origin = 0;
  payload = 0;

  private words: Int32Array;
  private used: number;
  private free = NO_BLOCK;
  private readonly reading: Int32Array;
  private readonly writing: Int32Array;
  /** By rank, the origin of the last operation added if that was a receive. */
  private readonly received: Int32Array;
  private readonly double = new Float64Array(1);
  private readonly halves = new Int32Array(this.double.buffer);
  /** How many more sends may be described, in all and as each rank's guaranteed share. */
  private allowance: number;
  private readonly share: Int32Array;
  private readonly memoryLimit: number;

  constructor(ranks: number, traceLimit: number, memoryLimit: number) {
    this.used = ranks * BLOCK_WORDS;
    this.words = new Int32Array(1 << (32 - Math.clz32(this.used)));
    this.reading = new Int32Array(ranks).map((_, rank) => rank * BLOCK_WORDS);
    this.writing = this.reading.slice();
    this.received = new Int32Array(ranks).fill(NO_RECEIVE);
    this.allowance = DESCRIBED_PER_TRACED * traceLimit;
    this.share = new Int32Array(ranks).fill(Math.min(Math.ceil(this.allowance / ranks), 1 << 30));
    this.memoryLimit = memoryLimit;
  }

  add(chunk: Chunk): void {
    const { length, rank: ranks, kind: kinds, peer: peers, amount: amounts, origin: origins } = chunk;
    const { writing, received, halves } = this;
    for (let index = 0; index < length; index++) {
      const rank = ranks[index];
      const kind = kinds[index];
      if ((kind === Operation.send || kind === Operation.receive) && peers[index] >>> 0 >= writing.length) {
        throw new RangeError(`Rank ${rank} has a message for or from rank ${peers[index]}, which does not exist.`);
      }
      let at = writing[rank];
      if ((at & (BLOCK_WORDS - 1)) > BLOCK_WORDS - ROOM_WORDS) at = this.jump(at);
      const { words } = this;
      const head = at++;
      const unpacks = kind === Operation.copy && received[rank] === origins[index];
      received[rank] = kind === Operation.receive ? origins[index] : NO_RECEIVE;
      let word = (unpacks ? UNPACK : kind) | ((peers[index] & PEER_MASK) << PEER_SHIFT);
      if (kind !== Operation.receive) {
        const amount = amounts[index];
        if (amount === (amount & LARGE) && amount !== LARGE) word |= amount << AMOUNT_SHIFT;
        else {
          if (!(amount >= 0 && amount < Infinity))
            throw new RangeError(`Rank ${rank} has an operation of size ${amount}.`);
          word |= LARGE << AMOUNT_SHIFT;
          this.double[0] = amount;
          words[at++] = halves[0];
          words[at++] = halves[1];
        }
      }
      if (kind === Operation.send && (this.allowance > 0 || this.share[rank] > 0)) {
        this.allowance--;
        this.share[rank]--;
        word |= DESCRIBED;
        words[at++] = origins[index];
        words[at++] = chunk.payload[index];
      }
      words[head] = word;
      writing[rank] = at;
    }
  }

  /** The kind of a rank's next operation. */
  peek(rank: number): number {
    const { words, reading } = this;
    const at = reading[rank];
    if (at === this.writing[rank]) {
      reading[rank] = this.writing[rank] = at & -BLOCK_WORDS;
      return NOTHING;
    }
    const word = words[at];
    if ((word & KIND_MASK) !== JUMP) return word & KIND_MASK;
    words[at & -BLOCK_WORDS] = this.free;
    this.free = at & -BLOCK_WORDS;
    reading[rank] = word - JUMP;
    return words[word - JUMP] & KIND_MASK;
  }

  /** Removes the operation that `peek` found, and puts it in this object's fields. */
  take(rank: number): void {
    const { words } = this;
    let at = this.reading[rank];
    const word = words[at++];
    this.peer = (word >> PEER_SHIFT) & PEER_MASK;
    if (word >>> AMOUNT_SHIFT !== LARGE) this.amount = word >>> AMOUNT_SHIFT;
    else {
      this.halves[0] = words[at++];
      this.halves[1] = words[at++];
      this.amount = this.double[0];
    }
    this.described = (word & DESCRIBED) !== 0;
    if (this.described) {
      this.origin = words[at++];
      this.payload = words[at++];
    }
    this.reading[rank] = at;
  }

  private jump(at: number): number {
    let block = this.free;
    if (block !== NO_BLOCK) this.free = this.words[block];
    else {
      if (this.used === this.words.length) this.grow();
      block = this.used;
      this.used += BLOCK_WORDS;
    }
    this.words[at] = block + JUMP;
    return block;
  }

  private grow(): void {
    if (2 * this.words.byteLength > this.memoryLimit) {
      refuseMemory("the operations of ranks that lag far behind others", this.memoryLimit);
    }
    this.words = doubled(this.words);
  }
}
