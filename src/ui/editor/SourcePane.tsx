import { Tabs } from "radix-ui";
import { lazy, Suspense, useMemo, type ReactNode } from "react";
import type { Configuration } from "../../scenario/program-scenario.ts";
import { Inputs } from "../program/Inputs.tsx";
import { problemsOfBoth, useRuns } from "../program/program-runs.ts";
import type { Tints } from "../program/references.ts";
import { useLasting } from "../runs/use-lasting.ts";
import { editFile } from "./file-changes.ts";
import { FileTabs } from "./FileTabs.tsx";
import { Problems } from "./Problems.tsx";
import { showFile, useTabs } from "./tab-store.ts";
import "./editor.css";

/** Milliseconds that Monaco waits for a slow first run. */
const LONGEST_WAIT = 1000;

const Editor = lazy(async () => ({ default: (await import("./Editor.tsx")).Editor }));

interface Props {
  readonly configuration: Configuration;
  readonly tints: Tints;
}

export function SourcePane({ configuration, tints }: Props): ReactNode {
  const { files } = configuration;
  const runs = useRuns();
  const name = useTabs(({ shown }) => shown);
  const shown = files.find((file) => file.name === name) ?? files[0];
  const problems = useMemo(() => problemsOfBoth(runs), [runs]);
  // Monaco is most of the page's script, so it loads after the first picture.
  const waited = useLasting(true, LONGEST_WAIT);
  const pictured = useLasting(Boolean(runs.after.shown), 0);
  const plain = <pre className="plain-source">{shown.text}</pre>;

  return (
    <Tabs.Root asChild value={shown.name} onValueChange={showFile}>
      <section className="card" aria-label="Source">
        <FileTabs files={files} shown={shown} problems={problems}>
          <Inputs configuration={configuration} />
        </FileTabs>
        <Tabs.Content value={shown.name} className="card-body" tabIndex={-1}>
          {pictured || waited ? (
            <Suspense fallback={plain}>
              <Editor
                {...{ files, shown, problems, tints }}
                onEdit={(text, whole) => editFile(configuration, shown, text, whole)}
              />
            </Suspense>
          ) : (
            plain
          )}
        </Tabs.Content>
        <Problems problems={problems} configuration={configuration} />
      </section>
    </Tabs.Root>
  );
}
