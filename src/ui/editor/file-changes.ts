import type { SourceFile } from "../../ir/diagnostic.ts";
import { EXAMPLES } from "../../scenario/examples.ts";
import { refuse } from "../../scenario/failure.ts";
import type { Configuration } from "../../scenario/program-scenario.ts";
import { useRuns } from "../program/program-runs.ts";
import { definesAfterEdit } from "../program/sizes.ts";
import { editedSide, open, useSession, write } from "../session/session-store.ts";
import { showFile } from "./tab-store.ts";

/** With no extension, the language is told from the text. */
export const UNNAMED = "program";

function unusedName(files: readonly SourceFile[], wanted: string): string {
  let name = wanted;
  for (let number = 2; files.some((file) => file.name === name); number++) name = `${wanted}${number}`;
  return name;
}

/** `whole` says that nothing of the old text is left. */
export function editFile({ files, defines }: Configuration, old: SourceFile, text: string, whole: boolean): void {
  // What is pasted over an example may be in another language.
  const replaced = whole && EXAMPLES.some(({ scenario }) => scenario.shared.files[0].name === old.name);
  const name = replaced ? unusedName(files, UNNAMED) : old.name;
  write({
    files: files.map((file) => (file.name === old.name ? { name, text } : file)),
    defines: definesAfterEdit(defines, useRuns.getState()[editedSide() ?? "after"].sizes ?? [], old, text),
  });
  showFile(name);
}

export function addFile(files: readonly SourceFile[], wanted = "untitled"): void {
  const name = unusedName(files, wanted);
  write({ files: [...files, { name, text: "" }] });
  showFile(name);
}

export function renameFile(files: readonly SourceFile[], old: string, typed: string): void {
  const name = typed.trim();
  if (name === old) return;
  if (!/^[^/\\]+$/.test(name)) refuse("option", "Give a name without folders");
  if (files.some((file) => file.name === name)) refuse("option", `There is a ${name} already`);
  write({ files: files.map((file) => (file.name === old ? { ...file, name } : file)) });
  showFile(name);
}

export function closeFile(files: readonly SourceFile[], closed: SourceFile): void {
  // Its text stays behind in a draft of its own.
  if (closed.text.trim()) open({ scenario: useSession.getState().scenario });
  write({ files: files.filter((file) => file !== closed) });
}
