// Seeded tag soup. The same seed always gives the same documents.
//
// Chromium departs from the standard in a few places, and there we follow the standard. The soup
// leaves those constructs out; each is named where it would have stood.

const list = (text) => text.trim().split(/\s+/);

const FORMATTING = list("a b i em font nobr s u code");
// No `search`: Chromium does not treat it as special.
const BLOCKS = list("p p div div ul ol li dl dt dd h1 h2 pre blockquote address center hr section");
const INLINES = list("span span br img q label rt rp wbr x-y button");
const TABLES = list("table table tbody thead tfoot tr tr td td th caption colgroup col");
const CONTROLS = list("form input input select option option optgroup fieldset legend datalist");
const WIDGETS = list("details summary dialog canvas video audio meter progress embed slot");
const SVG = list("svg svg g text tspan foreignObject desc path a switch defs");
const MATH = list("math math mi mo mtext mrow annotation-xml semantics mglyph");
const RAW_TEXT = list("script style title textarea xmp iframe noembed noframes");
const STRUCTURE = list("html head body frameset frame template template meta link base noscript");
// The text of the first three is not compared. Chromium turns to the fallback of an `object` in a
// later task, shows a `marquee` even if it is `hidden`, and keeps a space after a `br` in `ruby`
// or not according to what follows.
const RARE = list("object marquee ruby applet listing image keygen rb rtc menu param plaintext");

const ATTRIBUTES = list(`
  class=a class=A class='a&#32;menu' id=b id=B href=x title lang=en lang=de-AT dir=rtl dir=auto
  hidden open disabled disabled checked selected required readonly multiple size=2 name=n value=v
  placeholder=p contenteditable type=hidden type=radio type=checkbox type=text type=submit
  align=left align=right nowrap controls
`);
const ODD_ATTRIBUTES = list(`
  color=red encoding=text/html xlink:href=x xml:lang=en viewbox=0 definitionurl=u CLASS="&amp;&not"
  a="&notit;&amp=" a='>' a=b"c = / xmlns=x
`);

const TEXTS = ["a", "b", "soup", " ", " ", "\n", " c ", "d ", " e", "f\n g", "\t", "&nbsp;", "א"];
// No NUL after `<?` or in CDATA: Chromium makes it U+FFFD there.
const ODD_TEXTS = [
  ...list(`
    &amp; &lt &notin; &notit; &#x41; &#0; &#128; &#xD800; &#13; &# & < </> <1 <!--x--> <!--> --> <!x>
    <!--a--!> <![CDATA[x]]> <?a?> <?php> <?xml?> <?=a?> <?a??> <!doctype> é 🍲
  `),
  "<?a b ?>",
  "</ x>",
  "\r\n",
  "\r",
  "\f",
];

// Once the first of a pair has been written, the second no longer is.
const CLASHES = [
  // In `noscript` in the head, Chromium takes `<head>` to close the `noscript`.
  ["<noscript", /^<head\b/],
  // Chromium still takes a `frameset` after the character U+FFFD, as it does after a space.
  ["&#0;", /^<frameset/],
  ["&#xD800;", /^<frameset/],
  // At the start of a template, these send Chromium to "in body", where it drops table parts.
  ["<template", /^<(base|title|noframes)\b/],
  // In a template, Chromium's `</form>` does not close the blocks that are open inside the form.
  ["<template", /^<\/form>/],
];

const DOCTYPES = [
  "",
  "<!doctype html>",
  "<!doctype html>",
  '<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN">',
];

const ORDINARY = {
  groups: [FORMATTING, BLOCKS, BLOCKS, INLINES, TABLES, CONTROLS, WIDGETS, SVG, MATH],
  attributes: ATTRIBUTES,
  texts: TEXTS,
};
const WILD = {
  groups: [...ORDINARY.groups, FORMATTING, TABLES, RAW_TEXT, STRUCTURE, STRUCTURE, RARE],
  attributes: [...ATTRIBUTES, ...ODD_ATTRIBUTES],
  texts: [...TEXTS, ...TEXTS, ...ODD_TEXTS],
};

/** Marsaglia's xorshift. */
export class Random {
  #state;

  constructor(seed) {
    this.#state = Math.imul(seed, 0x9e3779b1) || 1;
  }

  below(limit) {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return Math.floor(((this.#state >>> 0) / 2 ** 32) * limit);
  }

  pick(items) {
    return items[this.below(items.length)];
  }
}

function oneDocument(random, { groups, attributes, texts }) {
  // A few groups at a time, so that related tags meet often.
  const chosen = Array.from({ length: 2 + random.below(3) }, () => random.pick(groups));
  const anyName = () => random.pick(random.pick(chosen));
  // Chromium lets `hidden` act on a foreign element once it has seen an HTML one of that name.
  const isForeign = chosen.includes(SVG) || chosen.includes(MATH);
  const allowed = attributes.filter((attribute) => !(isForeign && attribute === "hidden"));
  const opened = [];

  function startTag() {
    opened.push(anyName());
    // In SVG, Chromium's `</foreignObject>` misses an HTML element of that name, so make none.
    let tag = opened.at(-1) === "foreignObject" ? "<svg><foreignObject" : `<${opened.at(-1)}`;
    while (random.below(3) === 0) tag += ` ${random.pick(allowed)}`;
    return tag + (random.below(15) === 0 ? " />" : ">");
  }

  function anyPiece() {
    const roll = random.below(20);
    if (roll < 9) return startTag();
    if (roll < 13) return `</${(roll < 12 && opened.pop()) || anyName()}>`;
    return random.pick(texts);
  }

  let markup = random.pick(DOCTYPES);
  for (let left = 5 + random.below(45); left > 0; left -= 1) {
    const piece = anyPiece();
    const clashes = ([earlier, later]) => markup.includes(earlier) && later.test(piece);
    if (!CLASHES.some(clashes)) markup += piece;
  }
  return markup;
}

function documents(recipe, seed, count) {
  const random = new Random(seed);
  return Array.from({ length: count }, () => oneDocument(random, recipe));
}

/** Misnested markup made of elements that a page's body may hold. */
export const ordinarySoup = (seed, count) => documents(ORDINARY, seed, count);

/** Anything that the tokenizer or the tree builder has a rule for. */
export const wildSoup = (seed, count) => documents(WILD, seed, count);
