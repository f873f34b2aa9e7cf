import type { Changed, Page } from "../wasm/tureen.js";
import type { Document } from "./document.js";
import { type EditError, type Failure, toError } from "./errors.js";
import { reportLeftAlone } from "./left-alone.js";
import type { Node } from "./node.js";
import type { Label } from "./records.js";
import { indexIn, PLACE, Scope } from "./scope.js";
import type { Source } from "./source.js";
import { expectOptions, expectString, kindOf, toJson } from "./text.js";

/** A CSS selector, a node of the document, or several. */
export type Target = string | Node | Iterable<Node>;

/** Text, which is escaped; markup; or nodes. A copy from another document is serialized. */
export type Content = { text: string } | { html: string } | { copy: Target } | { move: Target };

export interface ApplyOptions {
  /** Skip each edit that is refused, and call this with its error. */
  onError?: (error: EditError) => void;
  /** Gets each place of the input that a rename leaves alone, in place of `console.warn`. */
  onLeftAlone?: (place: Label) => void;
}

/** @internal */
type Change = (work: (page: Page) => Changed) => [changed: Document, notes: unknown];

/**
 * A batch of edits, from `Document.edit`. Nothing is checked or changed until `apply()`. Each
 * method returns the editor, so calls chain.
 */
export class Editor {
  readonly #source: Source;
  readonly #change: Change;
  readonly #edits: [nodes: number[], edit: unknown][] = [];

  /** @internal */
  constructor(source: Source, change: Change) {
    this.#source = source;
    this.#change = change;
  }

  #nodes(target: Target): Node[] {
    if (typeof target === "string") return this.#source.document.select(target);
    // A node can be iterated too, but is not meant as its children.
    if (target instanceof Scope) return [target];
    if (Symbol.iterator in Object(target)) return [...target];
    throw new TypeError(`expected a node or a selector, not ${kindOf(target)}`);
  }

  #indexes(target: Target): number[] {
    return this.#nodes(target).map((node) => indexIn(this.#source, node));
  }

  #record(target: Target, edit: unknown): this {
    this.#edits.push([this.#indexes(target), edit]);
    return this;
  }

  #insert(method: string, target: Target, content: Content): this {
    const [pieces, nodes] = [this.#pieces(content), this.#indexes(target)];
    for (const piece of pieces) this.#edits.push([nodes, { [method]: piece }]);
    return this;
  }

  #pieces(content: Content): object[] {
    if (kindOf(content) === "Object" && Object.keys(content).length === 1) {
      if ("text" in content) return [{ text: expectString(content.text, "text") }];
      if ("html" in content) return [{ html: expectString(content.html, "html") }];
      if ("move" in content) return this.#indexes(content.move).map((move) => ({ move }));
      if ("copy" in content) return this.#nodes(content.copy).map((node) => this.#copyOf(node));
    }
    throw new TypeError("give one of { text }, { html }, { copy } and { move }");
  }

  #copyOf(node: Node): object {
    const isForeign = node instanceof Scope && node[PLACE].source !== this.#source;
    return isForeign ? { html: node.outerHtml } : { copy: indexIn(this.#source, node) };
  }

  /** Sets an attribute, in its own quotes if they can hold the value. A new one comes last. */
  setAttribute(target: Target, name: string, value: string): this {
    return this.#record(target, { setAttribute: strings({ name, value }) });
  }

  /** Sets an attribute from the element: its `text`, a `slug` of that, or `@name` of an attribute. */
  setAttributeFrom(target: Target, name: string, source: "text" | "slug" | `@${string}`): this {
    return this.#record(target, { setAttributeFrom: strings({ name, source }) });
  }

  /** Renames an attribute in its place. A `*` in `from` is carried to `to`. */
  renameAttribute(target: Target, from: string, to: string): this {
    return this.#record(target, { renameAttribute: strings({ from, to }) });
  }

  /** Renames a class in its place. A `*` in `from` is carried to `to`. */
  renameClass(target: Target, from: string, to: string): this {
    return this.#record(target, { renameClass: strings({ from, to }) });
  }

  /** Removes an attribute, and any duplicates of it. */
  removeAttribute(target: Target, name: string): this {
    return this.#record(target, { removeAttribute: expectString(name, "a name") });
  }

  /** Adds a class, or several with spaces between them. */
  addClass(target: Target, name: string): this {
    return this.#record(target, { addClass: expectString(name, "a class") });
  }

  /** Removes a class, or several. The attribute goes with its last class. */
  removeClass(target: Target, name: string): this {
    return this.#record(target, { removeClass: expectString(name, "a class") });
  }

  /** Gives an element another name, and keeps its attributes and content. */
  rename(target: Target, name: string): this {
    return this.#record(target, { rename: expectString(name, "a name") });
  }

  /** Replaces the content of an element, a text or a comment with text. */
  setText(target: Target, text: string): this {
    return this.#record(target, { setText: expectString(text, "text") });
  }

  /** Replaces the content of an element with markup. */
  setInnerHtml(target: Target, html: string): this {
    return this.#record(target, { setInnerHtml: expectString(html, "html") });
  }

  /** Puts a node inside markup such as `<div class=a>`. */
  wrap(target: Target, html: string): this {
    return this.#record(target, { wrap: expectString(html, "html") });
  }

  /** Inserts before a node. Insertions at one place stand in the order of the calls. */
  insertBefore(target: Target, content: Content): this {
    return this.#insert("insertBefore", target, content);
  }

  insertAfter(target: Target, content: Content): this {
    return this.#insert("insertAfter", target, content);
  }

  /** Inserts before the first child. */
  prepend(target: Target, content: Content): this {
    return this.#insert("prepend", target, content);
  }

  /** Inserts after the last child. */
  append(target: Target, content: Content): this {
    return this.#insert("append", target, content);
  }

  /** Replaces a node, which covers any edits inside it. */
  replace(target: Target, content: Content): this {
    return this.#insert("replace", target, content);
  }

  /** Removes an element's tags and keeps its content. */
  unwrap(target: Target): this {
    return this.#record(target, "unwrap");
  }

  /** Removes a node, and its lines if it stands alone on them. */
  remove(target: Target): this {
    return this.#record(target, "remove");
  }

  /**
   * Makes the new document, in which the rest of the source is as it was. Each call parses the
   * result, so queue a loop's edits and apply them once.
   *
   * @throws {EditError} If any edit cannot be made as it was meant.
   */
  apply(options?: ApplyOptions): Document {
    const { onError, onLeftAlone } = expectOptions(options);
    const json = toJson(this.#edits);
    const [edited, notes] = this.#change((page) => page.edit(json, Boolean(onError)));
    for (const failure of (notes as { refused: Failure[] }).refused) {
      onError?.(toError(failure, this.#source.node) as EditError);
    }
    reportLeftAlone(notes, onLeftAlone);
    return edited;
  }
}

function strings(named: Record<string, string>): string[] {
  return Object.entries(named).map(([name, value]) => expectString(value, name));
}
