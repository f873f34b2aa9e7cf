// The plain objects that calls give back. Each can be stored as JSON or sent to a worker; where one
// has a `node`, that is left behind.

import type { Node } from "./node.js";

/** A start and an end that slice the input: UTF-16 code units of a string, or bytes of bytes. */
export type Span = [start: number, end: number];

/** A line and a column, both from 1. Columns count characters, as the command's do. */
export interface Position {
  line: number;
  column: number;
}

/** Where something stands in the input. `start` and `end` are as in a {@link Span}. */
export interface Place extends Position {
  start: number;
  end: number;
}

/** An attribute, with the way it is written. */
export interface Attribute extends Place {
  /** In lower case, or for SVG in its proper case. */
  name: string;
  /** Decoded, and empty if none is written. */
  value: string;
  rawName: string;
  /** As written, without its quotes. */
  rawValue: string;
  quote: "double" | "single" | "unquoted" | "no-value";
  nameSpan: Span;
  valueSpan: Span;
}

/** A piece of the source. Each part of the input is in exactly one token. */
export interface Token extends Place {
  kind:
    | "start-tag"
    | "end-tag"
    | "text"
    | "comment"
    | "doctype"
    | "processing-instruction"
    | "bom"
    | "unfinished";
  /** The token as written. */
  source: string;
  /** The name of a tag or a doctype, or the target of a processing instruction. */
  name: string | null;
  /** The decoded content of text, a comment or a processing instruction. */
  data: string | null;
  /** A tag's attributes as written, duplicates included. */
  attributes: Attribute[];
  isSelfClosing: boolean;
}

/** A place where the markup breaks the standard's rules. */
export interface ParseIssue extends Place {
  /** The standard's code for it, such as `duplicate-attribute`. */
  code: string;
}

/** A place, and what there is to say about it. */
export interface Label extends Place {
  message: string;
}

/** Text to put in place of a part of the input. */
export interface Fix extends Place {
  replacement: string;
  /** Whether it can be applied unseen. `Document.fix` applies no others. */
  sure: boolean;
}

/** One mistake that `Document.check` found. */
export interface Diagnostic extends Place {
  /** A stable code, such as `unclosed-element`. */
  code: string;
  severity: "error" | "warning";
  message: string;
  /** A few words to show beside its place. */
  label: string | null;
  /** The other places that explain it. */
  related: Label[];
  help: string | null;
  fix: Fix | null;
  /** Whether another place could as well be the cause. That there is a mistake is certain. */
  guess: boolean;
}

/** A rule of the checker. */
export interface Rule {
  code: string;
  severity: "error" | "warning";
  summary: string;
  /** Why it matters. */
  reason: string;
  group: string;
  /** Whether it is on without `enable`. */
  default: boolean;
}

/** A URL in a page. Its place is that of the URL alone, without the quotes around it. */
export interface Link extends Place {
  /** The URL that a browser asks for, or `value` if it is invalid or has no base. */
  url: string;
  /** Decoded, but not resolved. */
  value: string;
  /** As written. */
  raw: string;
  /** The name of the element that holds it. */
  element: string;
  /** The name of the attribute that holds it. One in a `style` element has `null`. */
  attribute: string | null;
  /** The text of an `a` or the `alt` of an image, on one line. */
  text: string;
  /** The element that holds it. */
  readonly node: Node;
}

/** A piece of a page as Markdown. Its place is that of the markup that it was made from. */
export interface Chunk extends Place {
  markdown: string;
  /** The text of the headings that it stands under, outermost first. */
  headings: string[];
}

/** A table as a grid. A cell that spans is in every slot that it covers. */
export interface Table {
  caption: string | null;
  /** How many rows at the top are the header. */
  headerRows: number;
  /** A different name for each column: its header, or else its number from 0. */
  columns: string[];
  /** Header rows first and footer rows last. A slot with no cell is `""`. */
  rows: string[][];
  readonly node: Node;
}

/** What a page says about itself. */
export interface Metadata {
  title: string | null;
  authors: string[];
  /** It starts with YYYY-MM-DD. */
  date: string | null;
  modified: string | null;
  description: string | null;
  site: string | null;
  language: string | null;
  canonical: string | null;
  image: string | null;
  jsonLd: Record<string, unknown>[];
  microdata: Record<string, unknown>[];
  openGraph: Record<string, unknown>;
  /** What could not be read, such as JSON-LD that is not JSON. */
  unread: Label[];
}

/** One thing that the sanitizer removed. What the parser implied has no place. */
export interface Removal {
  /** `element` (with its content), `tags`, `attribute`, `class`, `declaration`, `comment`… */
  kind: string;
  /** The name of the element, attribute, class or CSS property, which is the author's text. */
  name: string;
  /** The element that had the attribute, class or declaration. */
  element: string | null;
  /** A stable code such as `not-allowed`, `unsafe` or `scheme`. */
  reason: string;
  /** All of that as a phrase. */
  message: string;
  start: number | null;
  end: number | null;
  line: number | null;
  column: number | null;
}
