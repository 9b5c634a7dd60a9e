import type { SourceFile } from "../../ir/diagnostic.ts";
import { dialectOf } from "../../scenario/dialect.ts";
import { monaco } from "./monaco.ts";

interface Document {
  readonly model: monaco.editor.ITextModel;
  /** The scenario's text that the model stands for. The two may differ in their line ends. */
  text: string;
  view?: monaco.editor.ICodeEditorViewState | null;
}

function createModel(text: string): monaco.editor.ITextModel {
  const model = monaco.editor.createModel(text);
  model.updateOptions({ bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false } });
  return model;
}

/** One Monaco model for each file, so that each tab keeps its own undo history and position. */
export class Documents {
  #byName = new Map<string, Document>();
  readonly #editor: monaco.editor.IStandaloneCodeEditor;

  constructor(editor: monaco.editor.IStandaloneCodeEditor) {
    this.#editor = editor;
  }

  modelOf(name: string): monaco.editor.ITextModel | undefined {
    return this.#byName.get(name)?.model;
  }

  /** Notes an edit made in the editor, and says whether it left nothing of the old text. */
  edited({ changes }: monaco.editor.IModelContentChangedEvent): { text: string; whole: boolean } {
    const document = this.#shown()!;
    const whole = changes[0].rangeLength >= document.text.trim().length;
    document.text = document.model.getValue();
    return { text: document.text, whole };
  }

  show(files: readonly SourceFile[], name: string): void {
    const old = this.#byName;
    const previous = this.#shown();
    if (previous) previous.view = this.#editor.saveViewState();
    this.#byName = new Map();
    for (const file of files) {
      // A file that was only renamed keeps its model.
      const candidates = [old.get(file.name), ...old.values()].filter((known) => known?.text === file.text);
      const taken = [...this.#byName.values()];
      const document = candidates.find((known) => !taken.includes(known!)) ?? {
        model: createModel(file.text),
        text: file.text,
      };
      monaco.editor.setModelLanguage(document.model, dialectOf(file));
      this.#byName.set(file.name, document);
    }
    const next = this.#byName.get(name)!;
    if (next !== previous) {
      this.#editor.setModel(next.model);
      this.#editor.restoreViewState(next.view ?? null);
    }
    const kept = new Set(this.#byName.values());
    for (const document of old.values()) if (!kept.has(document)) document.model.dispose();
  }

  dispose(): void {
    for (const { model } of this.#byName.values()) model.dispose();
  }

  #shown(): Document | undefined {
    return [...this.#byName.values()].find(({ model }) => model === this.#editor.getModel());
  }
}
