import { select, toggleSelection } from "../program/selection-store.ts";
import { Annotations } from "./annotations.ts";
import { Documents } from "./documents.ts";
import { monaco } from "./monaco.ts";

export interface SourceEditor {
  readonly editor: monaco.editor.IStandaloneCodeEditor;
  readonly documents: Documents;
  readonly annotations: Annotations;
  readonly selection: monaco.editor.IEditorDecorationsCollection;
}

export function createEditor(
  host: HTMLElement,
  margin: HTMLElement,
  onEdit: (text: string, whole: boolean) => void,
): SourceEditor {
  // The plain text that stands in while Monaco loads has the same style, so nothing moves when it arrives.
  const { fontFamily, fontSize, lineHeight } = getComputedStyle(host);
  const editor = monaco.editor.create(host, {
    model: null,
    ariaLabel: "Program source",
    placeholder: "Type or paste Fortran or C, or drop files.",
    automaticLayout: true,
    fontFamily,
    fontSize: parseFloat(fontSize),
    lineHeight: parseFloat(lineHeight),
    lineNumbersMinChars: 4,
    lineDecorationsWidth: 70,
    padding: { top: 8, bottom: 8 },
    wordWrap: "on",
    wordWrapBreakBeforeCharacters: "",
    wrappingIndent: "indent",
    minimap: { enabled: false },
    guides: { indentation: false },
    folding: false,
    overviewRulerBorder: false,
    hideCursorInOverviewRuler: true,
    renderLineHighlightOnlyWhenFocus: true,
    scrollBeyondLastLine: false,
    scrollbar: { verticalScrollbarSize: 10 },
    fixedOverflowWidgets: true,
    // Only directives are completed. In a comment Monaco would otherwise wait to be asked.
    wordBasedSuggestions: "off",
    quickSuggestions: { other: true, comments: true },
    // Columns have a meaning in fixed form, so the editor moves no text by itself.
    autoIndent: "keep",
    autoClosingBrackets: "never",
    autoClosingQuotes: "never",
  });
  const documents = new Documents(editor);
  const annotations = new Annotations(editor, margin);
  editor.onDidChangeModelContent((event) => {
    const { text, whole } = documents.edited(event);
    onEdit(text, whole);
  });
  // The panes below grow and shrink, and what was in the middle should stay in sight.
  let { height } = editor.getLayoutInfo();
  editor.onDidLayoutChange((layout) => {
    if (!editor.hasTextFocus() && editor.getScrollTop() > 0)
      editor.setScrollTop(editor.getScrollTop() + (height - layout.height) / 2);
    ({ height } = layout);
  });
  editor.onMouseUp(({ target: { type, position } }) => {
    const onText = type === monaco.editor.MouseTargetType.CONTENT_TEXT && editor.getSelection()?.isEmpty();
    const span = onText ? annotations.referenceAt(position!) : undefined;
    if (span) toggleSelection([span]);
    else select([]);
  });
  return { editor, documents, annotations, selection: editor.createDecorationsCollection() };
}
