const ROOT_PI = Math.sqrt(Math.PI);

/** By its series of positive terms near zero. */
export function erf(x: number): number {
  if (!(Math.abs(x) < 1)) return Math.sign(x) * (1 - erfc(Math.abs(x)));
  let sum = 1;
  for (let n = 25; n > 0; n--) sum = 1 + (sum * 2 * x * x) / (2 * n + 1);
  return (2 * x * Math.exp(-x * x) * sum) / ROOT_PI;
}

/** By Laplace's continued fraction away from zero. */
export function erfc(x: number): number {
  if (x < 1) return 1 - erf(x);
  let tail = x;
  for (let n = 250; n > 0; n--) tail = x + n / 2 / tail;
  return Math.exp(-x * x) / ROOT_PI / tail;
}

/** By Stirling's series, after the recurrence has made the argument large. */
export function lgamma(x: number): number {
  if (x === 1 || x === 2) return 0;
  if (x <= 0)
    return Number.isInteger(x) ? Infinity : Math.log(Math.PI / Math.abs(Math.sin(Math.PI * x))) - lgamma(1 - x);
  let [z, product] = [x, 1];
  for (; z < 12; z++) product *= z;
  const series = [-691 / 360360, 1 / 1188, -1 / 1680, 1 / 1260, -1 / 360, 1 / 12].reduce(
    (sum, term) => sum / (z * z) + term,
  );
  return (z - 0.5) * Math.log(z) - z + Math.log(2 * Math.PI) / 2 + series / z - Math.log(product);
}

/** Exact for small whole numbers, which programs use for factorials. */
export function tgamma(x: number): number {
  if (x <= 0) return Number.isInteger(x) ? (x === 0 ? 1 / x : NaN) : Math.PI / Math.sin(Math.PI * x) / tgamma(1 - x);
  return x >= 2 && x < 172 ? (x - 1) * tgamma(x - 1) : Math.exp(lgamma(x));
}
