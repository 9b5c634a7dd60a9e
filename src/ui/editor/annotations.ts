import { format, groups } from "d3";
import type { SourceFile, Span } from "../../ir/diagnostic.ts";
import { formatBytes, formatCount } from "../../scenario/quantities.ts";
import type { Run } from "../../scenario/run-scenario.ts";
import type { SideName } from "../../scenario/sides.ts";
import { formatShape } from "../../scenario/typed-values.ts";
import { trafficOf, type Tints } from "../program/references.ts";
import { keyOf } from "../program/selection-store.ts";
import { inkOf } from "../theme/palette.ts";
import { monaco, rangeOf } from "./monaco.ts";

type Editor = monaco.editor.IStandaloneCodeEditor;

/** The runs of the text on the screen, before then after. */
export type Counted = readonly (readonly [SideName, Run])[];

const compact = (count: number): string => format(count < 10_000 ? "d" : ".2~s")(count);

function describeTraffic(runs: Counted, spans: readonly Span[]): string[] {
  return runs.map(([side, run]) => {
    const { messages, bytes } = trafficOf(run, spans);
    return `${side}: ${formatCount(messages)} messages, ${formatBytes(bytes)}`;
  });
}

/** How the array of a reference is laid out: once if the sides agree. */
function describeLayouts(runs: Counted, span: Span): string[] {
  const layouts = runs.flatMap(([side, { legend, arrays, grid }]) => {
    const name = legend.references.find((reference) => keyOf(reference.span) === keyOf(span))?.name;
    const array = arrays.find((each) => each.name === name);
    return array
      ? { side, text: `${name}: ${array.layout.text}, on a grid of ${formatShape(grid)} ranks`.replace(/\s+/g, " ") }
      : [];
  });
  if (layouts.every(({ text }) => text === layouts[0].text)) return layouts.slice(0, 1).map(({ text }) => text);
  return layouts.map(({ side, text }) => `${side}, ${text}`);
}

/** The tints of references and the message counts beside their lines. Both follow the text as it is edited. */
export class Annotations {
  readonly #editor: Editor;
  readonly #margin: HTMLElement;
  readonly #tints: monaco.editor.IEditorDecorationsCollection;
  readonly #introduced = new WeakSet<monaco.editor.ITextModel>();
  #spans: readonly Span[] = [];
  #counts: readonly { readonly node: HTMLElement; readonly decoration: number }[] = [];

  constructor(editor: Editor, margin: HTMLElement) {
    this.#editor = editor;
    this.#margin = margin;
    this.#tints = editor.createDecorationsCollection();
    const place = () => this.#place();
    editor.onDidScrollChange(place);
    editor.onDidLayoutChange(place);
    editor.onDidChangeModelContent(place);
    editor.onDidChangeModel(place);
  }

  show(file: SourceFile, tints: Tints, runs: Counted, onSelect: (spans: readonly Span[]) => void): void {
    const own = new Set(runs.flatMap(([, { legend }]) => legend.references.map(({ span }) => keyOf(span))));
    const shown = [...tints.values()].filter(
      // A tint may be for the other side, and that may have another text under this name.
      ({ span }) => span.file === file.name && own.has(keyOf(span)),
    );
    this.#spans = shown.map(({ span }) => span);
    this.#tints.set(
      shown.map(({ span, series }) => ({
        range: rangeOf(span),
        options: {
          inlineClassName: `reference ink-${inkOf(series)}`,
          stickiness: monaco.editor.TrackedRangeStickiness.NeverGrowsWhenTypingAtEdges,
          hoverMessage: [
            // A code block keeps the names and the stars from being read as Markdown.
            {
              value: describeLayouts(runs, span)
                .map((line) => `    ${line}`)
                .join("\n"),
            },
            { value: describeTraffic(runs, [span]).join("  \n") },
          ],
        },
      })),
    );
    this.#counts = groups(this.#spans, ({ line }) => line).map(([line, spans]) => {
      const node = Object.assign(document.createElement("button"), {
        type: "button",
        textContent: runs.map(([, run]) => compact(trafficOf(run, spans).messages)).join("→"),
        title: [`Line ${line}`, ...describeTraffic(runs, spans)].join("\n"),
        onclick: () => onSelect(spans),
      });
      return { node, decoration: this.#spans.indexOf(spans[0]) };
    });
    this.#margin.replaceChildren(...this.#counts.map(({ node }) => node));
    this.#place();
    this.#introduce();
  }

  /** A program that has just been opened shows its first communication, unless the user is already at work in it. */
  #introduce(): void {
    const model = this.#editor.getModel()!;
    if (this.#introduced.has(model) || this.#spans.length === 0) return;
    this.#introduced.add(model);
    if (this.#editor.hasTextFocus() || this.#editor.getScrollTop() > 0) return;
    const { line } = this.#spans[0];
    this.#editor.revealLinesInCenterIfOutsideViewport(line, line + 2, monaco.editor.ScrollType.Immediate);
  }

  /** The innermost reference there. */
  referenceAt(position: monaco.Position): Span | undefined {
    return this.#spans.findLast((_, index) => this.#tints.getRange(index)?.containsPosition(position));
  }

  #place(): void {
    const { decorationsLeft, decorationsWidth } = this.#editor.getLayoutInfo();
    Object.assign(this.#margin.style, { left: `${decorationsLeft}px`, width: `${decorationsWidth}px` });
    for (const { node, decoration } of this.#counts) {
      const range = this.#tints.getRange(decoration);
      node.hidden = !range || range.isEmpty();
      if (range)
        node.style.top = `${this.#editor.getTopForLineNumber(range.startLineNumber) - this.#editor.getScrollTop()}px`;
    }
  }
}
