// Compares tureen with Chromium on real pages and on tag soup. Exits with 1 if they disagree.

import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { Tab } from "./browser.js";
import { chromiumMatches, SELECTORS, tureenMatches } from "./selectors.js";
import { ordinarySoup, wildSoup } from "./soup.js";
import { Tally } from "./tally.js";
import { chromiumText, tureenTexts, words } from "./text.js";
import { chromiumTree, tureenTree } from "./tree.js";
import { Tureen } from "./tureen.js";

const USAGE = "usage: node compare.js TUREEN [PAGES_FOLDER] [--seed N] [--soup COUNT]";

// A document is `{ file, label, show(tab) }`.

function pages(folder) {
  const names = readdirSync(folder).filter((name) => /\.html?$/.test(name));
  return names.sort().map((label) => {
    const file = path.resolve(folder, label);
    return { file, label, show: (tab) => tab.load(readFileSync(file)) };
  });
}

function saved(soup, prefix) {
  return soup.map((markup, index) => {
    const file = `${prefix}-${index}.html`;
    // The byte-order mark leaves nothing to guess about the encoding.
    writeFileSync(file, `\uFEFF${markup}`);
    return { file, label: JSON.stringify(markup), show: (tab) => tab.write(markup) };
  });
}

async function compareTrees(name, documents, tab, tureen) {
  const trees = new Tally(`${name}, tree`);
  for (const { file, label, show } of documents) {
    await show(tab);
    trees.compare(label, tureenTree(tureen, file), await chromiumTree(tab));
  }
  return [trees];
}

async function compareAll(name, documents, tab, tureen, textShare = 1) {
  const trees = new Tally(`${name}, tree`);
  const selectors = new Tally(`${name}, selectors`);
  const wording = new Tally(`${name}, words`, textShare);
  const spacing = new Tally(`${name}, exact text`, textShare);
  const files = documents.map(({ file }) => file);
  const texts = tureenTexts(tureen, files);
  const elements = tureenMatches(tureen, "*", files);
  const matches = SELECTORS.map((selector) => tureenMatches(tureen, selector, files));

  for (const { file, label, show } of documents) {
    await show(tab);
    trees.compare(label, tureenTree(tureen, file), await chromiumTree(tab));
    for (const [index, ranks] of (await chromiumMatches(tab)).entries()) {
      const ours = matches[index].get(file).join();
      const theirs = ranks.map((rank) => elements.get(file)[rank]).join();
      selectors.compare(`${SELECTORS[index]} in ${label}`, ours, theirs);
    }
    const text = await chromiumText(tab);
    wording.compare(label, words(texts.get(file)), words(text));
    spacing.compare(label, texts.get(file), text);
  }
  return [trees, selectors, wording, spacing];
}

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { seed: { type: "string", default: "1" }, soup: { type: "string", default: "1000" } },
  });
  const [binary, folder] = positionals;
  const [seed, count] = [Number(values.seed), Number(values.soup)];
  if (!binary || !Number.isInteger(seed) || !Number.isInteger(count)) throw new Error(USAGE);

  const tureen = new Tureen(path.resolve(binary));
  const tab = await Tab.open();
  const scratch = mkdtempSync(path.join(tmpdir(), "tureen-soup-"));
  try {
    console.log(`Chromium ${tab.version}, seed ${seed}`);
    const tallies = [];
    if (folder) tallies.push(...(await compareAll("pages", pages(folder), tab, tureen, 0.97)));
    if (count > 0) {
      const ordinary = saved(ordinarySoup(seed, count), path.join(scratch, "ordinary"));
      const wild = saved(wildSoup(seed, 2 * count), path.join(scratch, "wild"));
      tallies.push(...(await compareAll("ordinary soup", ordinary, tab, tureen)));
      tallies.push(...(await compareTrees("wild soup", wild, tab, tureen)));
    }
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
