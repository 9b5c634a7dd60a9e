import type { ReactNode } from "react";
import { product } from "../../machine/topology.ts";
import type { Configuration } from "../../scenario/program-scenario.ts";
import type { PlacedArray, Run } from "../../scenario/run-scenario.ts";
import { formatShape, parseShape } from "../../scenario/typed-values.ts";
import { Field } from "../controls/Field.tsx";
import { withRanks } from "../machine/setting-changes.ts";
import { change } from "../session/session-store.ts";
import { OwnerPicture } from "./OwnerPicture.tsx";

interface Props {
  readonly run: Run;
  readonly configuration: Configuration;
}

export function Layouts({ run, configuration }: Props): ReactNode {
  const { grid } = configuration;

  function setGrid(text: string): void {
    const sides = text.trim() ? parseShape(text) : null;
    change({ grid: sides, ...(sides && withRanks(configuration, String(product(sides)))) });
  }

  return (
    <div className="layouts">
      <div className="row">
        <span className="muted">Grid</span>
        <Field
          label="Grid"
          size={7}
          value={grid ? formatShape(grid) : ""}
          placeholder={formatShape(run.grid)}
          onEnter={setGrid}
        />
        <span className="hint">Type a grid, or a layout such as *, CYCLIC, to override.</span>
      </div>
      {run.arrays.map((array, index) => (
        <Layout key={index} array={array} ranks={run.trace.ranks} layouts={configuration.layouts} />
      ))}
    </div>
  );
}

function Layout({
  array,
  ranks,
  layouts,
}: { array: PlacedArray; ranks: number } & Pick<Configuration, "layouts">): ReactNode {
  const { name, layout } = array;
  const isOwn = (text: string): boolean => text.split("(")[0].trim().toLowerCase() === name.toLowerCase();

  function setLayout(typed: string): void {
    const formats = typed.trim().replace(/^\((.*)\)$/, "$1");
    change({ layouts: [...layouts.filter((text) => !isOwn(text)), ...(formats ? [`${name}(${formats})`] : [])] });
  }

  return (
    <figure>
      <figcaption>
        <code>{name}</code>
        <Field
          label={`Layout of ${name}`}
          value={layouts.findLast(isOwn)?.replace(/^[^(]*/, "") ?? ""}
          placeholder={layout.text}
          title={layout.text}
          onEnter={setLayout}
        />
      </figcaption>
      {layout.axes.length > 0 ? (
        <OwnerPicture array={array} ranks={ranks} />
      ) : (
        <p className="hint">
          {layout.private ? "A work array: each rank has its own." : "Every rank holds all of it."}
        </p>
      )}
    </figure>
  );
}
