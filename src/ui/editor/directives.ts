import type { dialectOf } from "../../scenario/dialect.ts";

export interface Suggestion {
  readonly label: string;
  readonly meaning: string;
  /** In Monaco's snippet syntax. */
  readonly snippet: string;
}

type Dialect = ReturnType<typeof dialectOf>;
type Entry = readonly [label: string, meaning: string, snippet?: string];

const DIRECTIVES: readonly Entry[] = [
  ["DISTRIBUTE", "Lays out an array or a template", "DISTRIBUTE ${1:a}(${2:*, BLOCK})"],
  ["ALIGN", "Keeps an array’s elements with another’s", "ALIGN ${1:b}(${2:i, j}) WITH ${3:a}(${4:i, j})"],
  ["PROCESSORS", "Gives the grid of ranks", "PROCESSORS ${1:p}(${2:4, 4})"],
  ["TEMPLATE", "Names an index space to align with", "TEMPLATE ${1:t}(${2:n, n})"],
  ["REDISTRIBUTE", "Moves an array to another layout here", "REDISTRIBUTE ${1:a}(${2:BLOCK, *})"],
  ["REALIGN", "Aligns an array anew here", "REALIGN ${1:b}(${2:i, j}) WITH ${3:a}(${4:j, i})"],
];

const FORMATS: readonly Entry[] = [
  ["BLOCK", "One stretch for each rank"],
  ["CYCLIC", "Deals out single elements in turn"],
  ["CYCLIC(k)", "Deals out k elements at a time", "CYCLIC(${1:4})"],
];

const STARTS: Readonly<Record<Dialect, RegExp>> = {
  free: /^\s*!hpf\$/i,
  fixed: /^(\s*!|[c*])hpf\$/i,
  c: /^\s*#\s*pragma\s+hpf\s/i,
};

/** What may follow on a line, given its text up to the word that is being typed. */
export function suggestionsAfter(text: string, dialect: Dialect): Suggestion[] {
  const start = STARTS[dialect].exec(text);
  if (!start) return [];
  const rest = text.slice(start[0].length);
  const inFormats = /^\s*(re)?distribute\b[^(]*\(([^()]|\([^()]*\))*(?<=[(,]\s*)$/i.test(rest);
  const entries = rest.trim() === "" ? DIRECTIVES : inFormats ? FORMATS : [];
  return entries.map(([label, meaning, snippet = label]) => {
    if (dialect !== "c") return { label, meaning, snippet };
    const bracketed = snippet.replace(/\(\$\{(\d):([ij]), ([ij])\}\)/g, "${$1:[$2][$3]}");
    return { label: label.toLowerCase(), meaning, snippet: bracketed.toLowerCase() };
  });
}
