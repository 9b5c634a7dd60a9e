import { useLayoutEffect, useRef, type ReactNode } from "react";
import temml from "temml";
import type { ShownFormula } from "../../scenario/collective-formula.ts";
import "temml/dist/Temml-Local.css";

function Tex({ tex }: { readonly tex: string }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => temml.render(tex, element.current!, { wrap: "tex" }), [tex]);
  return <div ref={element} />;
}

/** In symbols, and then with the numbers put in. */
export function Formula({ formula }: { readonly formula: ShownFormula }): ReactNode {
  return (
    <div className="formula" role="math" aria-label={`${formula.text} = ${formula.textWithNumbers}`}>
      <Tex tex={formula.tex} />
      <Tex tex={`= ${formula.texWithNumbers}`} />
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
