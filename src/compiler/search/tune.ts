import { bitsFor } from "../../machine/topology.ts";
import { takes, type Choices, type Site, type Translations } from "./translations.ts";

export interface Tuned {
  readonly choices: Choices;
  /** Estimated. */
  readonly time: number;
  /** What is to be least: the time, with a little added for the number of messages. */
  readonly score: number;
}

/** Fewer messages win a near tie. Past a million they count for more, since they take long to simulate as well. */
export function weighed(choices: Choices, translations: Translations, deadline = Infinity): Tuned {
  const { time, messages } = translations.estimate(choices, deadline);
  const doublings = bitsFor(Math.min(2 ** 31, Math.ceil(messages) + 1));
  return { choices, time, score: time * (1 + 0.001 * doublings + 0.04 * Math.max(0, doublings - 20)) };
}

/** A usual change is kept unless it loses this much. */
const MOST_LOSS = 1.01;
/** Time against strip size has a dip for each message protocol, so the search goes on over small rises, and tries all small sizes. */
const RISE = 1.25;
/** No more alternatives are weighed once their plans have had this many exchanges and messages. */
const MOST_EFFORT = 60_000;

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

/** By how much the score must fall, or may rise, for a site's decision to change to that in `choices`. */
function marginFor(site: Site, choices: Choices): number {
  const price = site.leastGain ?? 1 / MOST_LOSS;
  return takes(site, choices) ? 1 / price : price;
}

export function tuneStrip(start: Tuned, translations: Translations): Tuned {
  const { stripTrips } = translations.translate(start.choices);
  const sizes = stripTrips > 0 ? stripSizes(stripTrips) : [];
  const from = start.choices.strip;
  let best = start;
  for (const path of [sizes.filter((size) => size > from), sizes.filter((size) => size < from).reverse()]) {
    for (const strip of path) {
      const other = weighed({ ...start.choices, strip }, translations, best.score * RISE);
      if (other.score >= best.score * RISE && strip > from) break;
      if (other.score < best.score) best = other;
    }
  }
  return best;
}

/** Tries each pass's changes that move work or arrays, all at once. That is enough to tell layouts apart. */
export function tuneRoughly(choices: Choices, translations: Translations, deadline: number): Tuned {
  let best = weighed(choices, translations, deadline);
  for (const pass of ["collectives", "redistribute"]) {
    const sites = translations.translate(best.choices).sites.filter((site) => site.pass === pass && site.leastGain);
    if (sites.length === 0) continue;
    const needed = Math.min(deadline, best.score / sites[0].leastGain!);
    const other = weighed(flip(best.choices, sites), translations, needed);
    if (other.score < needed) best = other;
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
    const needed = best.score * marginFor(site, choices);
    // Without a transposition there may be a pipeline, which deserves its best strip.
    const revives = site.pass === "redistribute" && !takes(site, choices);
    const other = revives ? withStrip(weighed(choices, translations)) : weighed(choices, translations, needed);
    if (other.score < needed) best = other;
  }
  return best;
}
