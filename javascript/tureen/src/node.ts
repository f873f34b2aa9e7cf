import type { Page } from "../wasm/tureen.js";
import type { Document } from "./document.js";
import type { ValueOptions } from "./options.js";
import type { Attribute, Position, Span, Token } from "./records.js";
import { type Handle, PLACE, Scope } from "./scope.js";
import type { Source } from "./source.js";
import { expectString, optionsJson } from "./text.js";

export type NodeKind =
  | "element"
  | "text"
  | "comment"
  | "doctype"
  | "processing-instruction"
  | "stray-end-tag"
  | "document"
  | "fragment";

/** An element, a text, a comment or another node of a {@link Document}. */
export class Node extends Scope {
  readonly #source: Source;
  readonly #index: number;

  /** @internal */
  constructor(source: Source, index: number) {
    super();
    this.#source = source;
    this.#index = index;
  }

  /** @internal */
  get [PLACE](): Handle {
    return { source: this.#source, index: this.#index };
  }

  #ask<T>(question: (page: Page, index: number) => T): T {
    return this.#source.use((page) => question(page, this.#index));
  }

  #related(question: (page: Page, index: number) => number | undefined): Node | null {
    return this.#source.nodeOrNull(this.#ask(question));
  }

  get document(): Document {
    return this.#source.document;
  }

  get kind(): NodeKind {
    return this.#ask((page, index) => page.kind(index)) as NodeKind;
  }

  /** An element's name, such as `a`. That of any other node starts with `#`, such as `#text`. */
  get name(): string {
    return this.#ask((page, index) => page.name(index));
  }

  /** An element's name, and `null` for any other node. */
  get tag(): string | null {
    return this.kind === "element" ? this.name : null;
  }

  get namespace(): "html" | "svg" | "math" | null {
    return (this.#ask((page, index) => page.namespace(index)) ?? null) as Node["namespace"];
  }

  /** Whether the author wrote the node, or the parser made it. */
  get origin(): "written" | "implied" | "cloned" {
    return this.#ask((page, index) => page.origin(index)) as Node["origin"];
  }

  /** The decoded content of a text, a comment or a processing instruction, or a doctype's name. */
  get data(): string | null {
    return this.#ask((page, index) => page.data(index)) ?? null;
  }

  /** The decoded attributes. To change one, use `Document.edit`. */
  get attributes(): Readonly<Record<string, string>> {
    const json = this.#ask((page, index) => page.attributes(index));
    return Object.freeze(JSON.parse(json) as Record<string, string>);
  }

  /** The same as `attributes`. */
  get attrs(): Readonly<Record<string, string>> {
    return this.attributes;
  }

  /** The decoded value of an attribute. */
  get(name: string, options?: ValueOptions): string | null {
    expectString(name, "a name");
    if (options === undefined)
      return this.#ask((page, index) => page.attribute(index, name)) ?? null;
    const json = optionsJson(options);
    return this.#ask((page, index) => page.resolved(index, name, json)) ?? null;
  }

  hasAttr(name: string): boolean {
    return this.get(name) !== null;
  }

  /** An attribute with its place and the way it is written. */
  findAttribute(name: string): Attribute | null {
    expectString(name, "a name");
    return JSON.parse(
      this.#ask((page, index) => page.find_attribute(index, name)),
    ) as Attribute | null;
  }

  get classes(): string[] {
    return this.#ask((page, index) => page.classes(index));
  }

  /** A selector that matches just this element. */
  get cssPath(): string | null {
    return this.#ask((page, index) => page.css_path(index)) ?? null;
  }

  /** All text below the node as it stands, scripts included, as in the DOM. */
  get textContent(): string {
    return this.#ask((page, index) => page.text_content(index));
  }

  /** The text that is directly in the node, and not in a child element. */
  get ownText(): string {
    return this.#ask((page, index) => page.own_text(index));
  }

  /** The node as a browser serializes it. */
  get outerHtml(): string {
    return this.#ask((page, index) => page.outer_html(index));
  }

  /** The children as a browser serializes them. */
  get innerHtml(): string {
    return this.#ask((page, index) => page.inner_html(index));
  }

  /** The node as written. One that the parser implied or cloned has `null`. */
  get source(): string | null {
    return this.#excerpt(this.span, (page, index) => page.source(index));
  }

  /** What is written between an element's tags. */
  get innerSource(): string | null {
    return this.#excerpt(this.innerSpan, (page, index) => page.inner_source(index));
  }

  #excerpt(span: Span | null, decode: (page: Page, index: number) => string | undefined) {
    const { input } = this.#source;
    if (!span) return null;
    return typeof input === "string" ? input.slice(...span) : (this.#ask(decode) ?? null);
  }

  /** What slices the node out of the input. One that is not written has `null`. */
  get span(): Span | null {
    return toSpan(this.#ask((page, index) => page.span(index)));
  }

  /** The span of what lies between an element's tags. */
  get innerSpan(): Span | null {
    return toSpan(this.#ask((page, index) => page.inner_span(index)));
  }

  /** Like `span`, with one for each piece of a text that is put together from several. */
  get spans(): Span[] {
    return JSON.parse(this.#ask((page, index) => page.spans(index))) as Span[];
  }

  get start(): number | null {
    return this.span?.[0] ?? null;
  }

  get end(): number | null {
    return this.span?.[1] ?? null;
  }

  /** The line on which the node starts, from 1. */
  get line(): number | null {
    return this.#position()?.line ?? null;
  }

  /** The column at which the node starts, from 1, in characters. */
  get column(): number | null {
    return this.#position()?.column ?? null;
  }

  #position(): Position | null {
    const { start } = this;
    return start === null ? null : this.document.position(start);
  }

  /** An element's start tag, if the source has one. */
  get startTag(): Token | null {
    return JSON.parse(this.#ask((page, index) => page.start_tag(index))) as Token | null;
  }

  /** An element's end tag, if the source has one. */
  get endTag(): Token | null {
    return JSON.parse(this.#ask((page, index) => page.end_tag(index))) as Token | null;
  }

  /** Whether this node matches a CSS selector. */
  matches(selector: string): boolean {
    expectString(selector, "a selector");
    return this.#ask((page, index) => page.matches(index, selector));
  }

  /** This node or its nearest ancestor that matches a CSS selector. */
  closest(selector: string): Node | null {
    expectString(selector, "a selector");
    return this.#related((page, index) => page.closest(index, selector));
  }

  get parent(): Node | null {
    return this.#related((page, index) => page.parent(index));
  }

  get firstChild(): Node | null {
    return this.#related((page, index) => page.first_child(index));
  }

  get lastChild(): Node | null {
    return this.#related((page, index) => page.last_child(index));
  }

  get nextSibling(): Node | null {
    return this.#related((page, index) => page.next_sibling(index));
  }

  get previousSibling(): Node | null {
    return this.#related((page, index) => page.previous_sibling(index));
  }

  get nextElementSibling(): Node | null {
    return this.#related((page, index) => page.next_element_sibling(index));
  }

  get previousElementSibling(): Node | null {
    return this.#related((page, index) => page.previous_element_sibling(index));
  }

  /** The contents of a `template`, which walks and selectors do not enter. */
  get templateContents(): Node | null {
    return this.#related((page, index) => page.template_contents(index));
  }

  /** The parent, its parent, and so on up to the root. */
  get ancestors(): Node[] {
    return this.#source.nodes(this.#ask((page, index) => page.ancestors(index)));
  }

  /** The node as written, or its `outerHtml` if the parser made it. */
  override toString(): string {
    return this.source ?? this.outerHtml;
  }

  /** What `console.log` shows in Node. */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    const at = this.#position();
    return `Node <${this.name}> ${at ? `at ${at.line}:${at.column}` : `(${this.origin})`}`;
  }
}

function toSpan(pair: Uint32Array | undefined): Span | null {
  return pair ? [pair[0] ?? 0, pair[1] ?? 0] : null;
}
