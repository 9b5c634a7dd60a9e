import { Download } from "lucide-react";
import { useEffect, useState, type ReactNode } from "react";
import { formatDiagnostic } from "../../ir/diagnostic.ts";
import { configurationOf, type SideName } from "../../scenario/sides.ts";
import { IconButton } from "../controls/IconButton.tsx";
import { notify } from "../session/notice-store.ts";
import { useSession } from "../session/session-store.ts";
import { download, fileNameOf } from "./download.ts";
import { createExportLane } from "./export-lane.ts";

const LANE = createExportLane();

/** Saves one side's per-rank program as C for MPI. */
export function MpiDownload({ side }: { readonly side: SideName }): ReactNode {
  const [isBusy, setBusy] = useState(false);
  useEffect(() => () => LANE.cancel(), []);

  async function save(): Promise<void> {
    const { scenario } = useSession.getState();
    if (scenario.kind !== "program") return;
    const configuration = configurationOf(scenario, side);
    setBusy(true);
    const outcome = await LANE.run("mpiSource", configuration, () => {});
    setBusy(false);
    if (!outcome) return;
    if (outcome.kind === "refused") return notify("error", formatDiagnostic(outcome.diagnostics[0]));
    const name = fileNameOf(`${configuration.files[0].name.replace(/\.\w+$/, "")} mpi`, "c");
    download(name, new Blob([outcome.result], { type: "text/x-c" }));
  }

  return <IconButton icon={Download} label="Download as C for MPI" aria-busy={isBusy} onClick={() => void save()} />;
}
