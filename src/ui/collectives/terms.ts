/** The terms of a sum written in TeX. Sums inside brackets and fractions stay whole. */
export function termsOf(tex: string): string[] {
  const terms = [""];
  let depth = 0;
  for (const piece of tex.split(/(\\left|\\right|[{}+])/)) {
    if (piece === "\\left" || piece === "{") depth++;
    if (piece === "\\right" || piece === "}") depth--;
    if (piece === "+" && depth === 0) terms.push("");
    else terms[terms.length - 1] += piece;
  }
  return terms;
}
