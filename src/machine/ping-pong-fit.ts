import { least, sum } from "d3-array";
import { MachineError } from "./machine-error.ts";
import type { MachineParameters } from "./machine.ts";
import type { PingPongTable, Point } from "./ping-pong-table.ts";

/** A message of m bytes takes `latency + m·shortBeta` up to `shortLimit`, and `latency + handshake + m·beta` above. */
export interface Protocols extends Pick<MachineParameters, "beta" | "shortBeta" | "shortLimit" | "handshake"> {
  readonly latency: number;
}

/** For each protocol: one more than a line needs, so that its error means something. */
const LEAST_SIZES = 3;
/** Every size is tried as the switch, which is quadratic. */
const MOST_SIZES = 2000;
/** A relative error that no benchmark can tell from none. */
const NOISE = 0.002;

interface Lines {
  readonly intercept: number;
  readonly slopes: readonly number[];
}

/** Lines from one intercept, one through each group, with the least squares of relative error and nothing negative. */
function fitLines(groups: readonly (readonly Point[])[], flat: readonly boolean[] = []): Lines {
  const sums = groups.map((points, group) => {
    const total = (term: (bytes: number, seconds: number) => number): number =>
      sum(points, ({ bytes, seconds }) => term(bytes, seconds) / (seconds * seconds));
    const xx = flat[group] ? Infinity : total((x) => x * x);
    return { one: total(() => 1), x: total((x) => x), y: total((_, y) => y), xy: total((x, y) => x * y), xx };
  });
  const free = sum(sums, ({ x, y, xx, xy }) => y - (x * xy) / xx) / sum(sums, ({ one, x, xx }) => one - (x * x) / xx);
  const intercept = free > 0 ? free : 0;
  const slopes = sums.map(({ x, xx, xy }) => (xy - intercept * x) / xx + 0 || 0);
  const falling = slopes.findIndex((slope) => slope < 0);
  return falling < 0
    ? { intercept, slopes }
    : fitLines(
        groups,
        groups.map((_, at) => flat[at] || at === falling),
      );
}

function fitSwitch(short: readonly Point[], long: readonly Point[]): Protocols {
  const shortLimit = short.at(-1)!.bytes;
  const [first, second] = [fitLines([short]), fitLines([long])];
  const handshake = second.intercept - first.intercept;
  if (handshake >= 0) {
    return { latency: first.intercept, shortBeta: first.slopes[0], shortLimit, handshake, beta: second.slopes[0] };
  }
  const { intercept, slopes } = fitLines([short, long]);
  return { latency: intercept, shortBeta: slopes[0], shortLimit, handshake: 0, beta: slopes[1] };
}

export function fittedTime({ latency, handshake, shortLimit, shortBeta, beta }: Protocols, bytes: number): number {
  return bytes > shortLimit ? latency + handshake + bytes * beta : latency + bytes * shortBeta;
}

/** One protocol, or two where that lessens the error by more than three more parameters would by chance. */
export function fitProtocols({ points, lines }: PingPongTable): Protocols {
  const count = points.length;
  const place = lines[0] === lines[1] ? `Line ${lines[0]}` : `Lines ${lines[0]} to ${lines[1]}`;
  if (count < LEAST_SIZES || count > MOST_SIZES) {
    throw new MachineError(`${place}: a fit takes ${LEAST_SIZES} to ${MOST_SIZES} different sizes, not ${count}.`);
  }
  const errorOf = (fit: Protocols): number =>
    sum(points, ({ bytes, seconds }) => {
      const error = fittedTime(fit, bytes) / seconds - 1;
      return error * error;
    });
  const { intercept, slopes } = fitLines([points]);
  const single = { latency: intercept, shortBeta: slopes[0], shortLimit: 0, handshake: 0, beta: slopes[0] };
  const splits = points.map((_, at) => at).filter((at) => at >= LEAST_SIZES && count - at >= LEAST_SIZES);
  const switches = splits.map((at) => fitSwitch(points.slice(0, at), points.slice(at)));
  const double = least(
    switches.filter(({ beta }) => beta > 0),
    errorOf,
  );
  // The Bayesian information criterion, with twice its penalty because the best of many switches is taken.
  const floor = count * NOISE * NOISE;
  const gain = double ? count * Math.log2((errorOf(single) + floor) / (errorOf(double) + floor)) : 0;
  const fit = gain > 6 * Math.log2(count) ? double! : single;
  const largest = points[count - 1];
  if (fit.beta * largest.bytes < 0.1 * largest.seconds) {
    throw new MachineError(
      `${place}: the times hardly grow with the size, so they show no bandwidth. Add larger sizes.`,
    );
  }
  return fit;
}
