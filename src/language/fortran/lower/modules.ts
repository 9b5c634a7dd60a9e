import { refuse } from "../../../ir/diagnostic.ts";
import { constant } from "../../../ir/expression.ts";
import type { Name, Use } from "../syntax/tree.ts";
import type { Scope } from "./scope.ts";
import type { Meaning } from "./symbols.ts";

const module = (constants: Record<string, number>): Map<string, number> => new Map(Object.entries(constants));

/** The constants of the modules that come with gfortran. Their procedures are among the intrinsics. */
const BUILT_IN = new Map([
  ["omp_lib", module({})],
  ["ieee_arithmetic", module({})],
  [
    "iso_fortran_env",
    module({
      int8: 1,
      int16: 2,
      int32: 4,
      int64: 8,
      real32: 4,
      real64: 8,
      real128: 16,
      input_unit: 5,
      output_unit: 6,
      error_unit: 0,
      iostat_end: -1,
      iostat_eor: -2,
    }),
  ],
  [
    "iso_c_binding",
    module({
      c_bool: 1,
      c_char: 1,
      c_short: 2,
      c_int: 4,
      c_long: 8,
      c_long_long: 8,
      c_size_t: 8,
      c_int32_t: 4,
      c_int64_t: 8,
      c_float: 4,
      c_double: 8,
    }),
  ],
]);

export function checkUse(scope: Scope, use: Use): void {
  const { text, span } = use.module;
  const defined = scope.moduleOf(use);
  if (!defined && !BUILT_IN.has(text)) {
    if (/^mpi(_f08)?$/.test(text))
      refuse("unsupported", "this program already passes messages; give Haloscope the serial one", span);
    refuse("missing-file", `the module ${text} is not in these files; add the file that defines it`, span);
  }
  for (const { remote } of defined ? use.names : []) {
    if (!exported(scope, use, remote))
      refuse("undeclared", `the module ${text} has no public ${remote.text}`, remote.span);
  }
}

export function findInModules(scope: Scope, name: Name): Meaning | undefined {
  for (const use of scope.all("use")) {
    const listed = use.names.find(({ local }) => local.text === name.text)?.remote;
    const hidden = use.only || use.names.some(({ remote }) => remote.text === name.text);
    const meaning = listed || !hidden ? exported(scope, use, listed ?? name) : undefined;
    if (meaning) return meaning;
  }
  return undefined;
}

function exported(scope: Scope, use: Use, name: Name): Meaning | undefined {
  const defined = scope.moduleOf(use);
  const value = BUILT_IN.get(use.module.text)?.get(name.text);
  if (!defined) return value === undefined ? undefined : { kind: "value", term: constant(value) };
  const attributes = defined.descriptions.get(name.text)?.attributes;
  const closed = defined.all("default").some(({ attribute }) => attribute === "private");
  return attributes?.has("private") || (closed && !attributes?.has("public")) ? undefined : defined.findHere(name);
}

/** Refuses a module that uses itself, directly or through others. */
export function checkAcyclic(scope: Scope, checked: Set<Scope>, path: readonly Scope[] = []): void {
  if (checked.has(scope)) return;
  for (const use of scope.all("use")) {
    const used = scope.moduleOf(use);
    if (used && (used === scope || path.includes(used)))
      refuse("type", `the module ${use.module.text} uses itself`, use.span);
    if (used) checkAcyclic(used, checked, [...path, scope]);
  }
  checked.add(scope);
}
