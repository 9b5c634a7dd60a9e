import { listing } from "../export/listing.ts";
import { EXAMPLES } from "../scenario/examples.ts";
import { scenarioOf, type Configuration } from "../scenario/program-scenario.ts";
import { runScenario, verifyScenario, type Run } from "../scenario/run-scenario.ts";
import { translate, type Translation } from "../scenario/translate.ts";
import { complete } from "../scenario/work.ts";

export type Options = Partial<Configuration>;

/** Messages cost nothing, so that a speedup shows parallelism alone. */
export const FREE_NETWORK: Options = {
  machine: "textbook",
  network: "ideal",
  parameters: { alpha: 0, beta: 0, gamma: 0 },
};

/** A program around `body`, with n × n arrays a, b and c, vectors x and y, and no directives but `directives`. */
export function fortran(
  body: string,
  directives = "DISTRIBUTE (*, BLOCK) :: a, b, c; DISTRIBUTE (BLOCK) :: x, y",
): string {
  return [
    "integer, parameter :: n = 16",
    "real(8) :: a(n, n), b(n, n), c(n, n), x(n), y(n), w(n), s, u",
    "integer :: next(n), i, j, k, t",
    ...directives
      .split("; ")
      .filter(Boolean)
      .map((directive) => `!HPF$ ${directive}`),
    "do j = 1, n; x(j) = j; y(j) = 1; do i = 1, n; a(i, j) = mod(3 * i + 5 * j, 7); b(i, j) = i; c(i, j) = j; end do; end do",
    body,
    "print *, sum(a), sum(b), sum(c), sum(x), sum(y)",
    "end",
  ].join("\n");
}

export const example = (name: string): string =>
  EXAMPLES.map(({ scenario }) => scenario.shared.files[0]).find((file) => file.name === name)!.text;

export const sized = (values: Record<string, number>): Options => ({
  defines: Object.entries(values).map(([name, value]) => ({ name, value: `${value}` })),
});

export const configured = (text: string, options: Options = {}): Configuration =>
  scenarioOf({ files: [{ name: "program", text }], procs: 4, ...options }).shared;

export const translated = (text: string, options?: Options): Translation =>
  complete(translate(configured(text, options)));

export const timed = (text: string, options?: Options): Run =>
  complete(runScenario(configured(text, options), { totalsOnly: true }));

/** Runs the program, and throws unless it is also verified. */
export function checked(
  text: string,
  options?: Options,
): Run & { traffic: [messages: number, elements: number]; speedup: number; output: string } {
  const { failure, output } = complete(verifyScenario(configured(text, options)));
  if (failure) throw new Error(failure.message);
  const run = timed(text, options);
  return {
    ...run,
    output,
    traffic: [run.trace.totals.messages, run.trace.totals.bytes / 8],
    speedup: run.serialTime / run.trace.time,
  };
}

export const said = ({ remarks }: Pick<Run, "remarks">, pass: string, applied: boolean): string =>
  remarks
    .filter((remark) => remark.pass === pass && remark.applied === applied)
    .map(({ message }) => message)
    .join("\n");

export const listed = (text: string, options?: Options): string[] =>
  listing(translated(text, options).spmd, configured(text).files).map((line) => line.text.trim());
