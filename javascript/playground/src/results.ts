// The formatted, Markdown and sanitized forms of the page.

import { type Document, type Place, type Preset, sanitizeWithReport } from "tureen/manual";
import { byId, element, entry, fillList, messageOf, remark, type Reveal } from "./dom.js";
import { ResultEditor } from "./editor.js";

interface Note {
  message: string;
  /** In the source. */
  place?: Place;
}

interface Converted {
  text: string;
  notes: Note[];
}

interface Form {
  label: string;
  isHtml: boolean;
  /** The control whose value `convert` reads. */
  option: HTMLElement;
  convert: (page: Document) => Converted;
}

const COPIED_MILLISECONDS = 1500;

const width = byId("width", HTMLInputElement);
const mainOnly = byId("main-only", HTMLInputElement);
const preset = byId("preset", HTMLSelectElement);

function format(page: Document): Converted {
  const notes: Note[] = [];
  const onLeftAlone = ({ line, message }: Place & Note) =>
    notes.push({ message: `Line ${line}: ${message}` });
  const text = page.format({ width: width.valueAsNumber || undefined, onLeftAlone }).toString();
  return { text, notes };
}

function markdown(page: Document): Converted {
  return { text: (mainOnly.checked ? page.main() : page).markdown(), notes: [] };
}

function sanitize(page: Document): Converted {
  const { html, removals } = sanitizeWithReport(page.toString(), preset.value as Preset);
  const notes = removals.map((removal) => ({
    message: `Removed ${removal.message}`,
    place: removal.start === null ? undefined : (removal as Place),
  }));
  return { text: html, notes };
}

/** By the name of their tabs. */
export const FORMS: Record<string, Form> = {
  formatted: { label: "Formatted HTML", isHtml: true, option: width, convert: format },
  markdown: { label: "Markdown", isHtml: false, option: mainOnly, convert: markdown },
  sanitized: { label: "Sanitized HTML", isHtml: true, option: preset, convert: sanitize },
};

export class Result {
  readonly #form: Form;
  readonly #editor: ResultEditor;
  readonly #notes: HTMLElement;
  readonly #reveal: Reveal;
  #page: Document | undefined;
  /** There is none if the page cannot be converted. */
  text: string | undefined;

  constructor(name: string, form: Form, reveal: Reveal) {
    this.#form = form;
    this.#editor = new ResultEditor(byId(name, HTMLElement), form.label, form.isHtml);
    this.#notes = byId(`${name}-notes`, HTMLElement);
    this.#reveal = reveal;
    form.option.addEventListener("input", () => this.show(this.#page));
    const copy = byId(`${name}-copy`, HTMLButtonElement);
    copy.addEventListener("click", () => void this.#copy(copy));
  }

  show(page: Document | undefined): void {
    this.#page = page;
    this.text = undefined;
    try {
      const converted = page && this.#form.convert(page);
      this.text = converted?.text;
      fillList(this.#notes, converted?.notes ?? [], ({ message, place }) =>
        entry(place ?? null, this.#reveal, element("span", "", message)),
      );
    } catch (error) {
      this.#notes.replaceChildren(remark(messageOf(error)));
    }
    this.#editor.text = this.text ?? "";
  }

  async #copy(button: HTMLButtonElement): Promise<void> {
    try {
      await navigator.clipboard.writeText(this.text ?? "");
      button.textContent = "Copied";
    } catch {
      button.textContent = "Not allowed";
    }
    setTimeout(() => (button.textContent = "Copy"), COPIED_MILLISECONDS);
  }
}
