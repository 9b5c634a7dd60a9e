import { join, split } from "shlex";
import { refuse } from "../../scenario/failure.ts";

export const formatArguments: (words: string[]) => string = join;

/** Splits a line into words as a shell does, but expands nothing. */
export function parseArguments(line: string): string[] {
  try {
    return split(line);
  } catch {
    return refuse("option", "A quote is not closed, or the line ends with a backslash");
  }
}
