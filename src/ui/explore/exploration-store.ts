import * as v from "valibot";
import { create } from "zustand";
import { exploration, type Exploration } from "../../scenario/exploration.ts";

export const useExploration = create<Exploration>(() => v.parse(exploration, {}));

export const explore = (change: Partial<Exploration>): void => useExploration.setState(change);
