import { parseExpression, type Expression } from "./expression.ts";

interface Notation {
  readonly minus: string;
  readonly times: string;
  readonly brackets: (inner: string) => string;
  readonly max: string;
  readonly squared: string;
  readonly fraction?: (above: string, below: string) => string;
  readonly symbol: (name: string) => string;
  readonly quantity: (text: string) => string;
}

const GREEK: Readonly<Record<string, string>> = { α: "\\alpha ", β: "\\beta ", γ: "\\gamma ", τ: "\\tau " };

const NOTATIONS: Readonly<Record<"text" | "tex", Notation>> = {
  text: {
    minus: "−",
    times: " × ",
    brackets: (inner) => `(${inner})`,
    max: "max",
    squared: "²",
    symbol: (name) => name,
    quantity: (text) => text,
  },
  tex: {
    minus: "-",
    times: " \\cdot ",
    brackets: (inner) => `\\left(${inner}\\right)`,
    max: "\\max",
    squared: "^2",
    fraction: (above, below) => `\\frac{${above}}{${below}}`,
    symbol: (name) => GREEK[name] ?? name,
    quantity: (text) => `\\text{${text}}`,
  },
};

/** Writes a formula in symbols or, given `numberFor`, with the numbers put in. */
export function printFormula(text: string, format: "text" | "tex", numberFor?: (symbol: string) => string): string {
  const notation = NOTATIONS[format];
  const bare = (part: Expression): string => print(part.kind === "brackets" ? part.inner : part);

  function print(part: Expression): string {
    switch (part.kind) {
      case "number":
        return String(part.value);
      case "symbol":
        return numberFor ? notation.quantity(numberFor(part.name)) : notation.symbol(part.name);
      case "+":
      case "−":
        return `${print(part.left)} ${part.kind === "+" ? "+" : notation.minus} ${print(part.right)}`;
      case "·":
        return print(part.left) + (numberFor || part.right.kind === "number" ? notation.times : "") + print(part.right);
      case "/":
        if (notation.fraction) return notation.fraction(bare(part.left), bare(part.right));
        return print(part.left) + (numberFor ? " / " : "/") + print(part.right);
      case "brackets":
        return notation.brackets(print(part.inner));
      case "square":
        return print(part.inner) + notation.squared;
      case "max":
        return notation.max + notation.brackets(part.terms.map(print).join(", "));
    }
  }
  return print(parseExpression(text));
}
