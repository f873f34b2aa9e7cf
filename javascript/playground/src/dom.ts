// Making elements. The page's text only ever goes into text nodes, so it is never run.

import type { Position, Span } from "tureen/manual";

/** A longer list is cut, and says so. */
const MOST_LISTED = 500;

export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`the page has no ${type.name} #${id}`);
}

export function element<K extends keyof HTMLElementTagNameMap>(
  name: K,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = document.createElement(name);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function button(className: string, onClick: () => void, ...children: (Node | string)[]) {
  const made = element("button", className, ...children);
  made.type = "button";
  made.addEventListener("click", onClick);
  return made;
}

export type Reveal = (span: Span) => void;

/** An item of a list. With a place, it starts with that and leads there. */
export function entry(
  place: (Position & { start: number; end: number }) | null,
  reveal: Reveal,
  ...content: HTMLElement[]
): HTMLLIElement {
  if (!place) return element("li", "", element("span", "entry", ...content));
  const at = element("span", "at", `${place.line}:${place.column}`);
  return element(
    "li",
    "",
    button("entry", () => reveal([place.start, place.end]), at, ...content),
  );
}

export function remark(text: string): HTMLLIElement {
  return element("li", "remark", text);
}

export function fillList<T>(
  list: HTMLElement,
  items: T[],
  render: (item: T) => HTMLElement,
  ifEmpty?: string,
) {
  list.replaceChildren(...items.slice(0, MOST_LISTED).map(render));
  if (items.length > MOST_LISTED) list.append(remark(`And ${items.length - MOST_LISTED} more.`));
  if (items.length === 0 && ifEmpty) list.append(remark(ifEmpty));
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** The start of a text, on one line. */
export function shortened(text: string, most = 200): string {
  const start = text.trim().slice(0, most).toWellFormed().replace(/\s+/g, " ");
  return text.trim().length > most ? `${start}…` : start;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
