// Times the npm package beside cheerio, and beside DOMPurify on jsdom. See ../../README.md.

import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import * as cheerio from "cheerio";
import createPurifier from "dompurify";
import { JSDOM, VirtualConsole } from "jsdom";
import { parse, sanitize } from "tureen";

const SELECTORS = ["a[href]", "div p", "ul > li:first-child"];

const { values, positionals } = parseArgs({
  options: { rounds: { type: "string", default: "3" }, most: { type: "string" } },
  allowPositionals: true,
});
const folder = positionals[0] ?? "../shared/corpus/pages";
const names = readdirSync(folder).filter((name) => name.endsWith(".html"));
// Every tool gets strings, decoded beforehand.
const pages = names
  .sort()
  .slice(0, Number(values.most ?? Infinity))
  .map((name) => parse(readFileSync(path.join(folder, name))).toString());
const megabytes = pages.reduce((sum, page) => sum + Buffer.byteLength(page), 0) / 1e6;

/** @typedef {(page: string) => number} Work It returns the size of its result. */

/**
 * The tools take turns. Each one's time is the sum of its best time for each page.
 *
 * @param {string} title
 * @param {string} unit What the results count.
 * @param {number} target
 * @param {Record<string, Work>} tools The first is tureen.
 */
async function race(title, unit, target, tools) {
  const entrants = Object.entries(tools).map(([name, work]) => {
    return { name, work, best: pages.map(() => Infinity), total: 0 };
  });
  for (let round = 0; round < Number(values.rounds); round++) {
    for (const entrant of entrants) {
      entrant.total = 0;
      for (const [index, page] of pages.entries()) {
        const start = performance.now();
        entrant.total += entrant.work(page);
        entrant.best[index] = Math.min(entrant.best[index] ?? Infinity, performance.now() - start);
        // jsdom lets go of a page only between turns of the event loop.
        await new Promise(setImmediate);
      }
    }
  }
  const seconds = entrants.map(({ best }) => best.reduce((sum, it) => sum + it) / 1000);
  console.log(`\n## ${title} (target: ${target} times)\n`);
  console.log(`| tool | MB/s | times tureen's time | ${unit} |\n| --- | --- | --- | --- |`);
  for (const [index, { name, total }] of entrants.entries()) {
    const [own = NaN, ours = NaN] = [seconds[index], seconds[0]];
    console.log(
      `| ${name} | ${(megabytes / own).toFixed(1)} | ${(own / ours).toFixed(1)} | ${total} |`,
    );
  }
}

const count = (/** @type {(selector: string) => { length: number }} */ select) =>
  SELECTORS.reduce((sum, selector) => sum + select(selector).length, 0);

console.log(`${pages.length} pages, ${megabytes.toFixed(1)} MB, Node ${process.version}`);

await race("Parse and select", "matches", 8, {
  tureen(page) {
    const document = parse(page);
    return count((selector) => document.select(selector));
  },
  // With scripting off it builds the same tree.
  cheerio: (page) => count(cheerio.load(page, { scriptingEnabled: false })),
});

const purifier = createPurifier(new JSDOM("", { virtualConsole: new VirtualConsole() }).window);
await race("Sanitize", "characters kept", 30, {
  tureen: (page) => sanitize(page).length,
  "DOMPurify on jsdom": (page) => purifier.sanitize(page).length,
});
