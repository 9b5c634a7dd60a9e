import type { ReactNode } from "react";
import { COLLECTIVE_EXAMPLES } from "../../scenario/collective-examples.ts";
import { EXAMPLES } from "../../scenario/examples.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { Segments } from "../controls/Segments.tsx";
import { beginEntry } from "../session/history.ts";
import { useSession } from "../session/session-store.ts";
import { listDrafts, type Sitting } from "../session/storage.ts";

const MODES = ["Program", "Collectives"] as const;
type Mode = (typeof MODES)[number];

const modeOf = ({ kind }: Scenario): Mode => (kind === "program" ? "Program" : "Collectives");

/** What each mode showed when it was left. */
const left: Partial<Record<Mode, Sitting>> = {};
useSession.subscribe((_, previous) => (left[modeOf(previous.scenario)] = previous));

function enter(mode: Mode): void {
  const first: Sitting = mode === "Program" ? (listDrafts()[0] ?? EXAMPLES[0]) : COLLECTIVE_EXAMPLES[0];
  const { scenario, draft } = left[mode] ?? first;
  beginEntry();
  useSession.setState({ scenario, draft, typing: false });
}

export function ModeSwitch(): ReactNode {
  const mode = useSession(({ scenario }) => modeOf(scenario));
  return <Segments label="Mode" options={MODES} value={mode} onChange={enter} />;
}
