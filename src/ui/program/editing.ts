import { SIDES, type SideName } from "../../scenario/sides.ts";
import { choose, useChoice } from "../session/view-store.ts";

const SCOPES = ["both", ...SIDES] as const;

/** The side that the controls and the editor change alone, if they do not change both. */
export function useEditing(): SideName | undefined {
  const [scope] = useChoice("editing", SCOPES);
  return scope === "both" ? undefined : scope;
}

export function edit(side: SideName | undefined): void {
  choose("editing", side ?? "both");
  choose("side", side ?? "after");
}
