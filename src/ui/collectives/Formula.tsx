import { useLayoutEffect, useRef, type ReactNode } from "react";
import temml from "temml";
import type { ShownFormula } from "../../scenario/collective-formula.ts";
import { termsOf } from "./terms.ts";
import "temml/dist/Temml-Local.css";
import "./costs.css";

function Tex({ tex }: { readonly tex: string }): ReactNode {
  const element = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => temml.render(tex, element.current!, { wrap: "none" }), [tex]);
  return <span ref={element} />;
}

/** Lines break between terms. Temml's own breaks fall inside products too. */
function Sum({ tex, lead }: { readonly tex: string; readonly lead?: string }): ReactNode {
  return (
    <div>
      {termsOf(tex).map((term, index) => (
        <span key={index}>
          {index > 0 ? "+" : lead}
          <Tex tex={term} />
        </span>
      ))}
    </div>
  );
}

/** In symbols, and then with the numbers put in. */
export function Formula({ formula }: { readonly formula: ShownFormula }): ReactNode {
  return (
    <div className="formula" role="math" aria-label={`${formula.text} = ${formula.textWithNumbers}`}>
      <Sum tex={formula.tex} />
      <Sum tex={formula.texWithNumbers} lead="=" />
    </div>
  );
}

/** What the letters of some formulas stand for. */
export function Symbols({ formulas }: { readonly formulas: readonly ShownFormula[] }): ReactNode {
  const symbols = new Map(formulas.flatMap(({ symbols }) => symbols.map((each) => [JSON.stringify(each), each])));
  return (
    <table className="table symbols" aria-label="Symbols">
      <tbody>
        {[...symbols].map(([key, { symbol, meaning, value }]) => (
          <tr key={key}>
            <th scope="row">{symbol}</th>
            <td className="number">{value}</td>
            <td>{meaning}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
