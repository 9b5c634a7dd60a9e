import { useEffect, useState, type ReactNode } from "react";
import type { ExportFormat, Subject } from "../../scenario/export-formats.ts";
import { download, fileNameOf } from "./download.ts";
import { createExportLane } from "./export-lane.ts";

const LANE = createExportLane();

const FORMATS = [
  { format: "perfetto", name: "Perfetto", holds: "Chrome trace JSON, with flows", extension: "json" },
  { format: "csv", name: "CSV", holds: "Every activity and message", extension: "csv" },
  { format: "simgrid", name: "SimGrid", holds: "A replay with its platform", extension: "zip" },
  { format: "goal", name: "GOAL", holds: "A schedule for LogGOPSim", extension: "goal" },
] as const;

interface Props {
  readonly subject: Subject;
  /** Which side it is. */
  readonly title: string;
}

/** The whole run, for other tools. Closing the menu cancels a download that is still being made. */
export function TraceDownloads({ subject, title }: Props): ReactNode {
  const [news, setNews] = useState<{ text: string; tone?: "warning" | "error" }>();
  useEffect(() => () => LANE.cancel(), []);

  async function save(format: ExportFormat, extension: string): Promise<void> {
    setNews({ text: "Starting…" });
    const outcome = await LANE.run("downloadRun", { subject, format }, ({ text }) => setNews({ text: `${text}…` }));
    if (!outcome) return;
    if (outcome.kind === "refused") return setNews({ text: outcome.diagnostics[0].message, tone: "error" });
    const { content, notes } = outcome.result;
    const { kind, configuration } = subject;
    const what =
      kind === "program"
        ? `${configuration.files[0].name.replace(/\.\w+$/, "")} ${title}`
        : `${configuration.operation} ${configuration.algorithm}`;
    const name = fileNameOf(what, extension);
    download(name, content);
    setNews({ text: [`Saved ${name}.`, ...notes].join(" "), tone: notes.length > 0 ? "warning" : undefined });
  }

  return (
    <div className="trace-downloads" role="group" aria-label="The whole run">
      <p className="hint">The whole run, for other tools</p>
      {FORMATS.map(({ format, name, holds, extension }) => (
        <button key={format} type="button" className="choice" onClick={() => void save(format, extension)}>
          <strong>{name}</strong>
          <span className="hint">{holds}</span>
        </button>
      ))}
      <p className="hint" role="status" data-tone={news?.tone}>
        {news?.text}
      </p>
    </div>
  );
}
