import { useEffect, useEffectEvent, useLayoutEffect, useMemo, useRef, type ReactNode } from "react";
import type { Diagnostic, SourceFile } from "../../ir/diagnostic.ts";
import { SIDES } from "../../scenario/sides.ts";
import { useFocus } from "../program/focus.ts";
import { useRuns } from "../program/program-runs.ts";
import type { Tints } from "../program/references.ts";
import { toggleSelection, useSelection } from "../program/selection-store.ts";
import { useTheme } from "../theme/theme-store.ts";
import { createEditor, type SourceEditor } from "./create-editor.ts";
import { ActivityMarks, useDependenceMarks } from "./explanations.ts";
import { applyTheme, monaco, rangeOf } from "./monaco.ts";
import { showFile, useTabs } from "./tab-store.ts";

interface Props {
  readonly files: readonly SourceFile[];
  readonly shown: SourceFile;
  readonly problems: readonly Diagnostic[];
  readonly tints: Tints;
  readonly onEdit: (text: string, whole: boolean) => void;
}

function markersIn(name: string, diagnostics: readonly Diagnostic[]): monaco.editor.IMarkerData[] {
  const { Error, Info } = monaco.MarkerSeverity;
  return diagnostics.flatMap(({ span, severity, code, message }) =>
    span?.file === name
      ? { ...rangeOf(span).toJSON(), severity: severity === "error" ? Error : Info, code, message }
      : [],
  );
}

export function Editor({ files, shown, problems, tints, onEdit }: Props): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const margin = useRef<HTMLDivElement>(null);
  const parts = useRef<SourceEditor>(null);
  const { theme, palette } = useTheme();
  const before = useRuns((runs) => runs.before.shown);
  const after = useRuns((runs) => runs.after.shown);
  const spans = useSelection((selection) => selection.spans);
  const target = useTabs((tabs) => tabs.target);
  const edit = useEffectEvent(onEdit);

  useLayoutEffect(() => applyTheme(theme === "dark", palette), [theme, palette]);

  useLayoutEffect(() => {
    const { editor, documents } = (parts.current = createEditor(host.current!, margin.current!, (...change) =>
      edit(...change),
    ));
    return () => {
      editor.dispose();
      documents.dispose();
    };
  }, []);

  useLayoutEffect(() => parts.current!.documents.show(files, shown.name), [files, shown]);

  useEffect(() => {
    const notes = after?.configuration.files === files ? after.result.notes : [];
    for (const { name } of files) {
      const model = parts.current!.documents.modelOf(name);
      if (model) monaco.editor.setModelMarkers(model, "haloscope", markersIn(name, [...problems, ...notes]));
    }
  }, [files, problems, after]);

  const runs = useMemo(
    () =>
      SIDES.flatMap((side) => {
        const run = { before, after }[side];
        const current = run?.configuration.files.some(({ name, text }) => name === shown.name && text === shown.text);
        return run && current ? [[side, run.result] as const] : [];
      }),
    [shown, before, after],
  );
  useEffect(() => {
    // Places from a run of older text would be wrong here. The marks that are up have moved with the edits.
    if (runs.length > 0) parts.current!.annotations.show(shown, tints, runs, toggleSelection);
  }, [shown, tints, runs]);

  useDependenceMarks(parts, shown.name, runs.at(-1)?.[1].remarks);

  // The other side may have a program of its own, whose places mean nothing in this text.
  const focused = useFocus();
  const isForeign = focused !== undefined && runs.every(([, run]) => run !== focused.run);

  useEffect(() => {
    if (spans.length > 0) showFile(spans[0].file);
  }, [spans]);

  useEffect(() => {
    const { editor, selection } = parts.current!;
    const ranges = spans.filter(({ file }) => file === shown.name && !isForeign).map(rangeOf);
    selection.set(ranges.map((range) => ({ range, options: { inlineClassName: "chosen" } })));
    if (ranges.length > 0) editor.revealRangeInCenterIfOutsideViewport(ranges[0]);
  }, [spans, shown.name, isForeign]);

  useEffect(() => {
    if (!target) return;
    const { editor } = parts.current!;
    editor.setPosition(rangeOf(target).getStartPosition());
    editor.revealRangeInCenterIfOutsideViewport(rangeOf(target));
    editor.focus();
    useTabs.setState({ target: undefined });
  }, [target]);

  return (
    <>
      <div ref={host} className="editor" />
      {!isForeign && <ActivityMarks parts={parts} file={shown.name} />}
      <div ref={margin} className="counts" role="group" aria-label="Messages by line, before and after" />
    </>
  );
}
