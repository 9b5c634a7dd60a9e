import type { Implementation } from "../../../ir/system.ts";
import type { Environment } from "../environment.ts";
import { argumentRoutines } from "./arguments.ts";
import { Memory } from "./memory.ts";
import { numberRoutines } from "./numbers.ts";
import { randomRoutines } from "./random.ts";
import { erf, erfc, lgamma, tgamma } from "./special.ts";
import { streamRoutines } from "./streams.ts";
import { stringRoutines } from "./strings.ts";
import { timeRoutines } from "./time.ts";

/** C's library. A string operand is either the text of a literal or an address in its memory. */
export function cRoutines(environment: Environment): Record<string, Implementation> {
  const memory = new Memory();
  const routines: Record<string, Implementation> = {
    erf: (x) => erf(Number(x)),
    erfc: (x) => erfc(Number(x)),
    lgamma: (x) => lgamma(Number(x)),
    tgamma: (x) => tgamma(Number(x)),
    ...argumentRoutines(environment.inputs.arguments, memory),
    ...numberRoutines(memory),
    ...randomRoutines(),
    ...streamRoutines(environment, memory),
    ...stringRoutines(memory),
    ...timeRoutines(environment, memory),
  };
  return Object.fromEntries(Object.entries(routines).map(([name, routine]) => [`c.${name}`, routine]));
}
