// Compares `tureen xpath` with Chromium's `document.evaluate`. Exits with 1 if they disagree.

/* global page -- `chromiumParse` sets it in the browser */

import { readdirSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { Tab } from "./browser.js";
import { expressionMaker } from "./expressions.js";
import { Random } from "./soup.js";
import { Tally } from "./tally.js";
import { Tureen } from "./tureen.js";

const USAGE = "usage: node xpath.js TUREEN PAGES_FOLDER [--seed N] [--pages COUNT]";
const EXPRESSIONS_FOR_A_PAGE = 12;
// An empty answer proves little, so an expression that gives one is drawn again this often.
const DRAWS = 3;

/** Parses a page as `window.page`. That needs no layout and no requests, so it is quick. */
function chromiumParse(tab, source) {
  return tab.run((source) => {
    window.page = new DOMParser().parseFromString(source.replace(/^\uFEFF/, ""), "text/html");
  }, source);
}

/** The names, attributes and texts of the page, as often as they occur. */
function chromiumWords(tab) {
  return tab.run(() => {
    const read = (type, name, node) => Reflect.get(type.prototype, name, node);
    const elements = [...Document.prototype.querySelectorAll.call(page, "*")];
    const isHtml = (element) => element instanceof HTMLElement;
    const names = (all) => all.map((element) => read(Element, "localName", element));
    // Our plain names also match SVG and MathML, and take a colon as part of the name.
    const foreign = new Set(names(elements.filter((it) => !isHtml(it))));
    const isPlain = (name) => /^[a-z][a-z\d-]*$/.test(name);
    const isQuotable = (text) => /^[ -&(-~]{1,60}$/.test(text);
    // In SVG, Chromium wants `viewBox` in its proper case, and we take any.
    const isMixedCase = (name) => /^(viewbox|preserveaspectratio)$/.test(name);
    const attributes = elements
      .filter(isHtml)
      .flatMap((element) => [...read(Element, "attributes", element)])
      .filter(({ name, value }) => isPlain(name) && !isMixedCase(name) && isQuotable(value));
    const texts = elements.map((element) => read(Node, "textContent", element).trim());
    return {
      names: ["body", ...names(elements).filter((name) => isPlain(name) && !foreign.has(name))],
      attributes: [["id", "a"], ...attributes.map(({ name, value }) => [name, value])],
      texts: ["a", ...texts.filter(isQuotable)],
    };
  });
}

/** A list with an element's rank among all elements or another node's value, or one value. */
function chromiumAnswer(tab, expression) {
  return tab.run((expression) => {
    const evaluate = (type) => Document.prototype.evaluate.call(page, expression, page, null, type);
    const result = evaluate(XPathResult.ANY_TYPE);
    if (result.resultType === XPathResult.STRING_TYPE) return [{ value: result.stringValue }];
    if (result.resultType === XPathResult.BOOLEAN_TYPE) return [{ value: result.booleanValue }];
    if (result.resultType === XPathResult.NUMBER_TYPE) {
      const number = result.numberValue;
      return [{ value: Number.isFinite(number) ? number : String(number) }];
    }
    const all = [...Document.prototype.querySelectorAll.call(page, "*")];
    const ranks = new Map([page, ...all].map((node, rank) => [node, rank]));
    const nodes = evaluate(XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
    return Array.from({ length: nodes.snapshotLength }, (_, index) => {
      const node = nodes.snapshotItem(index);
      return ranks.has(node) ? { rank: ranks.get(node) } : { value: node.nodeValue ?? "" };
    });
  }, expression);
}

async function comparePage(file, { tab, tureen, random }, answers) {
  const rows = (...args) => tureen.records(["xpath", "--no-text", ...args], [file]).get(file);
  await chromiumParse(tab, rows("/", "--inner")[0].html);
  const draw = expressionMaker(random, await chromiumWords(tab));
  const describe = ({ tag, start, end, value }) => (tag ? `<${tag}> at ${start}..${end}` : value);
  const elements = rows("/ | //*");
  let found = 0;
  for (let count = 0; count < EXPRESSIONS_FOR_A_PAGE; count += 1) {
    let expression;
    let answer = [];
    for (let draws = 0; draws < DRAWS && answer.length === 0; draws += 1) {
      expression = draw();
      answer = await chromiumAnswer(tab, expression);
    }
    const theirs = answer.map((it) => ("rank" in it ? elements[it.rank] : it));
    const [a, b] = [rows(expression), theirs].map((all) => JSON.stringify(all.map(describe)));
    answers.compare(`${expression} in ${path.basename(file)}`, a, b);
    found += Number(answer.length > 0);
  }
  return found;
}

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { seed: { type: "string", default: "1" }, pages: { type: "string", default: "30" } },
  });
  const [binary, folder] = positionals;
  const [seed, count] = [Number(values.seed), Number(values.pages)];
  if (!folder || !Number.isInteger(seed) || !Number.isInteger(count)) throw new Error(USAGE);

  const random = new Random(seed);
  const names = readdirSync(folder).filter((name) => /\.html?$/.test(name));
  const shuffled = names.sort().map((name) => [random.below(2 ** 30), name]).sort(([a], [b]) => a - b);
  const tools = { tab: await Tab.open(), tureen: new Tureen(path.resolve(binary)), random };
  try {
    console.log(`Chromium ${tools.tab.version}, seed ${seed}`);
    const answers = new Tally("pages, XPath");
    let found = 0;
    for (const [, name] of shuffled.slice(0, count)) {
      found += await comparePage(path.resolve(folder, name), tools, answers);
    }
    console.log(`${found} answers are not empty`);
    return answers.report() ? 0 : 1;
  } finally {
    await tools.tab.close();
  }
}

process.exitCode = await main().catch((error) => {
  console.error(error.message);
  return 2;
});
