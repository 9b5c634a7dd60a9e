import { doubled } from "../schedule/chunk-writer.ts";

/** Neighbouring elements mostly arrive together, so copies are kept in small pages. */
const PAGE = 16;

/** The copies of one array's elements that messages have brought to each rank. */
export class Copies {
  values = new Float64Array(PAGE);
  /** One more than the owner's version when the copy left it; 0 where no copy has come. */
  stamps = new Uint32Array(PAGE);
  private readonly pages = new Map<number, number>();
  private readonly ranks: number;
  private lastKey = -1;
  private lastPage = 0;

  constructor(ranks: number) {
    this.ranks = ranks;
  }

  /** Where a rank keeps its copy of an element. */
  slotOf(rank: number, address: number): number {
    const key = Math.floor(address / PAGE) * this.ranks + rank;
    if (key !== this.lastKey) {
      this.lastKey = key;
      this.lastPage = this.pages.get(key) ?? this.addPage(key);
    }
    return this.lastPage + (address % PAGE);
  }

  private addPage(key: number): number {
    const start = this.pages.size * PAGE;
    if (start === this.values.length) [this.values, this.stamps] = [doubled(this.values), doubled(this.stamps)];
    this.pages.set(key, start);
    return start;
  }
}
