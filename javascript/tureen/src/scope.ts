// What can be asked of a whole document and of a node alike.

import type { Node } from "./node.js";
import type {
  ChunkOptions,
  LinkOptions,
  MarkdownOptions,
  TextOptions,
  ValueOptions,
  XPathOptions,
} from "./options.js";
import type { Attribute, Chunk, Link, Table } from "./records.js";
import type { Source } from "./source.js";
import { expectOptions, expectString, kindOf, optionsJson, toJson } from "./text.js";

/** What an XPath expression gives. In a list, text and attributes are strings without `asNodes`. */
export type XPathResult =
  (Node | string | (Attribute & { readonly node: Node }))[] | string | number | boolean;

/** @internal The key of what a scope stands for, which users' code cannot name. */
export const PLACE = Symbol("place");

/** @internal */
export interface Handle {
  source: Source;
  index: number;
}

const ALL = 0xffff_ffff;
const DEFAULT_CHUNK_SIZE = 2000;

/** A document or a node. */
export abstract class Scope {
  /** @internal */
  abstract get [PLACE](): Handle;

  /**
   * The descendants that match a CSS selector, in tree order. `> a` and `+ dd` lead to this node's
   * children and its next sibling.
   *
   * @throws {SelectorError}
   */
  select(selector: string): Node[] {
    const { source, index } = this[PLACE];
    expectString(selector, "a selector");
    return source.nodes(source.use((page) => page.select(index, selector)));
  }

  /** The first descendant that matches a CSS selector. */
  selectOne(selector: string): Node | null {
    const { source, index } = this[PLACE];
    expectString(selector, "a selector");
    return source.nodeOrNull(source.use((page) => page.select_one(index, selector)));
  }

  /** The strings that a selector finds: `h2::text`, `a::attr(href)`, or the markup of `a`. */
  getall(selector: string, options?: ValueOptions): string[] {
    return values(this[PLACE], selector, ALL, options);
  }

  /**
   * What an XPath 1.0 expression gives, with this node as `.`. The type parameter lets you say
   * what your expression gives, as in `xpath<string[]>("//a/@href")`; it is not checked.
   *
   * @throws {XPathError}
   */
  xpath<T extends XPathResult = XPathResult>(expression: string, options?: XPathOptions): T {
    const { source, index } = this[PLACE];
    expectString(expression, "an expression");
    const { variables, ...rest } = expectOptions(options);
    const tagged = Object.entries(variables ?? {}).map(
      ([name, value]) => [name, variable(source, name, value)] as const,
    );
    const json = toJson({ ...rest, variables: Object.fromEntries(tagged) });
    const answer: unknown = source.use((page): unknown => page.xpath(index, expression, json));
    const value: unknown = typeof answer === "string" ? JSON.parse(answer) : answer;
    if (!Array.isArray(value)) return value as T;
    return value.map((item: number | string | { node: number }) => {
      if (typeof item === "number") return source.node(item);
      return typeof item === "string" ? item : source.withNode(item);
    }) as T;
  }

  /** The children: elements, text and comments alike. */
  get children(): Node[] {
    const { source, index } = this[PLACE];
    return source.nodes(source.use((page) => page.children(index)));
  }

  /** Everything below, in tree order. As in a browser, it does not enter a `template`. */
  get descendants(): Node[] {
    const { source, index } = this[PLACE];
    return source.nodes(source.use((page) => page.descendants(index)));
  }

  /** The text that a reader sees, as a browser's `innerText`. */
  get text(): string {
    const { source, index } = this[PLACE];
    return source.use((page) => page.text(index));
  }

  /** `text`, with options. */
  innerText(options?: TextOptions): string {
    const [{ source, index }, json] = [this[PLACE], optionsJson(options)];
    return source.use((page) => page.inner_text(index, json));
  }

  /** `text`, without the elements that match a selector, such as `"nav, footer"`. */
  textWithout(selector: string): string {
    return this.innerText({ without: expectString(selector, "a selector") });
  }

  /** The text of each text node, hidden ones too, but not of scripts and style sheets. */
  get strings(): string[] {
    const { source, index } = this[PLACE];
    return source.use((page) => page.strings(index));
  }

  /** The `strings`, joined. With `strip`, each is trimmed and the empty ones are left out. */
  getText(separator = "", { strip = false }: { strip?: boolean } = {}): string {
    const strings = strip ? this.strings.map((it) => it.trim()).filter(Boolean) : this.strings;
    return strings.join(expectString(separator, "a separator"));
  }

  /** Every URL that is referred to, in attributes, `srcset`, CSS and the rest. */
  links(options?: LinkOptions): Link[] {
    const [{ source, index }, json] = [this[PLACE], optionsJson(options)];
    const links = source.read((page) => page.links(index, json)) as { node: number }[];
    return links.map((link) => source.withNode(link) as Link);
  }

  /** What a reader sees, as GitHub's Markdown. */
  markdown(options?: MarkdownOptions): string {
    return markdown(this[PLACE], undefined, options);
  }

  /** The Markdown in pieces of at most `size` characters, cut at headings and blocks. */
  chunks(size = DEFAULT_CHUNK_SIZE, options?: ChunkOptions): Chunk[] {
    return chunks(this[PLACE], undefined, size, options);
  }

  /** What the page is there for, without its menus, sidebars and notices. */
  main(options?: { without?: string }): MainContent {
    return new MainContent(this[PLACE], optionsJson(options));
  }

  /** Every table in tree order, or those that match `select` or are in what does. */
  tables(select?: string, options?: { without?: string }): Table[] {
    const [{ source, index }, json] = [this[PLACE], toJson({ ...expectOptions(options), select })];
    const tables = source.read((page) => page.tables(index, json)) as { node: number }[];
    return tables.map((table) => source.withNode(table) as Table);
  }

  /** Goes through the children. */
  [Symbol.iterator](): IterableIterator<Node> {
    return this.children.values();
  }
}

/** The main content of a page, from `main()`. */
export class MainContent {
  /** The text, with a line for each block. */
  readonly text: string;
  /** The content as HTML, inside the elements that hold it. It is not sanitized. */
  readonly html: string;
  /** The outermost nodes that are content through and through. */
  readonly nodes: Node[];
  readonly #top: Handle;
  readonly #options: string;

  /** @internal */
  constructor(top: Handle, options: string) {
    const found = top.source.read((page) => page.main_content(top.index, options));
    const { text, html, nodes } = found as { text: string; html: string; nodes: number[] };
    this.text = text;
    this.html = html;
    this.nodes = top.source.nodes(nodes);
    this.#top = top;
    this.#options = options;
  }

  markdown(options?: MarkdownOptions): string {
    return markdown(this.#top, this.#options, options);
  }

  chunks(size = DEFAULT_CHUNK_SIZE, options?: ChunkOptions): Chunk[] {
    return chunks(this.#top, this.#options, size, options);
  }

  toString(): string {
    return this.text;
  }
}

function markdown({ source, index }: Handle, main?: string, options?: MarkdownOptions): string {
  const json = optionsJson(options);
  return source.use((page) => page.markdown(index, main, json));
}

function chunks(
  top: Handle,
  main: string | undefined,
  size: number,
  options?: ChunkOptions,
): Chunk[] {
  const [sizeJson, json] = [toJson(size), optionsJson(options)];
  return top.source.read((page) => page.chunks(top.index, main, sizeJson, json)) as Chunk[];
}

/** @internal */
export function values(
  top: Handle,
  selector: string,
  most: number,
  options?: ValueOptions,
): string[] {
  const json = optionsJson(options);
  expectString(selector, "a selector");
  return top.source.read((page) => page.values(top.index, selector, most, json)) as string[];
}

/** @internal The index of a node that must be of this document. */
export function indexIn(source: Source, node: unknown): number {
  if (!(node instanceof Scope)) throw new TypeError(`expected a node, not ${kindOf(node)}`);
  if (node[PLACE].source !== source) throw new TypeError("the node is from another document");
  return node[PLACE].index;
}

function variable(source: Source, name: string, value: unknown): object {
  if (typeof value === "number") return { number: String(value) };
  if (typeof value === "string" || typeof value === "boolean") return { [typeof value]: value };
  if (value instanceof Scope) return { nodes: [indexIn(source, value)] };
  if (Array.isArray(value)) return { nodes: value.map((node) => indexIn(source, node)) };
  throw new TypeError(
    `$${name} must be a string, a number, a boolean, a node or an array of nodes`,
  );
}
