import type { SourceFile } from "../../ir/diagnostic.ts";
import { exampleIn } from "../../scenario/examples.ts";
import { parseLessonOrScenario } from "../../scenario/lesson.ts";
import { scenarioOf } from "../../scenario/program-scenario.ts";
import { parseMachine } from "../../scenario/resolve-setting.ts";
import { configurationOf } from "../../scenario/sides.ts";
import { checkFileSize, decodeFile, isScenarioFile } from "../../scenario/source-file.ts";
import { showFile } from "../editor/tab-store.ts";
import { openLesson } from "../lessons/course-store.ts";
import { notifyUnopened } from "./notice-store.ts";
import { change, editedSide, open, useSession, write } from "./session-store.ts";

async function readFile(file: File): Promise<SourceFile> {
  checkFileSize(file.name, file.size);
  return decodeFile(file.name, new Uint8Array(await file.arrayBuffer()));
}

/** Lets the user pick files, and hands them to `use`. */
export function chooseFiles(
  use: (files: File[]) => Promise<void>,
  options: { accept?: string; multiple?: boolean },
): void {
  const input = Object.assign(document.createElement("input"), { type: "file", ...options });
  input.addEventListener("change", () => void use([...(input.files ?? [])]).catch(notifyUnopened));
  input.click();
}

export async function openMachineFile([file]: File[]): Promise<void> {
  change({ machine: parseMachine((await readFile(file)).text, file.name), parameters: {} });
}

/** Only decides where a dropped file goes, so a rough test will do. */
function isMainProgram({ text }: SourceFile): boolean {
  return /^[ \t]*program[ \t]+\w|^[\w \t]*\bmain\s*\(/im.test(text);
}

/** A saved scenario or lesson, or a main program replaces what is on the screen. Any other file joins it as a tab. */
export async function openFiles(chosen: File[]): Promise<void> {
  const read = await Promise.all(chosen.map(readFile));
  const saved = read.find(({ name }) => isScenarioFile(name));
  if (saved) {
    const content = parseLessonOrScenario(saved.text, saved.name);
    return content.kind === "lesson" ? openLesson({ lesson: content }) : open({ scenario: content });
  }

  const { scenario } = useSession.getState();
  const main = read.find(isMainProgram);
  const current = scenario.kind === "program" ? configurationOf(scenario, editedSide() ?? "after") : undefined;
  // An example is complete, so whatever is dropped on one is meant to replace it.
  const kept = main || !current || exampleIn(scenario) ? [] : current.files;
  const { files } = scenarioOf({
    files: [...new Map([...kept, ...(main ? [main] : []), ...read].map((file) => [file.name, file])).values()],
  }).shared;
  if (kept.length === 0 && editedSide()) {
    // The other side stays, and the old program's overrides would not fit the new one.
    open({ scenario });
    showFile(files[0].name);
    change({ defines: [], layouts: [], grid: null, candidate: null });
  } else if (kept.length === 0) {
    showFile(files[0].name);
    const { machine, parameters, network, placement } = scenario.shared;
    open({ scenario: scenarioOf({ files, machine, parameters, network, placement }) });
  } else if (read.some(({ name }) => kept.some((file) => file.name === name))) {
    // The text that is about to be replaced stays behind in a draft of its own.
    open({ scenario });
  }
  write({ files });
}

/** Files may be dropped anywhere on the page. */
export function acceptDrops(): void {
  const intercept = (type: "dragover" | "drop", handle?: (files: File[]) => void): void =>
    addEventListener(
      type,
      (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        handle?.([...event.dataTransfer.files]);
      },
      { capture: true },
    );
  intercept("dragover");
  intercept("drop", (files) => void openFiles(files).catch(notifyUnopened));
}
