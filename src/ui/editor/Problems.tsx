import { CircleX, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Diagnostic } from "../../ir/diagnostic.ts";
import { withDefine, type Configuration } from "../../scenario/program-scenario.ts";
import { formatShape } from "../../scenario/typed-values.ts";
import { chooseFiles, openFiles } from "../session/open-files.ts";
import { change } from "../session/session-store.ts";
import { addFile } from "./file-changes.ts";
import { goTo } from "./tab-store.ts";

interface Props {
  readonly problems: readonly Diagnostic[];
  readonly configuration: Configuration;
}

/** Each override, with the change that removes it. One that no longer fits the source has no other control left. */
function overridesOf(configuration: Configuration): [string, Partial<Configuration>][] {
  const { defines, layouts, grid, topology, passes, without, algorithms } = configuration;
  const overrides: ([string, Partial<Configuration>] | false)[] = [
    ...defines.map(({ name, value }): [string, Partial<Configuration>] => [
      `${name} = ${value}`,
      { defines: withDefine(defines, name) },
    ]),
    ...layouts.map((layout): [string, Partial<Configuration>] => [
      layout,
      { layouts: layouts.filter((other) => other !== layout) },
    ]),
    grid !== null && [`grid ${formatShape(grid)}`, { grid: null }],
    topology !== null && topology.includes(":") && [topology, { topology: null }],
    passes !== "all" && [`passes: ${passes.join(", ") || "none"}`, { passes: "all" }],
    without.length > 0 && [`without ${without.join(", ")}`, { without: [] }],
    Object.keys(algorithms).length > 0 && [`algorithms: ${Object.values(algorithms).join(", ")}`, { algorithms: {} }],
  ];
  return overrides.filter((override) => override !== false);
}

export function Problems({ problems, configuration }: Props): ReactNode {
  if (problems.length === 0) return null;
  const overrides = problems.some(({ code }) => code === "option") ? overridesOf(configuration) : [];
  return (
    <div className="problems" role="alert">
      {problems.map(({ span, message, missingFile }, index) => {
        const missing = missingFile?.split(/[/\\]/).at(-1);
        return (
          <div key={index} className="problem">
            <CircleX size={15} />
            <div>
              {span && (
                <button type="button" className="place" onClick={() => goTo(span)}>
                  {span.file}:{span.line}:{span.column}
                </button>
              )}{" "}
              {message}
              {missing && (
                <div className="row">
                  <button type="button" className="button" onClick={() => chooseFiles(openFiles, { multiple: true })}>
                    Open {missing}…
                  </button>
                  <button type="button" className="button" onClick={() => addFile(configuration.files, missing)}>
                    Paste it into a new tab
                  </button>
                </div>
              )}
            </div>
          </div>
        );
      })}
      {overrides.length > 0 && (
        <div className="row">
          <span className="hint">Remove a setting:</span>
          {overrides.map(([text, removal], index) => (
            <button key={index} type="button" className="button" onClick={() => change(removal)}>
              {text}
              <X />
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
