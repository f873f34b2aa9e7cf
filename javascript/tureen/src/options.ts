// The options that calls take. An unknown one is an error.

import type { Node } from "./node.js";
import type { Label } from "./records.js";

/** An array or a set of names. */
export type Names = readonly string[] | ReadonlySet<string>;

export interface ParseOptions {
  /** The page's own address, which is the base for its links. */
  url?: string | URL;
  /** That of bytes, as an HTTP header gives it. Without it, it is found as in a browser. */
  encoding?: string;
  /** `true` for any snippet, or the name of the element that it is the content of. */
  fragment?: boolean | string;
  /** Read the content of `noscript` as text. No script is ever run. */
  scripting?: boolean;
  /** Build the author's tree instead. See `Document.asWritten`. */
  asWritten?: boolean;
  /** In that tree, also end comments at `-- >` and `->`. */
  legacyComments?: boolean;
  /** The size limit in bytes of UTF-8, 1 GiB by default. */
  maxSize?: number;
  /** What it is written in, such as `html`, `xhtml`, `jinja` or `vue`. */
  dialect?: string;
  /** Read it as the command reads a file of this name, which may show the dialect. */
  fileName?: string;
}

export interface TextOptions {
  /** Leave out the elements that match this selector. */
  without?: string;
  /** Also give what is folded or hidden. */
  hidden?: boolean;
  /** Leave out elements whose `style` attribute says `display: none`. */
  inlineStyles?: boolean;
}

export interface ValueOptions {
  /** Resolve the URLs in attributes, as `links()` does. */
  absolute?: boolean;
}

export interface LinkOptions {
  /** The page's own address, in place of `url`. A `base` element applies on top of it. */
  base?: string | URL;
}

export interface XPathOptions {
  /** The value of each `$variable`. Nodes must be of the same document. */
  variables?: Record<string, string | number | boolean | Node | readonly Node[]>;
  /** More prefixes, each with its URI. */
  namespaces?: Record<string, string>;
  /** Give text as a `Node` and an attribute as an `Attribute`, which have positions. */
  asNodes?: boolean;
  /** The work after which it throws a `LimitError`. */
  maxSteps?: number;
}

export interface ChunkOptions extends LinkOptions {
  /** Write only the elements that match this selector. */
  select?: string;
  /** Leave out the elements that match this one. */
  without?: string;
  /** Also write what `hidden` or a `style` attribute hides. */
  hidden?: boolean;
}

export interface MarkdownOptions extends ChunkOptions {
  /** Start with the page's metadata as YAML. */
  frontMatter?: boolean;
}

export interface CheckOptions {
  /** The codes or groups to turn on, such as `accessibility` or `all`. */
  enable?: Names;
  /** The codes or groups to leave out. */
  ignore?: Names;
  /** The names of your own attributes, which no rule then takes for a mistake. */
  attributes?: Names;
  /** Another severity for some codes or groups. */
  severity?: Record<string, "error" | "warning">;
  /** Want an end tag even where HTML lets it be left out. */
  strict?: boolean;
  /** The page is served as XML, where `<div/>` is fine and no end tag is optional. */
  xml?: boolean;
}

export interface RewriteOptions {
  /** Read the page as XML does, and keep it well-formed. */
  xml?: boolean;
  /** The template blocks whose whitespace counts. */
  verbatimBlocks?: Names;
  /** The classes of the elements whose whitespace counts. */
  verbatimClasses?: Names;
  /** Gets each place of the result that it dare not change. Without it, they go to `console.warn`. */
  onLeftAlone?: (place: Label) => void;
}

export interface FormatOptions extends RewriteOptions {
  /** The columns that lines should keep to, 100 by default. */
  width?: number;
  /** The columns for each level, 2 by default. */
  indent?: number;
  tabs?: boolean;
  /** `css` adds it where it cannot show; `strict` only reshapes what is there. */
  whitespace?: "css" | "strict";
  /** Also lay out `style` elements. */
  formatCss?: boolean;
  /** Also lay out scripts that hold JSON. */
  formatJson?: boolean;
}

export interface ScrubOptions extends RewriteOptions {
  /** Start from every option that saves bytes. */
  minify?: boolean;
  case?: "lower" | "upper" | "keep";
  quotes?: "double" | "single" | "minimal" | "keep";
  tidyTags?: boolean;
  closeTags?: boolean;
  collapseWhitespace?: boolean;
  stripComments?: boolean;
  minifyCss?: boolean;
  minifyJson?: boolean;
  keepOptionalTags?: boolean;
  lineEnds?: "lf" | "crlf" | "keep";
}
