import { groups, max } from "d3";
import type { ReactNode } from "react";
import type { Configuration } from "../../scenario/program-scenario.ts";
import { parseVariation } from "../../scenario/sweep.ts";
import { Field } from "../controls/Field.tsx";
import { Segments } from "../controls/Segments.tsx";
import { useSizes } from "../program/program-runs.ts";
import { choose, useChoice, useText } from "../session/view-store.ts";
import { DIMENSIONS, USUAL_SWEEP } from "./sweep-choices.ts";
import { offersFor, type Offer } from "./sweep-offers.ts";

const ROOTS = ["P", "√P", "∛P"];

const partsOf = (text: string): string[] => [text.split("=")[0].trim(), text.replace(/^[^=]*=?/, "")];

export function SweepForm({ configuration }: { readonly configuration: Configuration }): ReactNode {
  const sizes = useSizes(configuration.files).filter(({ value }) => Number.isInteger(value));
  const offers = offersFor(configuration, sizes);
  const [vary, series, weak] = [useText("vary") || USUAL_SWEEP, useText("series"), useText("weak")];
  const [dimensions, setDimensions] = useChoice("dimensions", DIMENSIONS);
  const [first, second] = [vary, series].map((text) => partsOf(text)[0]);

  // The largest sizes are most likely the problem's. On one rank they start from what a rank of 16 has in 2-D.
  const largest = max(sizes, ({ value }) => value);
  const grown = sizes
    .filter(({ value }) => value === largest)
    .map(({ name, value }) => `${name}=${Math.ceil(value / 4)}`);
  return (
    <div className="sweep-form">
      <Varied
        label="Vary"
        text={vary}
        offers={offers.filter(({ name }) => name !== second)}
        onChange={(text) => choose("vary", text)}
      />
      <Varied
        label="For each"
        optional
        text={series}
        offers={offers.filter(({ name }) => name !== first)}
        onChange={(text) => choose("series", text)}
      />
      {[first, second].includes("procs") && grown.length > 0 && (
        <>
          <span className="muted">Scaling</span>
          <Segments
            label="Scaling"
            options={["strong", "weak"]}
            value={weak ? "weak" : "strong"}
            onChange={(scaling) => choose("weak", scaling === "weak" ? grown.join(", ") : "")}
          />
          {weak ? (
            <span className="growth">
              <Field
                label="Sizes on one rank"
                title="Sizes on one rank"
                value={weak}
                onEnter={(text) => choose("weak", text.trim())}
              />
              ×
              <select
                className="select"
                aria-label="Growth"
                value={dimensions}
                onChange={(event) => setDimensions(Number(event.target.value))}
              >
                {ROOTS.map((root, at) => (
                  <option key={root} value={at + 1}>
                    {root}
                  </option>
                ))}
              </select>
            </span>
          ) : (
            <span className="hint">The sizes stay as they are.</span>
          )}
        </>
      )}
    </div>
  );
}

interface VariedProps {
  readonly label: string;
  readonly optional?: boolean;
  readonly text: string;
  readonly offers: readonly Offer[];
  readonly onChange: (text: string) => void;
}

function Varied({ label, optional, text, offers, onChange }: VariedProps): ReactNode {
  const [name, values] = partsOf(text);

  function pick(picked: string): void {
    const offer = offers.find((each) => each.name === picked);
    onChange(offer ? `${offer.name}=${offer.values}` : "");
  }

  function enter(typed: string): void {
    parseVariation(`${name}=${typed}`);
    onChange(`${name}=${typed}`);
  }

  return (
    <>
      <span className="muted">{label}</span>
      <select className="select" aria-label={label} value={name} onChange={(event) => pick(event.target.value)}>
        {optional && <option value="">nothing else</option>}
        {name && offers.every((offer) => offer.name !== name) && <option>{name}</option>}
        {groups(offers, ({ group }) => group).map(([group, members]) => (
          <optgroup key={group} label={group}>
            {members.map((offer) => (
              <option key={offer.name} value={offer.name}>
                {offer.label}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
      {name ? (
        <Field
          label={`${label}: values`}
          title="A list, or a range: 1..64 doubles, 1..1000*10 multiplies and 0..8+2 adds"
          value={values}
          onEnter={enter}
        />
      ) : (
        <span />
      )}
    </>
  );
}
