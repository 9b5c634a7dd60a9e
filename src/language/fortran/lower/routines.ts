import type { Routine } from "../../../ir/program.ts";

/** Depends only on its operands and the run's inputs. */
export const pure = (name: string): Routine => stateful(name);

/** Depends on the named parts of the library's state, and changes them. */
export function stateful(name: string, ...states: string[]): Routine {
  return { name: `fortran.${name}`, reads: states, writes: states };
}

export const printing = (name: string, ...states: string[]): Routine => ({
  ...stateful(name, ...states),
  output: true,
});
