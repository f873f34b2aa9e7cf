// Checks that minifying and formatting CSS and JSON change nothing that Chromium can see: the rules
// of each sheet, the declarations of each attribute, every computed style, and each script's data.
// Exits with 1 if they do.

import { tureenAndFiles } from "./arguments.js";
import { Tab } from "./browser.js";
import { Tally } from "./tally.js";

const UNCHANGED = "scrub --case keep --quotes keep --tidy-tags=false";

// Each command, after the same command without the options under test.
const PAIRS = [
  [UNCHANGED, `${UNCHANGED} --minify-css --minify-json`],
  ["fmt", "fmt --format-css --format-json"],
];

/** Runs in the tab. */
function describe() {
  const MOST_COMPUTED = 150;
  // Chromium prints these as they were written: a condition, and a value that waits for a variable.
  // The computed styles show what they mean.
  const asWritten = /@(?:supports|container|media)[^{]*|(?<![\w-])(?!--)[\w-]+: [^;{}]*\b(?:var|env|attr|if)\([^;{}]*/g;
  const printed = (css) => css.replace(asWritten, (it) => it.replace(/\/\*[^]*?\*\/|\s+/g, ""));
  const all = (selector) => [...document.querySelectorAll(selector)];
  const rules = all("style").flatMap((style) => [...(style.sheet?.cssRules ?? [])]);
  const elements = all("body, body *");
  const step = Math.ceil(elements.length / MOST_COMPUTED);
  for (const animation of document.getAnimations()) animation.cancel();
  const computed = (element) =>
    [...element.computedStyleMap()].map(([name, value]) => `${name}: ${value}`).sort();
  const data = (script) => {
    try {
      return JSON.stringify(JSON.parse(script.text));
    } catch {
      return script.text;
    }
  };
  return {
    rules: rules.map((rule) => printed(rule.cssText)).join("\n"),
    attributes: all("[style]").map((it) => printed(it.style?.cssText ?? "")).join("\n"),
    "computed styles": elements.filter((_, index) => index % step === 0).map(computed).join("\n"),
    scripts: all("script").map((it) => data(it)).join("\n"),
  };
}

async function main() {
  const { tureen, files } = tureenAndFiles("styles.js");

  const tallies = new Map();
  const tab = await Tab.open({ pageStyles: true });
  try {
    console.log(`Chromium ${tab.version}`);
    for (const pair of PAIRS) {
      const results = pair.map((command) => tureen.records(command.split(" "), files));
      for (const file of files) {
        const pages = results.map((it) => it.get(file)[0].html.replace(/^\uFEFF/, ""));
        if (pages[0] === pages[1]) continue;
        const seen = [];
        for (const page of pages) {
          await tab.write(page);
          seen.push(await tab.run(describe));
        }
        for (const view of Object.keys(seen[0])) {
          const name = `${pair[1].replace(UNCHANGED, "scrub")}, ${view}`;
          if (!tallies.has(name)) tallies.set(name, new Tally(name));
          tallies.get(name).compare(file, seen[1][view], seen[0][view]);
        }
      }
    }
  } finally {
    await tab.close();
  }
  const outcomes = [...tallies.values()].map((tally) => tally.report());
  return outcomes.length > 0 && outcomes.every(Boolean) ? 0 : 1;
}

process.exitCode = await main().catch((error) => {
  console.error(error.message);
  return 2;
});
