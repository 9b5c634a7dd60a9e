/** Numbers from 0 up to but not including 1, the same on every platform: a Weyl sequence through MurmurHash3's mixer. */
export function seededRandom(seed: number): () => number {
  let state = seed | 0;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 0x1_0000_0000;
  };
}

/** The numbers below `count` in an order that depends only on the seed. */
export function randomPermutation(count: number, seed: number): Int32Array {
  const random = seededRandom(seed);
  const order = new Int32Array(count);
  for (let next = 0; next < count; next++) {
    const place = Math.floor(random() * (next + 1));
    order[next] = order[place];
    order[place] = next;
  }
  return order;
}
