export type Expression =
  | { readonly kind: "number"; readonly value: number }
  | { readonly kind: "symbol"; readonly name: string }
  | { readonly kind: "+" | "−" | "·" | "/"; readonly left: Expression; readonly right: Expression }
  | { readonly kind: "brackets" | "square"; readonly inner: Expression }
  | { readonly kind: "max"; readonly terms: readonly Expression[] };

/** Reads a formula as a paper prints it, such as "Lα + fn(β + γ)". Every symbol is one letter. */
export function parseExpression(text: string): Expression {
  const tokens = text.match(/max\(|\d+|\S/gu) ?? [];
  let next = 0;
  const accept = (token: string): boolean => tokens[next] === token && ++next > 0;
  const atFactor = (): boolean => /^[\d\p{L}(]/u.test(tokens[next] ?? "");
  const fail = (): never => {
    throw new Error(`The formula ${text} is malformed at token ${next + 1}`);
  };

  function sum(): Expression {
    let left = term();
    for (let kind = tokens[next]; kind === "+" || kind === "−"; kind = tokens[next]) {
      next++;
      left = { kind, left, right: term() };
    }
    return left;
  }

  function term(): Expression {
    let left = factor();
    while (accept("·") || atFactor()) left = { kind: "·", left, right: factor() };
    return accept("/") ? { kind: "/", left, right: factor() } : left;
  }

  function factor(): Expression {
    const inner = primary();
    return accept("²") ? { kind: "square", inner } : inner;
  }

  function primary(): Expression {
    if (!atFactor()) fail();
    const token = tokens[next++];
    if (!token.endsWith("("))
      return /\d/.test(token) ? { kind: "number", value: Number(token) } : { kind: "symbol", name: token };
    const terms = [sum()];
    while (token !== "(" && accept(",")) terms.push(sum());
    if (!accept(")")) fail();
    return token === "(" ? { kind: "brackets", inner: terms[0] } : { kind: "max", terms };
  }

  const whole = sum();
  return next === tokens.length ? whole : fail();
}
