import { create } from "zustand";
import { messageOf } from "../../scenario/failure.ts";

interface Notice {
  readonly tone: "info" | "error";
  readonly text: string;
}

/** One message about the session as a whole, such as a link that didn't open. */
export const useNotice = create<{ notice?: Notice }>(() => ({}));

export function notify(tone: Notice["tone"], text: string): void {
  useNotice.setState({ notice: { tone, text } });
}

export function dismissNotice(): void {
  useNotice.setState({ notice: undefined });
}

export function notifyUnopened(error: unknown): void {
  notify("error", `${messageOf(error)}. Your work is as it was.`);
}
