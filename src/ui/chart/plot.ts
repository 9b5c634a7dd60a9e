/** Null where there is none. A logarithmic axis leaves out zeros too. */
export type Values = readonly (number | null)[];

export interface Axis {
  readonly title: string;
  readonly scale: "log" | "linear";
  readonly format: (value: number) => string;
  /** By default, round values. */
  readonly ticks?: readonly number[];
}

export interface Series {
  readonly name: string;
  /** One for each of the plot's `xs`. */
  readonly values: Values;
  /** What a formula predicts. It is dashed, and stands in as an estimate where there is no value. */
  readonly model?: Values;
  readonly notes?: readonly (string | undefined)[];
  /** Without one, a series stays grey in the background until it is pointed at. */
  readonly colour?: string;
  /** Dots with no line through them. */
  readonly scattered?: boolean;
  /** For what is worked out rather than simulated. */
  readonly dashed?: boolean;
}

export interface Mark {
  readonly x: number;
  readonly y: number;
  readonly colour: string;
}

/** A named stretch of the x axis, which lasts until the next one starts. */
export interface Band {
  readonly from: number;
  readonly name: string;
}

/** What a chart shows. */
export interface Plot {
  readonly title: string;
  readonly x: Axis;
  readonly y: Axis;
  /** In rising order. */
  readonly xs: readonly number[];
  readonly series: readonly Series[];
  /** No series can go below it. */
  readonly floor?: Pick<Series, "name" | "values">;
  readonly bands?: { readonly title: string; readonly stretches: readonly Band[] };
  /** The x that the rest of the screen is about. */
  readonly cursor?: number;
  readonly marks?: readonly Mark[];
}

export function heightAt({ values, model }: Series, index: number): number | null {
  return values[index] ?? model?.[index] ?? null;
}

export function hasEstimates({ values, model = [] }: Series): boolean {
  return model.some((value, index) => value !== null && values[index] === null);
}

export function describeValue(series: Series, index: number, { format }: Axis): string {
  const value = heightAt(series, index);
  return value === null ? "–" : series.values[index] === null ? `${format(value)} (estimate)` : format(value);
}
