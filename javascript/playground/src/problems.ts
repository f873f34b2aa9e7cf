// The list of diagnostics, and their fixes.

import type { CheckOptions, Diagnostic, Document } from "tureen/manual";
import { button, byId, element, entry, fillList, messageOf, remark, type Reveal } from "./dom.js";
import type { SourceEditor } from "./editor.js";

export class Problems {
  readonly #list = byId("problems", HTMLElement);
  readonly #count = byId("problems-count", HTMLElement);
  readonly #allRules = byId("all-rules", HTMLInputElement);
  readonly #fixAll = byId("fix-all", HTMLButtonElement);
  readonly #editor: SourceEditor;
  readonly #reveal: Reveal;
  #page: Document | undefined;

  constructor(editor: SourceEditor, reveal: Reveal) {
    this.#editor = editor;
    this.#reveal = reveal;
    this.#allRules.addEventListener("change", () => this.show(this.#page));
    this.#fixAll.addEventListener("click", () => this.#applySureFixes());
  }

  get #options(): CheckOptions {
    return { enable: this.#allRules.checked ? ["all"] : [] };
  }

  show(page: Document | undefined): void {
    this.#page = page;
    let found: Diagnostic[] = [];
    let ifEmpty = page && "No problems found.";
    try {
      found = page?.check(this.#options) ?? [];
    } catch (error) {
      ifEmpty = `It cannot be checked: ${messageOf(error)}`;
    }
    this.#editor.showProblems(found);
    this.#count.textContent = found.length > 0 ? String(found.length) : "";
    this.#fixAll.disabled = !found.some(({ fix }) => fix?.sure);
    fillList(this.#list, found, (problem) => this.#describe(problem), ifEmpty);
  }

  #describe(problem: Diagnostic): HTMLElement {
    const { severity, code, message, related, help, fix } = problem;
    const title = element(
      "span",
      "",
      message,
      element("span", `badge ${severity}`, `${severity}: ${code}`),
    );
    const details = [
      ...related.map((it) => `Line ${it.line}: ${it.message}`),
      ...(help ? [help] : []),
    ];
    const item = entry(
      problem,
      this.#reveal,
      title,
      ...details.map((it) => element("span", "help", it)),
    );
    if (fix) {
      const apply = () =>
        this.#change(() => this.#editor.replace([fix.start, fix.end], fix.replacement));
      item.append(button("fix", apply, fix.sure ? "Fix" : "Try a fix"));
    }
    return item;
  }

  #applySureFixes(): void {
    this.#change((page) => {
      try {
        this.#editor.text = page.fix(this.#options).toString();
      } catch (error) {
        this.#list.prepend(remark(`The fixes cannot be applied: ${messageOf(error)}`));
      }
    });
  }

  #change(change: (page: Document) => void): void {
    // The list may be a keystroke behind, and its offsets with it.
    if (this.#page?.toString() !== this.#editor.text) return;
    change(this.#page);
    // The button is about to go, and the focus must not go with it.
    byId("problems-tab", HTMLElement).focus({ preventScroll: true });
  }
}
