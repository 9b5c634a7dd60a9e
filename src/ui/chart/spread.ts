import { mean, range, sort } from "d3";

/** Positions as near as can be to those wanted, in the same order, `gap` apart and between `least` and `most`. */
export function spread(wanted: readonly number[], gap: number, [least, most]: readonly [number, number]): number[] {
  const order = sort(range(wanted.length), (index) => wanted[index]);
  // With the gaps taken out, this is isotonic regression: neighbours that are out of order share their mean.
  const pools: number[][] = [];
  for (const [place, index] of order.entries()) {
    let pool = [wanted[index] - place * gap];
    while (pools.length > 0 && mean(pools.at(-1)!)! > mean(pool)!) pool = [...pools.pop()!, ...pool];
    pools.push(pool);
  }
  const highest = most - (wanted.length - 1) * gap;
  const bases = pools.flatMap((pool) => pool.map(() => Math.max(least, Math.min(highest, mean(pool)!))));
  return wanted.map((_, index) => bases[order.indexOf(index)] + order.indexOf(index) * gap);
}
