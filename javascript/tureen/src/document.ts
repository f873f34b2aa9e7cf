import type { Changed, Page } from "../wasm/tureen.js";
import { Editor } from "./editor.js";
import { reportLeftAlone } from "./left-alone.js";
import type { Node } from "./node.js";
import type {
  CheckOptions,
  FormatOptions,
  LinkOptions,
  ParseOptions,
  RewriteOptions,
  ScrubOptions,
  ValueOptions,
} from "./options.js";
import type { Diagnostic, Link, Metadata, ParseIssue, Position, Token } from "./records.js";
import { type Handle, PLACE, Scope, values } from "./scope.js";
import { type Recipe, Source } from "./source.js";
import {
  decode,
  expectInput,
  expectOptions,
  expectString,
  type Input,
  optionsJson,
  toJson,
} from "./text.js";

interface Facts {
  encoding: string;
  encodingSource: "byte-order-mark" | "caller" | "declaration" | "detection";
  dialect: string;
  quirksMode: "no-quirks" | "limited-quirks" | "quirks";
}

/**
 * Parses a page as a browser does. Bad markup is never an error.
 *
 * @throws {LimitError} If the input passes a limit.
 */
export function parse(input: Input, options?: ParseOptions): Document {
  const given = expectInput(input);
  const { url, fragment, ...rest } = expectOptions(options);
  const context = fragment === true ? "template" : fragment === false ? undefined : fragment;
  const recipe = { ...rest, url: url?.toString(), fragment: context };
  // The caller may change the bytes later.
  return parseNow(typeof given === "string" ? given : new Uint8Array(given), recipe);
}

function parseNow(input: string | Uint8Array, recipe: Recipe): Document {
  const document = new Document(input, recipe);
  document[PLACE].source.use(() => undefined);
  return document;
}

/**
 * A parsed page or snippet: its exact source, its tokens and its tree. Made by {@link parse}.
 *
 * It never changes: `edit`, `fix`, `format` and `scrub` make a new one. There is nothing to free.
 */
export class Document extends Scope {
  readonly #source: Source;

  /** @internal */
  constructor(input: string | Uint8Array, recipe: Recipe) {
    super();
    this.#source = new Source(this, input, recipe);
  }

  /** @internal */
  get [PLACE](): Handle {
    return { source: this.#source, index: 0 };
  }

  /** The top of the tree, which is the parent of `html` or of a snippet's nodes. */
  get root(): Node {
    return this.#source.node(0);
  }

  get head(): Node | null {
    return this.#source.nodeOrNull(this.#source.use((page) => page.head()));
  }

  get body(): Node | null {
    return this.#source.nodeOrNull(this.#source.use((page) => page.body()));
  }

  /** The page's own address, if `parse` was given one. */
  get url(): string | null {
    return this.#source.recipe.url ?? null;
  }

  #facts(): Facts {
    return this.#source.read((page) => page.facts()) as Facts;
  }

  /** The name of the input's encoding, such as `UTF-8` or `Shift_JIS`. */
  get encoding(): string {
    return this.#facts().encoding;
  }

  /** What decided the encoding. */
  get encodingSource(): Facts["encodingSource"] {
    return this.#facts().encodingSource;
  }

  /** What it is written in, such as `html`, `xhtml` or `jinja`. */
  get dialect(): string {
    return this.#facts().dialect;
  }

  get quirksMode(): Facts["quirksMode"] {
    return this.#facts().quirksMode;
  }

  /** What the page says about itself: title, authors, dates, JSON-LD and more. */
  get metadata(): Metadata {
    return this.#source.read((page) => page.metadata()) as Metadata;
  }

  /** The first of `getall`. */
  get(selector: string, options?: ValueOptions): string | null {
    return values(this[PLACE], selector, 1, options)[0] ?? null;
  }

  /** The line and column of an offset into the input. */
  position(offset: number): Position {
    this.#expectOffset(offset);
    const [line = 1, column = 1] = this.#source.use((page) => page.position(offset));
    return { line, column };
  }

  /**
   * The node that the input at an offset belongs to, or `null` at its end. A tag that the parser
   * dropped belongs to the element around it. Each call reads the whole document.
   */
  nodeAt(offset: number): Node | null {
    this.#expectOffset(offset);
    return this.#source.nodeOrNull(this.#source.use((page) => page.node_at(offset)));
  }

  #expectOffset(offset: number): void {
    if (Number.isInteger(offset) && offset >= 0 && offset <= this.#source.input.length) return;
    throw new RangeError(`${offset} is not an offset into the input`);
  }

  /** The tokens, which cover the input with no gap or overlap. */
  tokens(): Token[] {
    const { input } = this.#source;
    const tokens = this.#source.read((page) => page.tokens()) as Token[];
    if (typeof input === "string" && !input.isWellFormed()) {
      for (const token of tokens) token.source = input.slice(token.start, token.end);
    }
    return tokens;
  }

  /** The HTML Standard's parse errors, in source order. For advice to an author, use `check`. */
  errors(): ParseIssue[] {
    return this.#source.read((page) => page.errors()) as ParseIssue[];
  }

  /** The same source as its author wrote it: tags paired, and nothing implied, moved or dropped. */
  asWritten(): Document {
    return parseNow(this.#source.input, { ...this.#source.recipe, asWritten: true });
  }

  /**
   * The document as the `edit` command reads a file: template syntax in one piece, the cells of a
   * snippet of rows kept, and each `noscript` holding what is written in it.
   */
  forEditing(): Document {
    return parseNow(this.#source.input, { ...this.#source.recipe, forEditing: true });
  }

  /** The mistakes in the markup, in source order. */
  check(options?: CheckOptions): Diagnostic[] {
    const json = optionsJson(options);
    return this.#source.read((page) => page.check(json)) as Diagnostic[];
  }

  /**
   * A copy with the sure fixes of `check` applied, and never a guess.
   *
   * @throws {EditError}
   */
  fix(options?: CheckOptions): Document {
    const json = optionsJson(options);
    return this.#change((page) => page.fix(json))[0];
  }

  /** A copy that is indented and wrapped, and shows the same. It adds and drops no tags. */
  format(options?: FormatOptions): Document {
    return this.#rewrite(options, (page, json, verbatim) => page.format(json, verbatim));
  }

  /** A copy with its markup normalized or minified, and the same tree. It is not a sanitizer. */
  scrub(options?: ScrubOptions): Document {
    return this.#rewrite(options, (page, json, verbatim) => page.scrub(json, verbatim));
  }

  /** Starts a batch of edits. Its `apply()` gives the new document. */
  edit(): Editor {
    return new Editor(this.#source, (work) => this.#change(work));
  }

  /**
   * A copy in which each link's URL is what `change` returns; `null` or `undefined` leaves it.
   *
   * @throws {EditError} If a URL cannot be written in its place.
   */
  rewriteLinks(change: (link: Link) => string | null | undefined, options?: LinkOptions): Document {
    const urls = this.links(options).flatMap((link) => {
      const [start, url] = [link.start, change(link) ?? null];
      return url === null ? [] : [[start, expectString(url, "a link's new URL")]];
    });
    const [base, json] = [options?.base?.toString(), toJson(urls)];
    return this.#change((page) => page.rewrite_links(base, json))[0];
  }

  #rewrite(
    options: RewriteOptions | undefined,
    work: (page: Page, json: string, verbatim: string) => Changed,
  ): Document {
    const { onLeftAlone, verbatimBlocks, verbatimClasses, ...rest } = expectOptions(options);
    const json = toJson(rest);
    const verbatim = toJson({ blocks: verbatimBlocks, classes: verbatimClasses });
    const [document, notes] = this.#change((page) => work(page, json, verbatim));
    reportLeftAlone(notes, onLeftAlone);
    return document;
  }

  #change(work: (page: Page) => Changed): [changed: Document, notes: unknown] {
    const { input, recipe } = this.#source;
    const [notes, bytes] = this.#source.use((page) => {
      const changed = work(page);
      return [changed.notes(), changed.into_bytes()];
    });
    // A change must not lead to another guess at the encoding.
    const changed =
      typeof input === "string"
        ? new Document(decode(bytes), recipe)
        : new Document(bytes, { ...recipe, encoding: this.encoding });
    return [changed, JSON.parse(notes)];
  }

  /** The source. */
  override toString(): string {
    const { input } = this.#source;
    return typeof input === "string" ? input : this.#source.use((page) => page.decoded());
  }

  /** The source in its own encoding, or in UTF-8 if it was a string. */
  toBytes(): Uint8Array {
    const { input } = this.#source;
    return typeof input === "string" ? new TextEncoder().encode(input) : input.slice();
  }

  /** What `console.log` shows in Node. */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return `Document (${this.dialect}, ${this.encoding}, length ${this.#source.input.length})`;
  }
}
