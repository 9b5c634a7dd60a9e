import * as monaco from "monaco-editor/editor";
import EditorWorker from "monaco-editor/editor/editor.worker?worker";
// The feature named "suggest" registers inline completions alone, and not the list.
import "monaco-editor/editor/contrib/suggest/browser/suggestController";
import "monaco-editor/features/clipboard/register";
import "monaco-editor/features/codicon/register";
import "monaco-editor/features/comment/register";
import "monaco-editor/features/find/register";
import "monaco-editor/features/hover/register";
import "monaco-editor/features/linesOperations/register";
import "monaco-editor/features/multicursor/register";
import "monaco-editor/features/placeholderText/register";
import "monaco-editor/features/snippet/register";
import "monaco-editor/features/toggleTabFocusMode/register";
import "monaco-editor/features/wordOperations/register";
import "monaco-editor/languages/definitions/cpp/register";
import type { Span } from "../../ir/diagnostic.ts";
import type { Palette } from "../theme/palette.ts";
import { suggestionsAfter } from "./directives.ts";
import { FORTRAN_EDITING, fortranGrammar } from "./fortran-grammar.ts";

export { monaco };

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };

// The languages have the names of the dialects. Monaco brings "c".
for (const id of ["free", "fixed"] as const) {
  monaco.languages.register({ id });
  monaco.languages.setMonarchTokensProvider(id, fortranGrammar(id));
  monaco.languages.setLanguageConfiguration(id, FORTRAN_EDITING);
}

for (const id of ["free", "fixed", "c"] as const) {
  monaco.languages.registerCompletionItemProvider(id, {
    triggerCharacters: [" ", "(", ","],
    provideCompletionItems(model, position) {
      const { lineNumber, column } = position;
      const { startColumn } = model.getWordUntilPosition(position);
      const suggestions = suggestionsAfter(model.getLineContent(lineNumber).slice(0, startColumn - 1), id);
      return {
        suggestions: suggestions.map(({ label, meaning, snippet }, index) => ({
          label: { label, description: meaning },
          kind: monaco.languages.CompletionItemKind.Keyword,
          insertText: snippet,
          insertTextRules: monaco.languages.CompletionItemInsertTextRule.InsertAsSnippet,
          sortText: String(index),
          range: new monaco.Range(lineNumber, startColumn, lineNumber, column),
        })),
      };
    },
  });
}

// Monaco measures its font once, perhaps before it has arrived.
document.fonts.addEventListener("loadingdone", () => monaco.editor.remeasureFonts());

export function rangeOf({ line, column, endLine, endColumn }: Span): monaco.Range {
  return new monaco.Range(line, column, endLine, endColumn);
}

/** Syntax is set in weights and greys, which leaves colour to the references that cause messages. */
export function applyTheme(dark: boolean, { surface, sunken, border, link, text, textMuted }: Palette): void {
  monaco.editor.defineTheme("haloscope", {
    base: dark ? "vs-dark" : "vs",
    inherit: false,
    rules: [
      { token: "", foreground: text, background: surface },
      { token: "keyword", foreground: text, fontStyle: "bold" },
      { token: "keyword.directive", foreground: textMuted, fontStyle: "bold" },
      { token: "comment", foreground: textMuted, fontStyle: "italic" },
      { token: "string", foreground: textMuted },
      { token: "label", foreground: textMuted },
    ],
    colors: {
      "editor.background": surface,
      "editor.foreground": text,
      "editor.lineHighlightBackground": `${sunken}80`,
      "editorLineNumber.foreground": textMuted,
      "editorLineNumber.dimmedForeground": textMuted,
      "editorLineNumber.activeForeground": text,
      "editor.placeholder.foreground": textMuted,
      "editorHoverWidget.background": surface,
      "editorHoverWidget.border": border,
      "editorSuggestWidget.background": surface,
      "editorSuggestWidget.border": border,
      "scrollbarSlider.background": `${link}80`,
      "scrollbar.shadow": `${surface}00`,
    },
  });
  monaco.editor.setTheme("haloscope");
}
