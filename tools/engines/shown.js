// What a browser makes of markup: its tags, its marker comments, and the whitespace that shows.
//
// It works on the standard's tokens, and not on a tree, because most templates are part of a page.
// A browser would drop the `<td>` or the `</div>` of such a part, which in their place do count.
// The facts about elements are stated here again on purpose: a judge must not share our mistakes.

import { VALUE_START } from "./pages.js";

const set = (names) => new Set(names.split(/\s+/));

const BLOCKS = set(`address article aside blockquote body br caption center col colgroup dd details
  dialog dir div dl dt fieldset figcaption figure footer form frame frameset h1 h2 h3 h4 h5 h6 head
  header hgroup hr html legend li listing main menu nav ol optgroup option p pre search section
  summary table tbody td tfoot th thead tr ul xmp`);
/** Each takes room in a line like a word, and starts lines of its own inside. */
const BOXES = set(`audio button canvas embed iframe img input marquee math meter object progress
  select svg textarea video`);
const HIDDEN = set("area base datalist link meta param script source style title track");
const VOID = set("area base br col embed frame hr img input link meta param source track wbr");
const KEEPS_SPACE = set("listing pre script style textarea xmp");
const DROPS_FIRST_LINE_END = set("listing pre textarea");
const HOLDS_NO_TEXT = set("colgroup datalist head optgroup select table tbody tfoot thead tr");
const SVG_TEXT = set("text tspan textpath foreignobject");
const OPTIONAL_START = set("body colgroup head html tbody");
const OPTIONAL_END = set(`body caption colgroup dd dt head html li optgroup option p rp rt tbody td
  tfoot th thead tr`);
const CELLS = "td th";
const SECTIONS = set(`${CELLS} tr tbody thead caption colgroup`);
/** The open elements that a start tag ends. */
const ENDS = new Map(
  Object.entries({
    body: set("head"),
    option: set("option"),
    optgroup: set("option optgroup"),
    td: set(CELLS),
    th: set(CELLS),
    tr: set(`${CELLS} tr caption colgroup`),
    tbody: SECTIONS,
    thead: SECTIONS,
    tfoot: SECTIONS,
  }),
);
const TEXT_MODES = new Map(
  Object.entries({ script: "SCRIPT_DATA", style: "RAWTEXT", textarea: "RCDATA", title: "RCDATA" }),
);

/** Comments that a mail client, a server or a library acts on. */
const MARKER = /^(\[if |\[endif|<!\[endif|#\w+ |esi\b|\s*\/?(ko|wp:)\b|\/?\$[?!]?$|\s*more\s*$)/;
const KEEPS_SPACE_STYLE = /white-space\s*:\s*(pre|break-spaces)/i;
const KEEPS_SPACE_CLASS = /(^|\s)(whitespace-(pre|break-spaces)\S*|mermaid)(\s|$)/;
const NAME_THEN_VALUE = new RegExp(`^(.+?)${VALUE_START.source}$`);

/** `<div{{ attributes }}>` is a `div`, and `<h{{ level }}>` a heading. */
function nameOf(tag) {
  const name = NAME_THEN_VALUE.exec(tag.tagName)?.[1] ?? tag.tagName;
  return name === "h" ? "h1" : name;
}

function describe(tag, parent) {
  const name = nameOf(tag);
  const attribute = (key) => tag.attrs.find((it) => it.name === key)?.value ?? "";
  const style = attribute("style");
  const isDrawing = name === "svg" || (Boolean(parent?.isDrawing) && !SVG_TEXT.has(name));
  let display = "inline";
  if (BLOCKS.has(name)) display = /display\s*:\s*inline\s*(;|$)/.test(style) ? "inline" : "block";
  if (BOXES.has(name)) display = "box";
  if (HIDDEN.has(name) || (name === "input" && attribute("type") === "hidden")) display = "none";
  const keepsSpace =
    parent?.keepsSpace ||
    KEEPS_SPACE.has(name) ||
    KEEPS_SPACE_STYLE.test(style) ||
    KEEPS_SPACE_CLASS.test(attribute("class")) ||
    attribute("markdown") !== "";
  const hidesSpace =
    isDrawing || HOLDS_NO_TEXT.has(name) || (name === "noscript" && parent?.hidesSpace);
  return { name, display, keepsSpace, isDrawing, hidesSpace };
}

/** Takes parse5's tokens. */
class Layout {
  parts = [];
  words = [];
  #open = [];
  #isAtLineStart = true;
  #hasSpace = false;
  /** Where in `parts` the space goes, if anything follows it on its line. */
  #spaceAt;
  #dropsLineEnd = false;

  #reserveSpace() {
    if (this.#hasSpace) this.#spaceAt ??= this.parts.push("") - 1;
  }

  content(text) {
    this.#reserveSpace();
    if (this.#hasSpace) this.parts[this.#spaceAt] = " ";
    this.parts.push(this.#isAtLineStart ? `\n${text}` : text);
    this.#endLine();
    this.#isAtLineStart = false;
  }

  #endLine() {
    [this.#isAtLineStart, this.#hasSpace, this.#spaceAt] = [true, false, undefined];
  }

  #text(text) {
    if (this.#open.at(-1)?.display === "none") this.parts.push(text);
    else this.content(text);
  }

  onCharacter({ chars }) {
    this.#dropsLineEnd = false;
    this.words.push(chars);
    this.#text(chars);
  }

  onNullCharacter(token) {
    this.onCharacter(token);
  }

  onWhitespaceCharacter({ chars }) {
    const parent = this.#open.at(-1);
    const text = this.#dropsLineEnd ? chars.replace(/^\n/, "") : chars;
    this.#dropsLineEnd = false;
    if (parent?.keepsSpace) this.#text(text);
    else if (parent?.display === "none") this.parts.push(" ");
    else if (!parent?.hidesSpace && !this.#isAtLineStart) this.#hasSpace = true;
  }

  /** Ends the outermost of these elements that is open in the current table, if any. */
  #endImplied(names) {
    const table = this.#open.findLastIndex((it) => it.name === "table");
    const at = this.#open.findIndex((it, index) => index > table && names.has(it.name));
    if (at >= 0) this.#open.length = at;
  }

  onStartTag(tag) {
    if (ENDS.has(tag.tagName)) this.#endImplied(ENDS.get(tag.tagName));
    const element = describe(tag, this.#open.at(-1));
    const { name, display } = element;
    if (display === "inline") this.#reserveSpace();
    if (display === "box") this.content("");
    if (display === "box" || display === "block") this.#endLine();
    const isClosed = tag.selfClosing && !VOID.has(name);
    if (!OPTIONAL_START.has(name) || tag.attrs.length > 0) {
      const attributes = tag.attrs.map((it) => ` ${it.name}=${JSON.stringify(it.value)}`);
      this.parts.push(`<${tag.tagName}${attributes.join("")}${isClosed ? "/" : ""}>`);
    }
    this.#dropsLineEnd = DROPS_FIRST_LINE_END.has(name);
    if (VOID.has(name) || (isClosed && element.isDrawing)) this.#end(display);
    else {
      this.#open.push(element);
      if (TEXT_MODES.has(name)) this.readTextOf(name);
    }
  }

  #end(display) {
    if (display === "inline") this.#reserveSpace();
    if (display === "box" || display === "block") this.#endLine();
    if (display === "box") this.#isAtLineStart = false;
  }

  onEndTag(tag) {
    const name = nameOf(tag);
    const at = this.#open.findLastIndex((it) => it.name === name);
    this.#end((at < 0 ? describe(tag) : this.#open.splice(at)[0]).display);
    if (!OPTIONAL_END.has(name)) this.parts.push(`</${tag.tagName}>`);
  }

  onComment({ data }) {
    if (MARKER.test(data)) this.parts.push(`<!--${data}-->`);
  }

  onDoctype({ name, publicId, systemId }) {
    this.#endLine();
    this.parts.push(`<!doctype ${name} ${publicId} ${systemId}>`);
  }

  onEof() {}
}

/**
 * Gives a function from markup to `{ page, words }`. In `page` a line end is the edge of a block.
 * `wordBefore` and `wordAfter` put the markup in a line of text, where any part of a page may be.
 */
export function layoutWith({ Tokenizer, TokenizerMode }) {
  return (markup, { wordBefore, wordAfter }) => {
    const layout = new Layout();
    const tokenizer = new Tokenizer({}, layout);
    layout.readTextOf = (name) => {
      tokenizer.state = TokenizerMode[TEXT_MODES.get(name)];
      tokenizer.lastStartTagName = name;
    };
    if (wordBefore) layout.content("«");
    tokenizer.write(markup, true);
    if (wordAfter) layout.content("»");
    return { page: layout.parts.join(""), words: layout.words.join("") };
  };
}
