// Compares `tureen sanitize` with Chromium's `setHTML` and `Document.parseHTML`. Exits with 1 if
// they disagree.
//
// Chromium gives a tree, and we give text. So the two must be equal wherever Chromium's tree
// survives being written and parsed. Everywhere, Chromium must find nothing to remove from ours.

import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { Tab } from "./browser.js";
import { CONFIGURATIONS, randomConfigurations, soup } from "./sanitize-cases.js";
import { Tally } from "./tally.js";
import { Tureen } from "./tureen.js";

const USAGE =
  "usage: node sanitize.js TUREEN [PAGES_FOLDER] [--seed N] [--soup COUNT] [--every-page]";

/** Runs in the tab. `null` if Chromium refuses the configuration. */
function judge(json) {
  const { cases, sanitizer, isDocument } = JSON.parse(json);
  const inert = document.implementation.createHTMLDocument("");
  const div = (fill) => {
    const element = inert.createElement("div");
    fill(element);
    return element;
  };
  const cleanSnippet = (html) => div((it) => it.setHTML(html, { sanitizer }));
  const clean = (html) => (isDocument ? cleanPage(html) : cleanSnippet(html));
  const parse = (html) =>
    isDocument
      ? new DOMParser().parseFromString(html, "text/html")
      : div((it) => (it.innerHTML = html));
  const topLevel = (node) => {
    if (node.nodeType === Node.DOCUMENT_TYPE_NODE) return `<!DOCTYPE ${node.name}>`;
    return node.outerHTML ?? div((it) => it.append(node.cloneNode())).innerHTML;
  };
  const write = (root) =>
    isDocument ? [...root.childNodes].map(topLevel).join("") : root.innerHTML;
  const withContents = (it) => [it, ...(it.content?.children ? elements(it.content) : [])];
  const elements = (root) => [...root.querySelectorAll("*")].flatMap(withContents);
  const outline = (root) => write(root) + elements(root).map((it) => it.namespaceURI.length);

  // With scripts on, the first `</noscript` ends the element.
  const endsEarly = (it) => it.localName === "noscript" && /<\/noscript/i.test(it.innerHTML);

  // Against the standard, Chromium keeps any comment or instruction that is outside `html`.
  function cleanPage(html) {
    const page = Document.parseHTML(html, { sanitizer });
    const outside = [...page.childNodes].filter((it) => it instanceof CharacterData);
    outside.filter((it) => !cleanSnippet(topLevel(it)).firstChild).forEach((it) => it.remove());
    return page;
  }

  // Chromium knows which names are handlers today. We remove all that may become one.
  function withoutPossibleHandlers(root) {
    for (const element of elements(root)) {
      const names = element.getAttributeNames().filter((name) => /^on./.test(name));
      names.forEach((name) => element.removeAttribute(name));
    }
    return root;
  }

  // Our output is text in UTF-8, so a whole page is made to say so.
  function declaringUtf8(root) {
    const isUtf8 = (label) => /^\s*(utf-?8|unicode-1-1-utf-8)\s*$/i.test(label);
    for (const meta of isDocument ? elements(root) : []) {
      if (!(meta instanceof HTMLMetaElement)) continue;
      if (!isUtf8(meta.getAttribute("charset") ?? "utf-8")) meta.setAttribute("charset", "utf-8");
      const label = /charset[ ="';]*(.*?)[ ="';]*$/is.exec(meta.content)?.[1] ?? "utf-8";
      if (meta.httpEquiv.trim().toLowerCase() === "content-type" && !isUtf8(label)) {
        meta.content = "text/html; charset=utf-8";
      }
    }
    return root;
  }

  // Chromium's `setHTML` takes invalid configurations. The constructor has other defaults.
  try {
    new Sanitizer({ ...(sanitizer?.attributes && { dataAttributes: false }), ...sanitizer });
  } catch {
    return null;
  }
  return cases.map(({ input, ours }) => {
    const tree = declaringUtf8(withoutPossibleHandlers(clean(input)));
    const html = write(tree);
    const survives = outline(parse(html)) === outline(tree) && !elements(tree).some(endsEarly);
    if (survives && html === ours) return { isEqual: true };
    // The standard unwraps after parsing. Chromium does it meanwhile, and so mends misnested tags
    // differently. Then it gets the same tree again with its tags in order.
    const unwraps = sanitizer?.replaceWithChildrenElements;
    if (survives && unwraps && write(clean(write(parse(input)))) === ours) return { isEqual: true };
    return { survives, html, oursParsed: write(parse(ours)), oursCleaned: write(clean(ours)) };
  });
}

class Comparison {
  constructor(tab, tureen, scratch) {
    Object.assign(this, { tab, tureen, scratch });
  }

  /** Gives each input a file. A byte-order mark leaves nothing to guess about the encoding. */
  saved(prefix, inputs) {
    return inputs.map(({ input, label }, index) => {
      const file = path.join(this.scratch, `${prefix}-${index}.html`);
      writeFileSync(file, `\uFEFF${input}`);
      return { input, label, file };
    });
  }

  /** The output for each document, or `null` if the configuration is refused. */
  ours(documents, sanitizer, isDocument) {
    const policy = path.join(this.scratch, "policy.json");
    if (sanitizer) writeFileSync(policy, JSON.stringify(sanitizer));
    const flags = sanitizer ? ["--policy", policy] : ["--preset", "standard"];
    if (isDocument) flags.push("--document");
    const files = documents.map(({ file }) => file);
    try {
      const rows = this.tureen.records(["sanitize", ...flags], files);
      return files.map((file) => rows.get(file)[0].html);
    } catch (error) {
      if (error.message.includes("policy.json: ")) return null;
      throw error;
    }
  }

  async run({ validity, equal, safe }, documents, sanitizer, isDocument) {
    const ours = this.ours(documents, sanitizer, isDocument);
    const cases = ours?.map((html, index) => ({ input: documents[index].input, ours: html })) ?? [];
    const verdicts = await this.tab.run(judge, JSON.stringify({ cases, sanitizer, isDocument }));
    const setting = `${JSON.stringify(sanitizer) ?? "standard"}${isDocument ? " --document" : ""}`;
    validity.compare(setting, ours ? "valid" : "invalid", verdicts ? "valid" : "invalid");
    for (const [index, verdict] of (verdicts ?? []).entries()) {
      const label = `${documents[index].label} with ${setting.slice(-200)}`;
      const theirs = verdict.isEqual ? ours[index] : verdict.html;
      if (verdict.isEqual || verdict.survives) equal.compare(label, ours[index], theirs);
      if (!verdict.isEqual) safe.compare(label, verdict.oursParsed, verdict.oursCleaned);
    }
  }
}

function pages(folder) {
  const names = readdirSync(folder).filter((name) => /\.html?$/.test(name));
  const read = (name) => new TextDecoder().decode(readFileSync(path.join(folder, name)));
  return names.sort().map((label) => ({ label, input: read(label) }));
}

async function compareAll(comparison, folder, { seed, count, everyPage }) {
  const validity = new Tally("configurations, valid or not");
  const safe = new Tally("where Chromium's tree does not survive, ours is clean to it");
  const tallies = ["pages", "soup", "random configurations"].map((name) => new Tally(name));
  const [onPages, onSoup, onRandom] = tallies.map((equal) => ({ validity, equal, safe }));
  const labelled = soup(seed, count).map((input) => ({ input, label: JSON.stringify(input) }));
  const soups = comparison.saved("soup", labelled);
  const real = folder && comparison.saved("page", pages(folder));

  const settings = Object.values(CONFIGURATIONS).flatMap((it) => [[it, false], [it, true]]);
  for (const [index, setting] of settings.entries()) {
    await comparison.run(onSoup, soups, ...setting);
    // Each page gets one of the settings, and the seed says which.
    const isTurn = (_, page) => everyPage || (page + seed) % settings.length === index;
    if (real) await comparison.run(onPages, real.filter(isTurn), ...setting);
  }
  for (const [index, sanitizer] of randomConfigurations(seed, count / 5).entries()) {
    await comparison.run(onRandom, soups.slice(index * 5, index * 5 + 10), sanitizer, false);
  }
  return [validity, ...tallies.slice(folder ? 0 : 1), safe];
}

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      seed: { type: "string", default: "1" },
      soup: { type: "string", default: "500" },
      "every-page": { type: "boolean", default: false },
    },
  });
  const [binary, folder] = positionals;
  const [seed, count] = [Number(values.seed), Number(values.soup)];
  if (!binary || !Number.isInteger(seed) || !(count >= 5)) throw new Error(USAGE);

  const tab = await Tab.open();
  const scratch = mkdtempSync(path.join(tmpdir(), "tureen-sanitize-"));
  try {
    console.log(`Chromium ${tab.version}, seed ${seed}`);
    const comparison = new Comparison(tab, new Tureen(path.resolve(binary)), scratch);
    const everyPage = values["every-page"];
    const tallies = await compareAll(comparison, folder, { seed, count, everyPage });
    return tallies.map((tally) => tally.report()).every(Boolean) ? 0 : 1;
  } finally {
    rmSync(scratch, { recursive: true });
    await tab.close();
  }
}

process.exitCode = await main().catch((error) => {
  console.error(error.message);
  return 2;
});
