// CodeMirror: the source with what the browser changed drawn in, and the read-only results.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { htmlLanguage } from "@codemirror/lang-html";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import {
  EditorState,
  type Extension,
  type Range,
  StateEffect,
  StateField,
} from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  keymap,
  lineNumbers,
  WidgetType,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Diagnostic, Span } from "tureen/manual";
import { element } from "./dom.js";
import type { Repair } from "./outline.js";

const colours = HighlightStyle.define([
  { tag: [tags.tagName, tags.angleBracket], class: "syntax-tag" },
  { tag: [tags.attributeName, tags.character], class: "syntax-name" },
  { tag: tags.attributeValue, class: "syntax-value" },
  { tag: [tags.comment, tags.documentMeta, tags.processingInstruction], class: "syntax-quiet" },
]);

/** Tab is left alone, so that it leads out of the editor. */
function basics(label: string, isHtml: boolean): Extension {
  return [
    lineNumbers(),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": label }),
    keymap.of([...defaultKeymap, ...searchKeymap]),
    isHtml ? [htmlLanguage, syntaxHighlighting(colours)] : [],
  ];
}

function setText(view: EditorView, insert: string): void {
  view.dispatch({
    changes: { from: 0, to: view.state.doc.length, insert },
    selection: { anchor: 0 },
  });
}

/** A tag that is not in the source. */
class Ghost extends WidgetType {
  readonly repair: Repair;

  constructor(repair: Repair) {
    super();
    this.repair = repair;
  }

  override eq({ repair }: Ghost): boolean {
    return repair.explanation === this.repair.explanation;
  }

  toDOM(): HTMLElement {
    const ghost = element("span", `ghost ${this.repair.kind}`, this.repair.ghost ?? "");
    ghost.title = this.repair.explanation;
    // A screen reader should read the source as it is. The tree tells the rest.
    ghost.ariaHidden = "true";
    return ghost;
  }

  override ignoreEvent(): boolean {
    return false;
  }
}

/** A set of decorations that follows the text as it is edited, until it is replaced. */
class Layer {
  readonly #replace = StateEffect.define<DecorationSet>();
  readonly field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (shown, { effects, changes }) =>
      effects.find((it) => it.is(this.#replace))?.value ?? shown.map(changes),
    provide: (field) => EditorView.decorations.from(field),
  });

  show(view: EditorView, ranges: Range<Decoration>[]): void {
    view.dispatch({ effects: this.#replace.of(Decoration.set(ranges, true)) });
  }
}

function marks(kind: string, spans: Span[], title?: string): Range<Decoration>[] {
  const mark = Decoration.mark({
    class: `mark ${kind}`,
    attributes: title ? { title } : undefined,
  });
  return spans.filter(([start, end]) => start < end).map((span) => mark.range(...span));
}

export class SourceEditor {
  readonly #view: EditorView;
  readonly #repairs = new Layer();
  readonly #matches = new Layer();
  readonly #chosen = new Layer();

  constructor(parent: HTMLElement, onChange: () => void, onCursor: (offset: number) => void) {
    const listener = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (docChanged) onChange();
      else if (transactions.some((it) => it.isUserEvent("select"))) {
        // The editor cannot be updated from within an update.
        queueMicrotask(() => onCursor(state.selection.main.head));
      }
    });
    const layers = [this.#repairs, this.#matches, this.#chosen].map((layer) => layer.field);
    // A file that is dropped replaces the page, and is not inserted into it.
    const drop = EditorView.domEventHandlers({
      drop: (event) => Boolean(event.dataTransfer?.files.length),
    });
    const keys = keymap.of([...historyKeymap, ...lintKeymap]);
    const extensions = [basics("HTML source", true), history(), keys, layers, drop, listener];
    this.#view = new EditorView({ parent, extensions });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** This can be undone, like typing. */
  set text(text: string) {
    setText(this.#view, text);
    this.#view.dispatch({ effects: EditorView.scrollIntoView(0) });
  }

  /** Where the user is, if that is in the editor. */
  get cursor(): number | undefined {
    return this.#view.hasFocus ? this.#view.state.selection.main.head : undefined;
  }

  replace([from, to]: Span, insert: string): void {
    this.#view.dispatch({ changes: { from, to, insert }, selection: { anchor: from } });
  }

  focus(): void {
    this.#view.focus();
  }

  /** Marks a part of the source, and leaves the cursor where it is. */
  mark(span: Span | undefined): void {
    this.#chosen.show(this.#view, marks("chosen", span ? [span] : []));
  }

  /** Marks a part of the source and brings it into sight, with the cursor at its start. */
  reveal(span: Span): void {
    this.mark(span);
    this.#view.dispatch({ selection: { anchor: span[0] } });
    // Only the editor scrolls: on a narrow screen the page must stay at the results.
    const { top, bottom } = this.#view.lineBlockAt(span[0]);
    const { scrollTop, clientHeight } = this.#view.scrollDOM;
    if (top >= scrollTop && bottom <= scrollTop + clientHeight) return;
    const [left, above] = [scrollX, scrollY];
    this.#view.dispatch({ effects: EditorView.scrollIntoView(span[0], { y: "center" }) });
    requestAnimationFrame(() => scrollTo(left, above));
  }

  showRepairs(repairs: Repair[]): void {
    let side = 0;
    const ranges = repairs.flatMap((repair, index) => {
      if (!repair.ghost) return marks(repair.kind, [repair.span], repair.explanation);
      // The side keeps the ghosts of one offset in order, and after the cursor.
      side = repairs[index - 1]?.span[0] === repair.span[0] ? side + 1 : 1;
      return Decoration.widget({ widget: new Ghost(repair), side }).range(repair.span[0]);
    });
    this.#repairs.show(this.#view, ranges);
  }

  showMatches(spans: Span[]): void {
    this.#matches.show(this.#view, marks("match", spans));
  }

  showProblems(problems: Diagnostic[]): void {
    const diagnostics = problems.map(({ start, end, severity, message, code }) => {
      return { from: start, to: end, severity, message, source: code };
    });
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
  }
}

export class ResultEditor {
  readonly #view: EditorView;

  constructor(parent: HTMLElement, label: string, isHtml: boolean) {
    const extensions = [
      basics(label, isHtml),
      EditorState.readOnly.of(true),
      EditorView.editable.of(false),
      EditorView.contentAttributes.of({ tabindex: "0" }),
    ];
    this.#view = new EditorView({ parent, extensions });
  }

  set text(text: string) {
    setText(this.#view, text);
  }
}
