// The tree view. Only the rows in sight are in the DOM, so a page of any size scrolls smoothly.
//
// https://www.w3.org/WAI/ARIA/apg/patterns/treeview/

import type { Node } from "tureen/manual";
import { element, shortened } from "./dom.js";
import type { Row } from "./outline.js";

const ROW_HEIGHT = 22;
const SPARE_ROWS = 10;
const MOST_ATTRIBUTES = 12;

export class TreeView {
  readonly #box: HTMLElement;
  readonly #content = element("div", "");
  readonly #onChoose: (row: Row) => void;
  readonly #onEnter: () => void;
  #rows: Row[] = [];
  /** The rows that are not inside a folded one. */
  #shown: Row[] = [];
  #folded = new Set<Row>();
  #matches = new Set<Row | undefined>();
  #chosen: Row | undefined;

  constructor(box: HTMLElement, onChoose: (row: Row) => void, onEnter: () => void) {
    this.#box = box;
    this.#onChoose = onChoose;
    this.#onEnter = onEnter;
    this.#content.role = "none";
    box.append(this.#content);
    box.addEventListener("scroll", () => this.#draw());
    box.addEventListener("keydown", (event) => this.#press(event));
    new ResizeObserver(() => this.#draw()).observe(box);
  }

  show(rows: Row[]): void {
    this.#rows = rows;
    this.#folded.clear();
    this.#chosen = undefined;
    this.#layOut();
  }

  showMatches(rows: (Row | undefined)[]): void {
    this.#matches = new Set(rows);
    this.#draw();
  }

  /** Selects a row, and unfolds and scrolls as far as it takes to see it. */
  choose(row: Row | undefined): void {
    this.#chosen = row;
    if (row) this.scrollTo(row);
    this.#draw();
  }

  scrollTo(row: Row): void {
    const foldedCount = this.#folded.size;
    for (let above = row.parent; above; above = above.parent) this.#folded.delete(above);
    if (this.#folded.size !== foldedCount) this.#layOut();
    const top = this.#shown.indexOf(row) * ROW_HEIGHT;
    const highest = top + ROW_HEIGHT - this.#box.clientHeight;
    this.#box.scrollTop = Math.min(top, Math.max(this.#box.scrollTop, highest));
  }

  #layOut(): void {
    this.#shown = [];
    for (
      let row = this.#rows[0];
      row;
      row = this.#rows[this.#folded.has(row) ? row.end : row.index + 1]
    ) {
      this.#shown.push(row);
    }
    this.#content.style.height = `${this.#shown.length * ROW_HEIGHT}px`;
    this.#draw();
  }

  #draw(): void {
    const { scrollTop, clientHeight } = this.#box;
    const first = Math.max(Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS, 0);
    const rows = this.#shown.slice(first, (scrollTop + clientHeight) / ROW_HEIGHT + SPARE_ROWS);
    this.#content.replaceChildren(...rows.map((row, at) => this.#drawRow(row, first + at)));
    if (this.#chosen && rows.includes(this.#chosen)) {
      this.#box.setAttribute("aria-activedescendant", idOf(this.#chosen));
    } else {
      this.#box.removeAttribute("aria-activedescendant");
    }
  }

  #drawRow(row: Row, position: number): HTMLElement {
    const kinds = row.repairs.map(({ kind }) => kind).filter((kind) => kind !== "closed");
    const [indent, twisty] = [element("span", "indent"), element("span", "twisty")];
    indent.style.setProperty("--depth", String(row.depth));
    const label = element(
      "span",
      "label",
      ...describe(row.node),
      row.text ? ` ${shortened(row.text.data ?? "")}` : "",
    );
    const badges = kinds.map((kind) => element("span", `badge ${kind}`, kind));
    const item = element("div", ["row", ...kinds].join(" "), indent, twisty, label, ...badges);
    item.classList.toggle("match", this.#matches.has(row));
    item.style.top = `${position * ROW_HEIGHT}px`;
    item.id = idOf(row);
    item.role = "treeitem";
    item.ariaLevel = String(row.depth + 1);
    item.ariaPosInSet = String(row.rank);
    item.ariaSetSize = String(row.parent?.childCount ?? -1);
    item.ariaSelected = String(row === this.#chosen);
    if (row.childCount > 0) item.ariaExpanded = String(!this.#folded.has(row));
    item.addEventListener("click", ({ target }) => {
      if (target === twisty && row.childCount > 0) this.#toggle(row);
      this.#pick(row);
    });
    return item;
  }

  #toggle(row: Row): void {
    if (!this.#folded.delete(row)) this.#folded.add(row);
    this.#layOut();
  }

  #pick(row: Row | undefined): void {
    if (!row) return;
    this.choose(row);
    this.#onChoose(row);
  }

  #press(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const row = this.#chosen;
    const at = row ? this.#shown.indexOf(row) : -1;
    const go = (to: number) =>
      this.#pick(this.#shown[Math.min(Math.max(to, 0), this.#shown.length - 1)]);
    const page = Math.floor(this.#box.clientHeight / ROW_HEIGHT) - 1;
    const isOpen = row && row.childCount > 0 && !this.#folded.has(row);
    const actions: Partial<Record<string, () => void>> = {
      ArrowDown: () => go(at + 1),
      ArrowUp: () => go(at - 1),
      PageDown: () => go(at + page),
      PageUp: () => go(at - page),
      Home: () => go(0),
      End: () => go(Infinity),
      ArrowLeft: () => (isOpen ? this.#toggle(row) : this.#pick(row?.parent)),
      ArrowRight: () =>
        row && this.#folded.has(row) ? this.#toggle(row) : go(isOpen ? at + 1 : at),
      Enter: this.#onEnter,
    };
    const action = actions[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}

function idOf(row: Row): string {
  return `row-${row.index}`;
}

function describe(node: Node): (HTMLElement | string)[] {
  const data = shortened(node.data ?? "");
  switch (node.kind) {
    case "element":
      return describeElement(node);
    case "text":
      return [`"${data}"`];
    case "comment":
      return [element("span", "syntax-quiet", `<!-- ${data} -->`)];
    case "doctype":
      return [element("span", "syntax-quiet", `<!doctype ${data}>`)];
    default:
      return [element("span", "syntax-quiet", `${node.name} ${data}`)];
  }
}

function describeElement(node: Node): (HTMLElement | string)[] {
  const attributes = Object.entries(node.attributes);
  const shown = attributes
    .slice(0, MOST_ATTRIBUTES)
    .flatMap(([name, value]) => [
      element("span", "syntax-name", ` ${name}`),
      value && element("span", "syntax-value", `="${shortened(value, 40)}"`),
    ]);
  const rest = attributes.length > MOST_ATTRIBUTES ? " …" : "";
  return [
    element("span", "syntax-tag", `<${node.name}`),
    ...shown,
    rest,
    element("span", "syntax-tag", ">"),
  ];
}
