import { create } from "zustand";
import type { Choices } from "../../scenario/view.ts";

/** What is on show apart from the scenario, such as the open tab, by name. A link carries it. */
export const useChoices = create<Choices>(() => ({}));

export function choose(name: string, value: Choices[string]): void {
  useChoices.setState({ [name]: value });
}

export function forget(name: string): void {
  const { [name]: chosen, ...others } = useChoices.getState();
  if (chosen !== undefined) useChoices.setState(others, true);
}

/** Like `useState`, for one of a few options. The first stands in until one is chosen, or if a link names another. */
export function useChoice<Option extends Choices[string]>(
  name: string,
  options: readonly Option[],
): [Option, (option: Option) => void] {
  const chosen = useChoices((choices) => choices[name]);
  return [options.find((option) => option === chosen) ?? options[0], (option) => choose(name, option)];
}

/** A choice that is free text; empty if there is none. */
export function useText(name: string): string {
  return useChoices((choices) => (typeof choices[name] === "string" ? choices[name] : ""));
}
