import type { Program } from "../ir/program.ts";
import type { Remark } from "../ir/remark.ts";
import type { Spmd } from "../ir/spmd.ts";
import { analyse, type Analyses } from "./analysis/analyses.ts";
import { checkBounds } from "./analysis/bounds.ts";
import type { Estimate } from "./cost/estimate.ts";
import type { AlgorithmChoices } from "./cost/router.ts";
import type { Target } from "./cost/target.ts";
import { partitionRemarks } from "./partition/explain.ts";
import { placeArrays, type LayoutOptions } from "./partition/layouts.ts";
import { PASSES, type PassName } from "./passes/names.ts";
import { withExtremaAsAssignments } from "./restructure/extrema.ts";
import { MOST_MODELLED_RANKS, rankLayouts, usualChoices, type RankedLayout } from "./search/rank-layouts.ts";
import { takes, type Choices, type Translations, type Workshop } from "./search/translations.ts";
import { flip, stripSizes, tune, tuneRoughly, tuneStrip, weighed } from "./search/tune.ts";

export interface CompileOptions extends LayoutOptions {
  readonly target: Target;
  /** A listed pass applies wherever it is legal. Under "all", a pass declines where it would not pay. */
  readonly passes: "all" | readonly PassName[];
  /** Passes that are off whatever `passes` says. */
  readonly without?: readonly PassName[];
  /** By default the cost model's choice. */
  readonly strip?: number;
  /** The name of a candidate layout to take in place of the fastest. */
  readonly candidate?: string;
  readonly algorithms?: AlgorithmChoices;
}

export interface Compilation {
  readonly spmd: Spmd;
  readonly remarks: readonly Remark[];
  /** The layouts that were weighed, fastest first; none if there was no choice. A time is null if it is far slower than the best. */
  readonly candidates: readonly { readonly name: string; readonly time: number | null; readonly chosen: boolean }[];
  /** If something runs as a pipeline: its strip size, and the sizes worth comparing it with. */
  readonly strip?: { readonly size: number; readonly sizes: readonly number[] };
  /** The cost model's answer, with another strip size if one is given. Undefined where it would take too long. */
  readonly estimate: (strip?: number) => Estimate | undefined;
}

/** Partitions a program over the ranks and optimizes its messages. */
export function compile(program: Program, options: CompileOptions): Compilation {
  checkBounds(program);
  const workshop = workshopFor(withExtremaAsAssignments(program), options);
  const ranking = rankLayouts(workshop, options, options.strip, options.candidate);
  const layout = ranking.find(({ name }) => name === options.candidate) ?? ranking[0];
  const { translations } = layout;
  const isModelled = options.ranks <= MOST_MODELLED_RANKS;
  const choices = choicesFor(layout, options, isModelled);

  const said: Remark[] = [];
  const { spmd, sites, stripTrips } = translations.translate(choices, said);
  const declined = sites
    .filter((site) => !takes(site, choices))
    .map((site): Remark => {
      const ratio = isModelled ? slowdownOf(flip(choices, [site]), choices, translations) : undefined;
      return { pass: site.pass, applied: false, span: site.span, message: `${site.change} ${verdictOf(ratio)}.` };
    });
  const remarks = [
    ...partitionRemarks(spmd, workshop.analysesOf(spmd.program), placeArrays(spmd.program, translations.placement)),
    ...layoutRemarks(ranking, layout, spmd, options),
    ...said,
    ...declined,
    ...idleRemarks(choices, [...said, ...declined], spmd),
  ];
  return {
    spmd,
    // A procedure that was inlined several times would repeat its remarks.
    remarks: [...new Map(remarks.map((remark) => [JSON.stringify([remark.span, remark.message]), remark])).values()],
    candidates: ranking
      .filter(() => ranking.length > 1)
      .map((other) => ({
        name: other.name,
        time: other.time < Infinity ? other.time : null,
        chosen: other === layout,
      })),
    strip: stripTrips > 0 ? { size: choices.strip, sizes: stripSizes(stripTrips) } : undefined,
    estimate(strip = choices.strip) {
      const found = isModelled ? translations.estimate({ ...choices, strip }) : undefined;
      return found && found.time < Infinity ? found : undefined;
    },
  };
}

function workshopFor(source: Program, { target, algorithms = {} }: CompileOptions): Workshop {
  const analyses = new WeakMap<Program, Analyses>();
  const analysesOf = (program: Program): Analyses =>
    analyses.get(program) ?? analyses.set(program, analyse(program)).get(program)!;
  return { source, target, algorithms, analysesOf, models: new Map() };
}

function choicesFor(layout: RankedLayout, options: CompileOptions, isModelled: boolean): Choices {
  const { translations } = layout;
  const { strip, without = [] } = options;
  const usual = usualChoices(strip);
  const passes = (options.passes === "all" ? usual.passes : options.passes).filter((name) => !without.includes(name));
  const start: Choices = { ...usual, passes, flipped: options.passes === "all" ? usual.flipped : "everywhere" };
  if (!isModelled) return start;
  if (options.passes === "all") {
    if (layout.isTuned && without.length === 0) return layout.choices;
    const rough = layout.time < Infinity && without.length === 0 ? layout : tuneRoughly(start, translations, Infinity);
    return tune(rough, translations, strip !== undefined).choices;
  }
  const isSettled = strip !== undefined || translations.translate(start).stripTrips === 0;
  return isSettled ? start : tuneStrip(weighed(start, translations), translations).choices;
}

const FAR_SLOWER = 3;

function slowdownOf(other: Choices, chosen: Choices, translations: Translations): number {
  const { time } = translations.estimate(chosen);
  return translations.estimate(other, time * FAR_SLOWER).time / time;
}

function verdictOf(ratio: number | undefined): string {
  if (ratio === undefined)
    return `is left out: above ${MOST_MODELLED_RANKS} ranks the cost model is not asked whether it would pay`;
  if (ratio > FAR_SLOWER) return `would not pay: the run would take over ${FAR_SLOWER} times as long`;
  return ratio >= 1.005
    ? `would not pay: the run would take ${Math.round((ratio - 1) * 100)}% longer`
    : "would gain too little to be worth it";
}

function layoutRemarks(
  ranking: readonly RankedLayout[],
  layout: RankedLayout,
  { layouts }: Spmd,
  { candidate }: CompileOptions,
): Remark[] {
  const [first] = layouts.keys();
  const remark = (applied: boolean, message: string): Remark[] =>
    first ? [{ pass: "layout", applied, span: first.span, message }] : [];
  if (candidate !== undefined && layout.name !== candidate)
    return remark(false, `"${candidate}" is not among this program's layouts here, so the fastest is used.`);
  const rival = ranking.find((other) => other !== layout);
  if (!rival) return [];
  const ratio = rival.time / layout.time;
  const comparison = ratio < Infinity ? `would take ${ratio.toFixed(2)} times as long` : "would be far slower";
  const place =
    layout === ranking[0]
      ? `the fastest of ${ranking.length} layouts by the cost model. The next`
      : "used as asked. The fastest by the cost model";
  return remark(
    true,
    `${layout.name} is ${place}, ${rival.name}, ${Number.isNaN(ratio) ? "would be no faster" : comparison}.`,
  );
}

function idleRemarks({ passes }: Choices, said: readonly Remark[], { program }: Spmd): Remark[] {
  // They concern no one place, and are best read last.
  const span = program.body.at(-1)?.span;
  const silent = PASSES.filter(({ name }) => passes.includes(name) && !said.some(({ pass }) => pass === name));
  return span ? silent.map(({ name, idle }) => ({ pass: name, applied: false, span, message: idle })) : [];
}
