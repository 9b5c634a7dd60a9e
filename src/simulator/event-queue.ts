import { doubled } from "../schedule/chunk-writer.ts";

const NONE = -1;
const DIGIT_BITS = 5;
const DIGITS = 1 << DIGIT_BITS;
const LEVELS_PER_WORD = 7;
const BUCKETS = 2 * LEVELS_PER_WORD * DIGITS;

/** An entry is four words: the time's low and high halves, the next entry and the event. */
const LOW = 0;
const HIGH = 1;
const NEXT = 2;
const EVENT = 3;
const ENTRY_WORDS = 4;

/**
 * Events in order of time, and equal times in the order of pushing. No event may be earlier than the last one popped.
 *
 * This is a radix heap on the bits of the time, which for non-negative doubles sort as the numbers do. An event lies in
 * the bucket named by the highest digit in which it differs from `now`, so it moves only a few times before its turn,
 * whatever the scale of the delays, and events at one time move together.
 */
export class EventQueue {
  now = 0;
  private nowLow = 0;
  private nowHigh = 0;
  private words = new Int32Array(64 * ENTRY_WORDS);
  private times = new Float64Array(this.words.buffer);
  private used = 0;
  private free = NONE;
  /** The events at `now`. */
  private first = NONE;
  private last = NONE;
  /** Bit masks of the levels, and of each level's buckets, that hold events. */
  private levels = 0;
  private readonly digits = new Int32Array(2 * LEVELS_PER_WORD);
  private readonly heads = new Int32Array(BUCKETS);
  private readonly tails = new Int32Array(BUCKETS);
  private readonly earliest = new Int32Array(BUCKETS);
  private readonly mixed = new Uint8Array(BUCKETS);

  get empty(): boolean {
    return this.first === NONE && this.levels === 0;
  }

  /** The time of the next event, or Infinity. */
  get nextTime(): number {
    if (this.first !== NONE) return this.now;
    if (this.levels === 0) return Infinity;
    const level = lowestBit(this.levels);
    return this.times[this.earliest[level * DIGITS + lowestBit(this.digits[level])] >> 1];
  }

  push(time: number, event: number): void {
    const entry = this.allocate();
    this.times[entry >> 1] = time;
    this.words[entry + EVENT] = event;
    this.file(entry);
  }

  /** Removes the next event and moves `now` to its time. */
  pop(): number {
    if (this.first === NONE) this.advance();
    const { words, first } = this;
    this.first = words[first + NEXT];
    words[first + NEXT] = this.free;
    this.free = first;
    return words[first + EVENT];
  }

  private allocate(): number {
    const entry = this.free;
    if (entry !== NONE) {
      this.free = this.words[entry + NEXT];
      return entry;
    }
    if (this.used === this.words.length) {
      this.words = doubled(this.words);
      this.times = new Float64Array(this.words.buffer);
    }
    this.used += ENTRY_WORDS;
    return this.used - ENTRY_WORDS;
  }

  private file(entry: number): void {
    const { words } = this;
    words[entry + NEXT] = NONE;
    let word = words[entry + HIGH];
    let difference = word ^ this.nowHigh;
    let level = LEVELS_PER_WORD;
    if (difference === 0) {
      word = words[entry + LOW];
      difference = word ^ this.nowLow;
      level = 0;
    }
    if (difference === 0) {
      if (this.first === NONE) this.first = entry;
      else words[this.last + NEXT] = entry;
      this.last = entry;
      return;
    }
    const place = ((31 - Math.clz32(difference)) / DIGIT_BITS) | 0;
    const digit = (word >>> (place * DIGIT_BITS)) & (DIGITS - 1);
    level += place;
    const bucket = level * DIGITS + digit;
    if ((this.digits[level] & (1 << digit)) === 0) {
      this.digits[level] |= 1 << digit;
      this.levels |= 1 << level;
      this.heads[bucket] = this.earliest[bucket] = entry;
      this.mixed[bucket] = 0;
    } else {
      words[this.tails[bucket] + NEXT] = entry;
      const time = this.times[entry >> 1];
      const earliest = this.times[this.earliest[bucket] >> 1];
      if (time !== earliest) this.mixed[bucket] = 1;
      if (time < earliest) this.earliest[bucket] = entry;
    }
    this.tails[bucket] = entry;
  }

  /** Empties the earliest bucket into the lower ones. */
  private advance(): void {
    const { words, digits } = this;
    const level = lowestBit(this.levels);
    const bucket = level * DIGITS + lowestBit(digits[level]);
    digits[level] &= digits[level] - 1;
    if (digits[level] === 0) this.levels &= this.levels - 1;
    const earliest = this.earliest[bucket];
    this.now = this.times[earliest >> 1];
    this.nowLow = words[earliest + LOW];
    this.nowHigh = words[earliest + HIGH];
    if (this.mixed[bucket] === 0) {
      this.first = this.heads[bucket];
      this.last = this.tails[bucket];
      return;
    }
    for (let entry = this.heads[bucket]; entry !== NONE;) {
      const next = words[entry + NEXT];
      this.file(entry);
      entry = next;
    }
  }
}

function lowestBit(mask: number): number {
  return 31 - Math.clz32(mask & -mask);
}
