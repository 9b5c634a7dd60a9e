import type { Configuration } from "../../scenario/program-scenario.ts";
import type { Run } from "../../scenario/run-scenario.ts";
import type { SideName } from "../../scenario/sides.ts";

export interface PanelProps {
  /** What the controls change. */
  readonly configuration: Configuration;
  /** Its last good run. */
  readonly run: Run;
}

/** For a panel that works before there is a run. */
export type EarlyProps = Pick<PanelProps, "configuration"> & Partial<PanelProps>;

/** For a panel about one side's trace. */
export interface SideProps {
  readonly side: SideName;
  readonly run: Run;
}
