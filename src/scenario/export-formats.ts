import type { CollectiveConfiguration } from "./collective-scenario.ts";
import type { Configuration } from "./program-scenario.ts";

export const EXPORT_FORMATS = ["perfetto", "goal", "simgrid", "csv", "svg"] as const;

export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** One run, to be exported. */
export type Subject =
  | { readonly kind: "program"; readonly configuration: Configuration }
  | { readonly kind: "collective"; readonly configuration: CollectiveConfiguration };

export interface ExportRequest {
  readonly subject: Subject;
  readonly format: ExportFormat;
}
