import type { LayoutOptions } from "../partition/layouts.ts";
import { PASSES } from "../passes/names.ts";
import { candidatesOf } from "./candidates.ts";
import { Translations, type Choices, type Workshop } from "./translations.ts";
import { tune, tuneRoughly, type Tuned } from "./tune.ts";

export interface RankedLayout extends Tuned {
  /** Empty where there was nothing to choose. */
  readonly name: string;
  readonly translations: Translations;
  /** Whether every site has been decided, and not just those that tell layouts apart. */
  readonly isTuned?: boolean;
}

/** The model follows every rank, so beyond this many it is not asked, and the likeliest choices stand. */
export const MOST_MODELLED_RANKS = 1024;
/** A layout that is roughly this much slower than the best is not followed to its end. */
const HOPELESS = 4;
/** Those this close to the best, up to `FINALISTS` of them, have their passes tuned. */
const CLOSE = 1.3;
const FINALISTS = 3;
/** Further layouts are left unweighed once the plans have had this many exchanges and messages. */
const MOST_EFFORT = 200_000;

export const usualChoices = (strip = 8): Choices => ({
  passes: PASSES.map(({ name }) => name),
  flipped: new Set(),
  strip,
});

/**
 * The candidate layouts, fastest first. They are weighed with every optimization at hand, whichever are switched on,
 * so that the two sides of a comparison have the same layout. A time of Infinity means "far slower, or not weighed".
 */
export function rankLayouts(
  workshop: Workshop,
  options: LayoutOptions,
  strip: number | undefined,
  only?: string,
): RankedLayout[] {
  const { source, analysesOf } = workshop;
  const found = options.ranks > 1 ? candidatesOf(source, analysesOf(source).outline, options) : [];
  const candidates = found.length > 0 ? found : [{ name: "", mappings: undefined }];
  const choices = usualChoices(strip);
  const translationsOf = ({ mappings }: (typeof candidates)[number]): Translations =>
    new Translations(workshop, { ...options, chosen: mappings });
  if (options.ranks > MOST_MODELLED_RANKS || candidates.length === 1) {
    const likeliest =
      candidates.find(({ name }) => name === only) ??
      candidates.find(({ name }) => name.includes("×")) ??
      candidates[0];
    return [
      { name: likeliest.name, translations: translationsOf(likeliest), choices, time: Infinity, score: Infinity },
    ];
  }
  let [best, effort] = [Infinity, 0];
  const rough = candidates.flatMap((candidate): RankedLayout[] => {
    if (effort > MOST_EFFORT && best < Infinity && candidate.name !== only) return [];
    const translations = translationsOf(candidate);
    const tuned = tuneRoughly(choices, translations, best * HOPELESS);
    [best, effort] = [Math.min(best, tuned.score), effort + translations.plans.effort];
    return [{ name: candidate.name, translations, ...tuned }];
  });
  const byScore = (a: RankedLayout, b: RankedLayout): number =>
    Number(a.score.toPrecision(6)) - Number(b.score.toPrecision(6)) || 0;
  return rough
    .sort(byScore)
    .map((layout, at) =>
      at < FINALISTS && layout.score <= best * CLOSE
        ? { ...layout, ...tune(layout, layout.translations, strip !== undefined), isTuned: true }
        : layout,
    )
    .sort(byScore);
}
