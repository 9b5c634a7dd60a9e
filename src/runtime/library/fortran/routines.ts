import { refuse } from "../../../ir/diagnostic.ts";
import type { Implementation } from "../../../ir/system.ts";
import type { Value } from "../../../ir/value.ts";
import { erf, erfc, lgamma, tgamma } from "../c/special.ts";
import type { Environment } from "../environment.ts";
import { STRING_ROUTINES } from "./strings.ts";
import { transferRoutines } from "./transfers.ts";

/** RAND and IRAND are Park and Miller's minimal standard generator, as in gfortran. */
const [MULTIPLIER, MODULUS, SEED_FOR_ZERO] = [16807, 2 ** 31 - 1, 123459876];

export function fortranRoutines(environment: Environment): Record<string, Implementation> {
  const given = environment.inputs.arguments;
  let seed = 1;
  const srand = (value: Value): void => void (seed = Number(value) || SEED_FOR_ZERO);
  const irand = (flag: Value): number => {
    if (flag !== 0) srand(flag === 1 ? 0 : flag);
    return (seed = (MULTIPLIER * seed) % MODULUS);
  };
  const routines: Record<string, Implementation> = {
    ...STRING_ROUTINES,
    ...transferRoutines(environment),
    argumentCount: () => given.length,
    argument: (number) => (number === 0 ? "a.out" : (given[Number(number) - 1] ?? "")),
    clock: () => environment.clock(),
    random: (bits) => Math.floor(environment.random() * 2 ** Number(bits)) / 2 ** Number(bits),
    reseed: (value) => environment.reseed(Number(value)),
    srand,
    irand,
    rand: (flag) => Math.floor((irand(flag) - 1) / 2 ** 9) / 2 ** 22,
    erf: (x) => erf(Number(x)),
    erfc: (x) => erfc(Number(x)),
    gamma: (x) => tgamma(Number(x)),
    log_gamma: (x) => lgamma(Number(x)),
    stop: (statement, code) => environment.errorOutput.write(`${statement} ${code}\n`),
    fail: (message) => refuse("runtime", String(message)),
  };
  return Object.fromEntries(Object.entries(routines).map(([name, routine]) => [`fortran.${name}`, routine]));
}
