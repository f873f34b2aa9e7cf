// Checks that `scrub` and `fmt` change nothing that Chromium can see. Exits with 1 if they do.

import { readdirSync } from "node:fs";
import path from "node:path";
import { Tab } from "./browser.js";
import { Tally } from "./tally.js";
import { chromiumText } from "./text.js";
import { Tureen } from "./tureen.js";

const USAGE = "usage: node rewrites.js TUREEN FOLDER...";
const UNCHANGED = "scrub --case keep --quotes keep --tidy-tags=false";

// A browser misreads a template, so the crate's own tests hold those to the as-written tree.
const TEMPLATE = /^(django-|go-|handlebars-|jinja-|email-receipt)/;

const serialize = (tab, markup, dropsComments) =>
  tab.run(
    ([markup, dropsComments]) => {
      const { documentElement, compatMode } = new DOMParser().parseFromString(markup, "text/html");
      const html = documentElement.outerHTML;
      return compatMode + (dropsComments ? html.replace(/<!--[^]*?-->/g, "") : html);
    },
    [markup, dropsComments],
  );

const VIEWS = {
  tree: (tab, markup) => serialize(tab, markup, false),
  "tree without comments": (tab, markup) => serialize(tab, markup, true),
  async text(tab, markup) {
    await tab.write(markup);
    // A page that waits for a script to show it would give its `textContent`.
    await tab.run(() => {
      for (const root of document.querySelectorAll("html, body")) {
        if (getComputedStyle(root).display === "none") root.style = "display: block !important";
      }
    });
    return chromiumText(tab);
  },
};

const CHECKS = [
  ["scrub", "tree"],
  ["scrub --case upper --quotes single --line-ends crlf", "tree"],
  ["scrub --quotes minimal --line-ends lf", "tree"],
  [`${UNCHANGED} --close-tags`, "tree"],
  [`${UNCHANGED} --strip-comments`, "tree without comments"],
  [`${UNCHANGED} --collapse-whitespace`, "text"],
  ["scrub --minify", "text"],
  ["fmt", "text"],
];

async function main() {
  const [binary, ...folders] = process.argv.slice(2);
  if (folders.length === 0) throw new Error(USAGE);
  const tureen = new Tureen(path.resolve(binary));
  const files = folders.flatMap((folder) => readdirSync(folder).map((it) => path.join(folder, it)));
  const rewrite = (command) => {
    const records = tureen.records(command.split(" "), files);
    return (file) => records.get(file)[0].html.replace(/^\uFEFF/, "");
  };
  const original = rewrite(UNCHANGED);
  const checks = CHECKS.map(([command, view]) => {
    return { command, view, result: rewrite(command), tally: new Tally(`${command}, ${view}`) };
  });

  const tab = await Tab.open({ pageStyles: true });
  try {
    console.log(`Chromium ${tab.version}`);
    for (const file of files) {
      const before = {};
      for (const { command, view, result, tally } of checks) {
        if (command !== "fmt" && TEMPLATE.test(path.basename(file))) continue;
        before[view] ??= await VIEWS[view](tab, original(file));
        tally.compare(file, await VIEWS[view](tab, result(file)), before[view]);
      }
    }
    return checks.map(({ tally }) => tally.report()).every(Boolean) ? 0 : 1;
  } finally {
    await tab.close();
  }
}

process.exitCode = await main().catch((error) => {
  console.error(error.message);
  return 2;
});
