import type { ArrayVariable } from "../ir/program.ts";
import type { Path } from "../ir/routing.ts";
import type { Section } from "../ir/section.ts";

export interface Message {
  readonly source: number;
  readonly target: number;
  readonly bytes: number;
  /** Whether it is gathered from scattered memory, and scattered again on arrival. */
  readonly packed: boolean;
  readonly path?: Path;
  /** The references that it serves. */
  readonly references: readonly number[];
  /** Empty for a scalar's partial result. */
  readonly parts: readonly Part[];
  /** Its numbers in the legend, given when it is first sent. */
  origin?: number;
  payload?: number;
}

export interface Part {
  readonly array: ArrayVariable;
  /** A section, or one element's address. */
  readonly elements: Section | number;
  /** Only these of the elements, counted box by box in storage order: the first, and one past the last. */
  readonly slice?: readonly [number, number];
}

/** Messages that are all sent before any of them is received. */
export interface Round {
  readonly messages: readonly Message[];
  /** Whether they hold partial results, which the receiver folds into its own. */
  readonly combines: boolean;
}

/** Nearest target first, so that an all-to-all does not begin with every rank sending to the same one. */
export function inSendingOrder(messages: Message[], ranks: number): Message[] {
  const distance = ({ source, target }: Message): number => (target - source + ranks) % ranks;
  return messages.sort((a, b) => distance(a) - distance(b) || a.source - b.source);
}

export const countMessages = (rounds: readonly Round[]): number =>
  rounds.reduce((count, { messages }) => count + messages.length, 0);
