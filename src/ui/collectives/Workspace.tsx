import type { ReactNode } from "react";
import { Group, Panel, Separator } from "react-resizable-panels";
import { useAudience } from "../session/display-store.ts";

interface Props {
  /** Every way to do it. */
  readonly survey: ReactNode;
  readonly details: ReactNode;
  /** In pixels. */
  readonly detailsHeight?: number;
  /** Two of the ways, running. */
  readonly stage: ReactNode;
}

export function Workspace({ survey, details, detailsHeight = 312, stage }: Props): ReactNode {
  if (useAudience()) return stage;
  return (
    <Group className="collectives">
      <Panel defaultSize="37%" minSize={320}>
        <Group orientation="vertical">
          <Panel minSize={220}>{survey}</Panel>
          <Separator className="divider" aria-label="Height of the comparison" />
          <Panel defaultSize={detailsHeight} minSize={38}>
            {details}
          </Panel>
        </Group>
      </Panel>
      <Separator className="divider" aria-label="Width of the comparison" />
      <Panel minSize={540}>{stage}</Panel>
    </Group>
  );
}
