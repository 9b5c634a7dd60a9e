import { interpolateLab, rgb } from "d3";
import { STATE_NAMES } from "../../simulator/trace.ts";

const SERIES = 6;

/** The design tokens as plain values, for what cannot use CSS variables: canvases and the editor's theme. */
export interface Palette {
  readonly font: string;
  /** Of axis labels, in pixels. */
  readonly labelSize: number;
  readonly surface: string;
  readonly sunken: string;
  readonly border: string;
  readonly borderStrong: string;
  readonly text: string;
  readonly textMuted: string;
  readonly link: string;
  readonly focus: string;
  readonly heat: string;
  /** Indexed by `RankState`. */
  readonly states: readonly string[];
  /** Indexed by `inkOf`. */
  readonly inks: readonly string[];
}

/** Each is also the name of a token. */
export { STATE_NAMES };

const INK_TOKENS = [...Array.from({ length: SERIES }, (_, ink) => `series-${ink}`), "series-none"];

/** Which ink draws a series. Inks repeat when they run out, and what belongs to no series is grey. */
export function inkOf(series: number | undefined): number {
  return series === undefined ? SERIES : series % SERIES;
}

/** The colour of a series, for use in CSS. */
export function seriesColour(series: number | undefined): string {
  return `var(--${INK_TOKENS[inkOf(series)]})`;
}

/** The colour of an amount of traffic, by its share of the most. More is further from the background. */
export function heatOf({ surface, heat }: Palette): (share: number) => string {
  const ramp = interpolateLab(surface, heat);
  return (share) => ramp(0.2 + 0.8 * share);
}

export function readPalette(): Palette {
  const style = getComputedStyle(document.documentElement);
  // The minifier shortens colours, and Monaco takes only six digits.
  const token = (name: string): string => rgb(style.getPropertyValue(`--${name}`)).formatHex();
  return {
    font: style.getPropertyValue("--font-text"),
    labelSize: parseFloat(style.getPropertyValue("--label-size")),
    surface: token("surface"),
    sunken: token("sunken"),
    border: token("border"),
    borderStrong: token("border-strong"),
    text: token("text"),
    textMuted: token("text-muted"),
    link: token("link"),
    focus: token("focus"),
    heat: token("heat"),
    states: STATE_NAMES.map(token),
    inks: INK_TOKENS.map(token),
  };
}
