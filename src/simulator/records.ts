const PAGE_BITS = 9;
const PAGE_RECORDS = 1 << PAGE_BITS;

/**
 * A list of records, each a fixed number of doubles. It grows by pages because touching fresh memory is most of what a
 * trace costs, and an array that doubles touches up to three times what it holds.
 */
export class Records {
  count = 0;
  private readonly width: number;
  private readonly pages: Float64Array[] = [];

  constructor(width: number) {
    this.width = width;
  }

  /** Returns the index of a new record. */
  append(): number {
    if ((this.count & (PAGE_RECORDS - 1)) === 0) this.pages.push(new Float64Array(this.width * PAGE_RECORDS));
    return this.count++;
  }

  page(record: number): Float64Array {
    return this.pages[record >> PAGE_BITS];
  }

  /** Where a record starts in its page. */
  offset(record: number): number {
    return (record & (PAGE_RECORDS - 1)) * this.width;
  }
}
