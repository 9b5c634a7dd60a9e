import { takes, type Choices, type Site, type Translations } from "./translations.ts";

/** Choices, with the time estimated for them. */
export interface Tuned {
  readonly choices: Choices;
  readonly time: number;
}

/** An unusual change has to gain this much, since it makes the per-rank code harder to read. */
const LEAST_GAIN = 1.02;
/** A usual change is kept unless it loses this much. */
const MOST_LOSS = 1.01;
/** Time against strip size has a dip for each message protocol, so the search goes on over small rises. */
const RISE = 1.12;
/** No more alternatives are weighed once their plans have had this many exchanges and messages. */
export const MOST_EFFORT = 60_000;

/** 1, 2, 3, 4, 6, 8, 12, … up to the whole loop. */
export function stripSizes(trips: number): number[] {
  const sizes = [];
  for (let size = 1; size < trips; size *= 2) sizes.push(size, ...(size > 1 && size * 1.5 < trips ? [size * 1.5] : []));
  return [...sizes, Math.max(1, trips)];
}

export function flip(choices: Choices, sites: readonly Site[]): Choices {
  const flipped = new Set(choices.flipped === "everywhere" ? [] : choices.flipped);
  for (const { key } of sites) if (!flipped.delete(key)) flipped.add(key);
  return { ...choices, flipped };
}

function better(best: Tuned, choices: Choices, translations: Translations, margin = 1): Tuned {
  const { time } = translations.estimate(choices, best.time * margin);
  return time < best.time * margin ? { choices, time } : best;
}

export function tuneStrip(start: Tuned, translations: Translations): Tuned {
  const { stripTrips } = translations.translate(start.choices);
  if (stripTrips === 0) return start;
  const sizes = stripSizes(stripTrips);
  const from = start.choices.strip;
  let best = start;
  for (const path of [sizes.filter((size) => size > from), sizes.filter((size) => size < from).reverse()]) {
    for (const strip of path) {
      const choices = { ...start.choices, strip };
      const { time } = translations.estimate(choices, best.time * RISE);
      if (time < best.time) best = { choices, time };
      if (time >= best.time * RISE) break;
    }
  }
  return best;
}

/** Tries each pass's changes that move work or arrays, all at once. That is enough to tell layouts apart. */
export function tuneRoughly(choices: Choices, translations: Translations, deadline: number): Tuned {
  let best: Tuned = { choices, time: translations.estimate(choices, deadline).time };
  for (const pass of ["collectives", "redistribute"]) {
    const sites = translations.translate(best.choices).sites.filter((site) => site.pass === pass && !site.usual);
    if (sites.length > 0)
      best =
        [
          best,
          better(
            { ...best, time: Math.min(best.time, deadline) },
            flip(best.choices, sites),
            translations,
            1 / LEAST_GAIN,
          ),
        ].findLast((tuned) => tuned.choices !== best.choices) ?? best;
  }
  return best;
}

/** Decides each site in turn, keeping whatever lowers the estimate. */
export function tune(start: Tuned, translations: Translations, fixedStrip: boolean): Tuned {
  const withStrip = (tuned: Tuned): Tuned => (fixedStrip ? tuned : tuneStrip(tuned, translations));
  const limit = translations.plans.effort + MOST_EFFORT;
  let best = withStrip(start);
  const tried = new Set<string>();
  const next = (): Site | undefined => translations.translate(best.choices).sites.find(({ key }) => !tried.has(key));
  for (let site = next(); site && translations.plans.effort < limit; site = next()) {
    tried.add(site.key);
    const choices = flip(best.choices, [site]);
    const margin = site.usual
      ? takes(site, choices)
        ? MOST_LOSS
        : 1 / MOST_LOSS
      : takes(site, choices)
        ? 1 / LEAST_GAIN
        : LEAST_GAIN;
    // Without a transposition there may be a pipeline, which deserves its best strip.
    const revived =
      site.pass === "redistribute" &&
      !takes(site, choices) &&
      withStrip({ choices, time: translations.estimate(choices).time });
    best = better(best, revived ? revived.choices : choices, translations, margin);
  }
  return best;
}
