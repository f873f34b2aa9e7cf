// Compares an engine's readings of a file before and after a rewrite.

import { VALUE_START, pagesOf, plansFor, value } from "./pages.js";

const STARTS_PAGE = /<(!doctype|html)\b/i;
const ENDS_PAGE = /<\/(body|html)\b/i;

// A printed value may hold `"`, so its author's choice of `'` matters.
const IN_SINGLE_QUOTES = new RegExp(`=\\s*'[^'"<>]*?(${VALUE_START.source})`, "g");
const singleQuoted = (markup) =>
  [...markup.matchAll(IN_SINGLE_QUOTES)].map((it) => it[1]).join(" ");

// WordPress has PHP print templates, which Underscore then runs in the browser.
const UNDERSCORE = /<#[^]*?#>/g;
const underscoreCode = (markup) => (markup.match(UNDERSCORE) ?? []).join(" · ");

/** `undefined` if the two are equal, and otherwise a harm that shows where they part. */
export function difference(kind, before, after) {
  if (before === after) return undefined;
  let at = 0;
  while (before[at] === after[at]) at += 1;
  const around = (text) => JSON.stringify(text.slice(Math.max(0, at - 70), at + 70));
  return { kind, detail: `before: ${around(before)}\nafter:  ${around(after)}` };
}

const codeOf = (reading) => reading.code.join(" · ").replaceAll("\r\n", "\n");
const withoutSpace = (text) => text.replace(/\s+/g, "");

/** A file as it was, against which its rewrites are judged. */
export class Original {
  #layout;
  #isPlain;
  #code;
  #plans;
  #pages;
  #shown = new Map();

  constructor(reading, layout, isPlain) {
    this.#layout = layout;
    this.#isPlain = isPlain;
    this.#code = codeOf(reading);
    this.#plans = plansFor(reading.output);
    this.#pages = this.#plans.map((plan) => pagesOf(reading.output, plan));
  }

  /** The first harm, if any. With `mayMend` the tags may differ, and the code and words may not. */
  harmIn(reading, { mayMend = false } = {}) {
    if (reading.error) return { kind: "compile", detail: reading.error };
    const inCode = difference("code", this.#code, codeOf(reading));
    if (inCode) return inCode;
    for (const [at, plan] of this.#plans.entries()) {
      const [before, after] = [this.#pages[at], pagesOf(reading.output, plan)];
      if (before.length !== after.length) {
        const all = (pages) => pages.map((page) => page.markup).join("│");
        return difference("whitespace", all(before), all(after));
      }
      for (const [index, page] of before.entries()) {
        const harm = this.#harmInPage(page, after[index].markup, mayMend);
        if (harm) return harm;
      }
    }
    return undefined;
  }

  #harmInPage({ markup, isExact }, rewritten, mayMend) {
    if (markup === rewritten) return undefined;
    if (isExact || this.#isPlain) return difference("plain text", markup, rewritten);
    const inCode = difference("code", underscoreCode(markup), underscoreCode(rewritten));
    if (inCode) return inCode;
    const place = { wordBefore: !STARTS_PAGE.test(markup), wordAfter: !ENDS_PAGE.test(markup) };
    const [before, after] = [markup, rewritten].map((it) => this.#show(it, place));
    if (mayMend) return difference("words", before.words, after.words);
    if (before.page === after.page) {
      return difference("quotes", singleQuoted(markup), singleQuoted(rewritten));
    }
    const kind = withoutSpace(before.page) === withoutSpace(after.page) ? "whitespace" : "markup";
    return difference(kind, before.page, after.page);
  }

  #show(markup, place) {
    const key = `${place.wordBefore} ${place.wordAfter} ${markup}`;
    if (!this.#shown.has(key)) {
      this.#shown.set(key, this.#layout(markup.replace(UNDERSCORE, value(0)), place));
    }
    return this.#shown.get(key);
  }
}
