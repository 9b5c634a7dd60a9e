import { ChartScatter, ChevronDown, FolderOpen, Pencil, X } from "lucide-react";
import { Dialog } from "radix-ui";
import { lazy, Suspense, type ReactNode } from "react";
import { PRESET_NAMES, PRESETS } from "../../machine/presets.ts";
import { machineOf } from "../../scenario/resolve-setting.ts";
import { Flyout } from "../controls/Flyout.tsx";
import { IconButton } from "../controls/IconButton.tsx";
import { chooseFiles, openMachineFile } from "../session/open-files.ts";
import { MachineEditor } from "./MachineEditor.tsx";
import type { SettingProps } from "./setting-props.ts";

const PingPongFitter = lazy(() => import("./PingPongFitter.tsx"));

/** The list stays open, and the editor opens over the source, so that the results can be watched as they change. */
export function MachinePicker({ setting, onChange }: SettingProps): ReactNode {
  const trigger = (
    <button type="button" className="button" title="Machine">
      {machineOf(setting).name}
      {Object.keys(setting.parameters).length > 0 && <span className="muted">edited</span>}
      <ChevronDown />
    </button>
  );
  const edit = (
    <button type="button" className="button quiet">
      <Pencil />
      Edit parameters…
    </button>
  );
  const fit = (
    <button type="button" className="button quiet">
      <ChartScatter />
      Fit your own machine…
    </button>
  );
  return (
    <Flyout label="Machine" trigger={trigger}>
      <div className="presets">
        {PRESET_NAMES.map((name) => (
          <button
            key={name}
            type="button"
            className="choice"
            aria-current={name === setting.machine}
            onClick={() => onChange({ machine: name, parameters: {}, topology: null })}
          >
            <strong>{PRESETS[name].name}</strong>
            <span className="hint">{PRESETS[name].topology.split(":")[0]}</span>
          </button>
        ))}
        <hr />
        <Flyout label="Machine parameters" side="left" align="center" trigger={edit}>
          <MachineEditor setting={setting} onChange={onChange} />
        </Flyout>
        <Dialog.Root>
          <Dialog.Trigger asChild>{fit}</Dialog.Trigger>
          <Dialog.Portal>
            <Dialog.Content className="flyout fitter" aria-describedby={undefined}>
              <header>
                <Dialog.Title>Your own machine</Dialog.Title>
                <Dialog.Close asChild>
                  <IconButton icon={X} label="Close" />
                </Dialog.Close>
              </header>
              <Suspense fallback="Loading…">
                <PingPongFitter onChange={onChange} />
              </Suspense>
            </Dialog.Content>
          </Dialog.Portal>
        </Dialog.Root>
        <button
          type="button"
          className="button quiet"
          onClick={() => chooseFiles(openMachineFile, { accept: ".json" })}
        >
          <FolderOpen />
          Open a machine file…
        </button>
      </div>
    </Flyout>
  );
}
