import { refuse } from "../../../ir/diagnostic.ts";
import type { Implementation } from "../../../ir/system.ts";
import { toBytes, type Memory } from "./memory.ts";

/** argc, argv and getopt, which stops at the first argument that is no option, as POSIX has it. */
export function argumentRoutines(given: readonly string[], memory: Memory): Record<string, Implementation> {
  const words = ["./a.out", ...given].map(toBytes);
  const addresses = [...words.map((word) => memory.duplicate(word)), 0];
  let [index, column, value, letter] = [1, 1, 0, ""];
  return {
    argc: () => words.length,
    /** Counts from 1, since 0 is the null pointer. */
    argv: (position) =>
      addresses[Number(position) - 1] ??
      refuse("out-of-bounds", `there is no argv[${Number(position) - 1}]; give the program its arguments`),
    getopt(options, restart) {
      [index, value] = [Number(restart) || 1, 0];
      const word = words[index] ?? "";
      if (word === "--") index++;
      if (word === "--" || !/^-./.test(word)) return -1;
      letter = word[column++];
      const known = memory.read(options);
      const found = letter === ":" ? -1 : known.indexOf(letter);
      const takesValue = found >= 0 && known[found + 1] === ":";
      if (takesValue) value = column < word.length ? addresses[index] + column : addresses[++index];
      if (takesValue || column >= word.length) [index, column] = [Math.min(index + 1, words.length), 1];
      const lacking = takesValue && value === 0;
      return (lacking && known.startsWith(":") ? ":" : lacking || found < 0 ? "?" : letter).charCodeAt(0);
    },
    optarg: () => value,
    optind: () => index,
    optopt: () => letter.charCodeAt(0) || 0,
  };
}
