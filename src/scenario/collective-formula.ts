import { format } from "d3-format";
import { evaluate, type Formula, type Quantity } from "../collectives/formula/formula.ts";
import { printFormula } from "../collectives/formula/print.ts";
import { formatCount, formatQuantity, formatSeconds } from "./quantities.ts";

/** A formula ready to show. */
export interface ShownFormula {
  readonly value: number;
  readonly text: string;
  readonly textWithNumbers: string;
  readonly tex: string;
  readonly texWithNumbers: string;
  readonly symbols: readonly { readonly symbol: string; readonly meaning: string; readonly value: string }[];
}

const fraction = format(".4~r");

function written({ value, unit }: Quantity): string {
  if (unit === "s") return formatSeconds(value);
  if (unit === "s/B") return formatQuantity(value, unit);
  return `${Number.isInteger(value) ? formatCount(value) : fraction(value)} ${unit}`.trim();
}

export function showFormula(formula: Formula): ShownFormula {
  const { text, symbols } = formula;
  const numberFor = (symbol: string): string => written(symbols[symbol]);
  return {
    value: evaluate(formula),
    text: printFormula(text, "text"),
    textWithNumbers: printFormula(text, "text", numberFor),
    tex: printFormula(text, "tex"),
    texWithNumbers: printFormula(text, "tex", numberFor),
    symbols: Object.entries(symbols).map(([symbol, { meaning }]) => ({ symbol, meaning, value: numberFor(symbol) })),
  };
}
