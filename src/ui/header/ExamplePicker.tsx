import { groups } from "d3";
import { ChevronDown, FolderOpen, Trash2 } from "lucide-react";
import { Popover } from "radix-ui";
import { useState, type ReactNode } from "react";
import type { SourceFile } from "../../ir/diagnostic.ts";
import { COLLECTIVE_EXAMPLES } from "../../scenario/collective-examples.ts";
import { exampleIn, EXAMPLES, type Example } from "../../scenario/examples.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { Flyout } from "../controls/Flyout.tsx";
import { IconButton } from "../controls/IconButton.tsx";
import { UNNAMED } from "../editor/file-changes.ts";
import { chooseFiles, openFiles } from "../session/open-files.ts";
import { open, sameScenario, useSession } from "../session/session-store.ts";
import { listDrafts, removeDraft } from "../session/storage.ts";
import { Choice } from "./Choice.tsx";

export function ExamplePicker(): ReactNode {
  const programs = useSession(({ scenario }) => scenario.kind === "program");
  const examples: readonly Example<Scenario>[] = programs ? EXAMPLES : COLLECTIVE_EXAMPLES;
  const current = useSession(({ scenario }) =>
    programs ? exampleIn(scenario) : examples.find((example) => sameScenario(example.scenario, scenario)),
  );
  const trigger = (
    <button type="button" className="button">
      <span className="muted">{current ? "Example" : "Examples"}</span>
      {current?.title}
      <ChevronDown />
    </button>
  );
  return (
    <>
      <Flyout label="Examples" trigger={trigger}>
        <div className="gallery">
          {groups(examples, ({ group }) => group).map(([group, members]) => (
            <section key={group}>
              <h2>{group}</h2>
              {members.map((example) => (
                <Choice key={example.title} {...example} current={example === current} onClick={() => open(example)} />
              ))}
            </section>
          ))}
        </div>
        <Drafts />
        <div className="gallery-foot row">
          <Popover.Close className="button" onClick={() => chooseFiles(openFiles, { multiple: true })}>
            <FolderOpen />
            Open files…
          </Popover.Close>
          <span className="hint">Fortran, C or a saved scenario. You can also drop them on the page.</span>
        </div>
      </Flyout>
      <span className="header-summary">{current?.summary}</span>
    </>
  );
}

/** Pasted programs all have one name, so their first line tells them apart. */
function titleOf({ name, text }: SourceFile): string {
  return (name === UNNAMED && /\S.{0,40}/.exec(text)?.[0]) || name;
}

function Drafts(): ReactNode {
  const [drafts, setDrafts] = useState(listDrafts);
  const current = useSession(({ draft }) => draft);
  if (drafts.length === 0) return null;
  return (
    <section className="gallery-foot">
      <h2>Your drafts</h2>
      <ul className="drafts">
        {drafts.map(({ draft, scenario, savedAt }) => {
          const title = scenario.kind === "program" ? titleOf(scenario.shared.files[0]) : scenario.kind;
          const summary = new Date(savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
          const remove = (): void => {
            if (!confirm(`Delete the draft of ${title} from ${summary}?`)) return;
            removeDraft(draft);
            setDrafts(listDrafts());
          };
          return (
            <li key={draft}>
              <Choice {...{ title, summary }} current={draft === current} onClick={() => open({ scenario, draft })} />
              {draft !== current && <IconButton icon={Trash2} label="Delete this draft" onClick={remove} />}
            </li>
          );
        })}
      </ul>
    </section>
  );
}
