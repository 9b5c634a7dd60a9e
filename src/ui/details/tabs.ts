import type { SideName } from "../../scenario/sides.ts";
import { useChoice } from "../session/view-store.ts";

export const BASIC_TABS = ["Remarks", "Per-rank code", "Layout", "Output"] as const;
export const EXPLORE_TABS = ["Time", "Traffic", "Ladder", "Candidates", "Strips", "Algorithms", "Sweep"] as const;

const TABS = [...BASIC_TABS, ...EXPLORE_TABS];

export type Tab = (typeof TABS)[number];

export const useTab = (): ReturnType<typeof useChoice<Tab>> => useChoice("details", TABS);

export const isExploring = (tab: Tab): boolean => EXPLORE_TABS.some((name) => name === tab);

/** Whose code, layout, time and traffic the tabs show. */
export const useShownSide = (): ReturnType<typeof useChoice<SideName>> =>
  useChoice<SideName>("side", ["after", "before"]);
