import { CollectiveError } from "../collectives/collective-error.ts";
import { Refusal, type Diagnostic } from "../ir/diagnostic.ts";
import { MachineError } from "../machine/machine-error.ts";
import { SimulationError } from "../simulator/simulation-error.ts";

export { formatDiagnostic, refuse } from "../ir/diagnostic.ts";

/** What to tell the user of anything thrown. */
export function diagnosticsOf(error: unknown): readonly Diagnostic[] {
  if (error instanceof Refusal) return error.diagnostics;
  if (error instanceof CollectiveError) return [{ severity: "error", code: error.code, message: error.message }];
  if (error instanceof MachineError) return [{ severity: "error", code: "option", message: error.message }];
  if (error instanceof SimulationError) {
    return [{ severity: "error", code: error.code === "limit" ? "limit" : "runtime", message: error.message }];
  }
  const cause = error instanceof Error ? error.message : String(error);
  return [{ severity: "error", code: "internal", message: `A fault in Haloscope, not in your input: ${cause}` }];
}

/** The cause alone, with no closing full stop, for where there is no source to point into. */
export function messageOf(error: unknown): string {
  return diagnosticsOf(error)
    .map(({ message }) => message.replace(/\.$/, ""))
    .join(". ");
}
