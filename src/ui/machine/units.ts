import type { NumberParameter } from "../../machine/parameters.ts";
import { parseNumber } from "../../scenario/typed-values.ts";

interface Unit {
  readonly name: string;
  format(value: number): string;
  parse(text: string): number;
}

const rounded = (value: number, digits: number): number => Number(value.toPrecision(digits));

/** A unit in which a figure is easy to read and type: 37.5 µs, not 0.0000375 s. */
export function unitFor(unit: NumberParameter["unit"], typical: number): Unit {
  const nano = typical === 0 ? unit === "s/B" : typical < 1e-6;
  const [prefix, perBase] = !unit.startsWith("s") ? ["", 1] : nano ? ["n", 1e9] : ["µ", 1e6];
  return {
    name: prefix + unit,
    format: (value) => String(rounded(value * perBase, 6)),
    // Rounding gives the very number that the same figure gives on the command line.
    parse: (text) => rounded(parseNumber(text) / perBase, 15),
  };
}
