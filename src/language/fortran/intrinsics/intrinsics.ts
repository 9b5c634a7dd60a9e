import type { Operand } from "../lower/operand.ts";
import type { Scope } from "../lower/scope.ts";
import type { Applied, Argument, Name } from "../syntax/tree.ts";
import { Call } from "./call.ts";
import { ELEMENTAL } from "./elemental.ts";
import { INQUIRIES } from "./inquiries.ts";
import { REARRANGEMENTS } from "./rearrangements.ts";
import { REDUCTIONS } from "./reductions.ts";
import { STRINGS } from "./strings.ts";
import { SYSTEM_FUNCTIONS, SYSTEM_SUBROUTINES } from "./system.ts";

const FUNCTIONS = { ...ELEMENTAL, ...INQUIRIES, ...REDUCTIONS, ...REARRANGEMENTS, ...STRINGS, ...SYSTEM_FUNCTIONS };

export const isIntrinsicFunction = (name: string): boolean => Object.hasOwn(FUNCTIONS, name);
export const isIntrinsicSubroutine = (name: string): boolean => Object.hasOwn(SYSTEM_SUBROUTINES, name);

export function callIntrinsicFunction(scope: Scope, name: Name, { arguments: list, span }: Applied): Operand {
  const [parameters, lower] = FUNCTIONS[name.text];
  return lower(new Call(scope, name, list, parameters, span));
}

export function callIntrinsicSubroutine(scope: Scope, name: Name, list: readonly Argument[]): void {
  const [parameters, lower] = SYSTEM_SUBROUTINES[name.text];
  lower(new Call(scope, name, list, parameters, scope.build.span));
}
