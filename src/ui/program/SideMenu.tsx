import { ChevronDown, X } from "lucide-react";
import { Popover } from "radix-ui";
import type { ReactNode } from "react";
import type { ProgramScenario } from "../../scenario/program-scenario.ts";
import { configurationOf, type SideName } from "../../scenario/sides.ts";
import { Flyout } from "../controls/Flyout.tsx";
import { IconButton } from "../controls/IconButton.tsx";
import { rejoinSides } from "../session/session-store.ts";
import { differencesOf, TITLES } from "./differences.ts";
import { edit, useEditing } from "./editing.ts";

/** A side's title, which opens on how the sides differ. */
export function SideMenu({
  scenario,
  side,
}: {
  readonly scenario: ProgramScenario;
  readonly side: SideName;
}): ReactNode {
  const editing = useEditing();
  const differences = differencesOf(scenario);
  const other = side === "before" ? "after" : "before";
  const trigger = (
    <button type="button" className="side-menu" data-editing={editing === side} title="Set the sides apart">
      {TITLES[side]}
      <ChevronDown size={14} />
    </button>
  );
  return (
    <Flyout label={`What sets ${TITLES[side]} apart`} trigger={trigger}>
      <div className="side-details">
        {differences.length === 0 && <p>The two sides are the same.</p>}
        {differences.length > 0 && (
          <table className="table" aria-label="How the sides differ">
            <thead>
              <tr>
                <th scope="col">differs in</th>
                <th scope="col">Before</th>
                <th scope="col" colSpan={2}>
                  After
                </th>
              </tr>
            </thead>
            <tbody>
              {differences.map(({ fields, name, before, after }) => (
                <tr key={name}>
                  <th scope="row">{name}</th>
                  <td>{before}</td>
                  <td>{after}</td>
                  <td>
                    <IconButton
                      icon={X}
                      label={`Take the ${name} of ${TITLES[other]}`}
                      onClick={() =>
                        rejoinSides(
                          Object.fromEntries(fields.map((field) => [field, configurationOf(scenario, other)[field]])),
                        )
                      }
                    />
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
        <p className="hint">
          A side can have its own optimizations, layout, machine, topology, placement, P, sizes and program.
        </p>
        <Popover.Close className="button" onClick={() => edit(editing === side ? undefined : side)}>
          {editing === side ? "Change both sides again" : `Change ${TITLES[side]} alone`}
        </Popover.Close>
      </div>
    </Flyout>
  );
}

/** Stays in sight for as long as only one side is being changed. */
export function EditingNotice(): ReactNode {
  const editing = useEditing();
  return (
    editing && (
      <div className="toolbar offer" role="status">
        <span>
          The controls and the source now change <strong>{TITLES[editing]}</strong> alone.
        </span>
        <button type="button" className="button" onClick={() => edit(undefined)}>
          Change both sides again
        </button>
      </div>
    )
  );
}
