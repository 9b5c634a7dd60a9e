import type { Printer } from "../../ir/print.ts";
import type { Remark } from "../../ir/remark.ts";
import type { Spmd } from "../../ir/spmd.ts";
import type { Dependences } from "../analysis/dependence.ts";
import type { Outline } from "../analysis/outline.ts";

export interface Context {
  readonly outline: Outline;
  readonly dependences: Dependences;
  readonly printer: Printer;
  readonly remark: (remark: Omit<Remark, "pass">) => void;
}

export type Pass = (spmd: Spmd, context: Context) => Spmd;
