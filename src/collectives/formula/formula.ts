import { parseExpression, type Expression } from "./expression.ts";

export interface Quantity {
  readonly value: number;
  readonly unit: "" | "B" | "s" | "s/B";
  readonly meaning: string;
}

export type Symbols = Readonly<Record<string, Quantity>>;

/** Plain data: a formula as printed, and what its symbols stand for. */
export interface Formula {
  readonly text: string;
  readonly symbols: Symbols;
}

export const counted = (value: number, meaning: string): Quantity => ({ value, unit: "", meaning });

/** Keeps only the symbols that the text uses. */
export function formulaOf(text: string, symbols: Symbols): Formula {
  const letters = text.replaceAll("max(", "(");
  return { text, symbols: Object.fromEntries(Object.entries(symbols).filter(([name]) => letters.includes(name))) };
}

export function evaluate({ text, symbols }: Formula): number {
  return valueOf(parseExpression(text), (name) => symbols[name].value);
}

export function valueOf(expression: Expression, symbolValue: (name: string) => number): number {
  const value = (part: Expression): number => valueOf(part, symbolValue);
  switch (expression.kind) {
    case "number":
      return expression.value;
    case "symbol":
      return symbolValue(expression.name);
    case "+":
      return value(expression.left) + value(expression.right);
    case "−":
      return value(expression.left) - value(expression.right);
    case "·":
      return value(expression.left) * value(expression.right);
    case "/":
      return value(expression.left) / value(expression.right);
    case "brackets":
      return value(expression.inner);
    case "square":
      return value(expression.inner) * value(expression.inner);
    case "max":
      return Math.max(...expression.terms.map(value));
  }
}
