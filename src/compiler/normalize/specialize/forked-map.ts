const CHUNK = 32;

/** A map that is cheap to copy, and to compare with its copies: they share the chunks that neither has changed. */
export class ForkedMap<K, V> {
  /** The chunks that no copy can see. */
  private readonly own = new Set<(V | undefined)[]>();

  constructor(
    /** Shared by all copies. */
    private readonly keys: { readonly list: K[]; readonly positions: Map<K, number> } = {
      list: [],
      positions: new Map(),
    },
    private readonly chunks: ((V | undefined)[] | undefined)[] = [],
  ) {}

  get(key: K): V | undefined {
    const position = this.keys.positions.get(key);
    return position === undefined ? undefined : this.chunks[Math.floor(position / CHUNK)]?.[position % CHUNK];
  }

  set(key: K, value: V | undefined): void {
    const { list, positions } = this.keys;
    if (!positions.has(key)) positions.set(key, list.push(key) - 1);
    const position = positions.get(key)!;
    const at = Math.floor(position / CHUNK);
    let chunk = this.chunks[at];
    if (!chunk || !this.own.has(chunk)) this.own.add((chunk = this.chunks[at] = chunk?.slice() ?? []));
    chunk[position % CHUNK] = value;
  }

  copy(): ForkedMap<K, V> {
    this.own.clear();
    return new ForkedMap(this.keys, this.chunks.slice());
  }

  /** The keys whose values differ from those of a copy, or, without one, that have a value. */
  differences(other?: ForkedMap<K, V>): K[] {
    const found: K[] = [];
    for (let at = 0; at * CHUNK < this.keys.list.length; at++) {
      const [mine, theirs] = [this.chunks[at], other?.chunks[at]];
      if (mine === theirs) continue;
      for (let i = 0; i < CHUNK; i++)
        if (!Object.is(mine?.[i], theirs?.[i])) found.push(this.keys.list[at * CHUNK + i]);
    }
    return found;
  }
}
