import { useMemo, type ReactNode } from "react";
import { extentOf } from "../../ir/array.ts";
import { product } from "../../machine/topology.ts";
import type { Configuration } from "../../scenario/program-scenario.ts";
import type { PlacedArray, Run } from "../../scenario/run-scenario.ts";
import type { SideName } from "../../scenario/sides.ts";
import { formatShape, parseShape } from "../../scenario/typed-values.ts";
import { messagesWhere } from "../../simulator/queries/traffic.ts";
import { Field } from "../controls/Field.tsx";
import { withRanks } from "../machine/setting-changes.ts";
import { useFocus, useSelectedMessages } from "../program/focus.ts";
import { change } from "../session/session-store.ts";
import { OwnerPicture } from "./OwnerPicture.tsx";
import { HALO, IN_FLIGHT } from "./paint-array.ts";

interface Props {
  readonly run: Run;
  readonly side: SideName;
  readonly configuration: Configuration;
}

export function Layouts({ run, side, configuration }: Props): ReactNode {
  const selected = useSelectedMessages(run, side);
  const messages = useMemo(() => selected ?? messagesWhere(run.trace.messages, () => true), [run, selected]);
  const focus = useFocus(side)?.focus;
  const meaning =
    focus?.kind === "rank"
      ? `halo of rank ${focus.rank}`
      : selected
        ? "in the selected messages"
        : "halos: sent to another rank";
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
      <p className="row hint halo-key">
        <i style={{ color: HALO }} /> {meaning}
        <i style={{ color: IN_FLIGHT }} /> in flight
        {run.legend.cargoes.includes(null) && ". The contents of some messages are not listed."}
      </p>
      {run.arrays.map((array, index) => (
        <Layout key={index} array={array} layouts={configuration.layouts}>
          <OwnerPicture {...{ run, side, index, messages }} />
        </Layout>
      ))}
    </div>
  );
}

function Layout({
  array,
  layouts,
  children,
}: { array: PlacedArray; children: ReactNode } & Pick<Configuration, "layouts">): ReactNode {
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
      {array.dimensions.some((dimension) => extentOf(dimension) === 0) ? (
        <p className="hint">It has no elements.</p>
      ) : layout.axes.length > 0 ? (
        children
      ) : (
        <p className="hint">
          {layout.private ? "A work array: each rank has its own." : "Every rank holds all of it."}
        </p>
      )}
    </figure>
  );
}
