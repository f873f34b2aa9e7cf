// Checks that `scrub` and `fmt` change nothing that Chromium can see, and `edit` only what it is
// asked to, with scripts off and on. Exits with 1 if they do.

import path from "node:path";
import { tureenAndFiles } from "./arguments.js";
import { Tab } from "./browser.js";
import { Tally } from "./tally.js";
import { chromiumText } from "./text.js";

const UNCHANGED = "scrub --case keep --quotes keep --tidy-tags=false";

// A browser misreads a template, so the crate's own tests hold those to the as-written tree.
const TEMPLATE = /^(django-|go-|handlebars-|jinja-|email-receipt)/;

/** The tree as markup, without the elements that match `without`. */
async function serialize(tab, markup, { dropsComments = false, without = "", isEdit = false } = {}) {
  if (tab.scripting) await tab.write(markup);
  return tab.run(
    ([markup, scripting, dropsComments, without, isEdit]) => {
      const page = scripting ? document : new DOMParser().parseFromString(markup, "text/html");
      const clean = (root) => {
        const all = (selector) => [...root.querySelectorAll(selector)];
        if (without) for (const element of all(without)) element.remove();
        // With scripts on its markup is text, in which a rewrite may change case and quotes.
        if (scripting) for (const noscript of all("noscript")) noscript.textContent = "";
        for (const { content } of all("template")) if (content) clean(content);
      };
      clean(page.documentElement);
      // A removed element may be the one that made the parser imply the head. The comments after
      // it then stand before `html`, so those that lead the page are listed apart from the tree.
      const leading = [];
      if (isEdit) {
        const walker = page.createTreeWalker(page);
        while (walker.nextNode()) {
          const node = walker.currentNode;
          if (node.nodeType === Node.COMMENT_NODE) leading.push(node);
          else if (node instanceof Element && !node.matches("html, head")) break;
        }
        for (const comment of leading) comment.remove();
      }
      const html = leading.map((it) => `<!--${it.data}-->`).join("") + page.documentElement.outerHTML;
      return page.compatMode + (dropsComments ? html.replace(/<!--[^]*?-->/g, "") : html);
    },
    [markup, tab.scripting, dropsComments, without, isEdit],
  );
}

// A removed element takes its emptied lines along.
const withoutSpace = (html) => html.replace(/\s+/g, "");
const BOILERPLATE = "script, noscript, iframe";

const VIEWS = {
  tree: (tab, markup) => serialize(tab, markup),
  "tree without comments": (tab, markup) => serialize(tab, markup, { dropsComments: true }),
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

/** Returns the tallies of one tab. */
async function compare(tab, files, original, results) {
  const mode = `scripts ${tab.scripting ? "on" : "off"}`;
  const tallies = CHECKS.map(([command, view]) => new Tally(`${command}, ${view}, ${mode}`));
  const removal = new Tally(`edit '${BOILERPLATE}' --remove, ${mode}`);
  for (const file of files) {
    const isTemplate = TEMPLATE.test(path.basename(file));
    // Only a `noscript` is parsed in another way.
    if (tab.scripting && !/<noscript/i.test(original(file))) continue;
    const before = {};
    for (const [index, [command, view]] of CHECKS.entries()) {
      if (command !== "fmt" && isTemplate) continue;
      before[view] ??= await VIEWS[view](tab, original(file));
      const after = await VIEWS[view](tab, results.get(command)(file));
      tallies[index].compare(file, after, before[view]);
    }
    if (isTemplate) continue;
    // What is left must be what a visitor with scripts on had, less those elements. With no
    // `noscript` left, that holds for a visitor with scripts off too.
    if (tab.scripting || !/<noscript/i.test(original(file))) {
      const expected = await serialize(tab, original(file), { without: BOILERPLATE, isEdit: true });
      const found = await serialize(tab, results.get("edit")(file), { isEdit: true });
      removal.compare(file, withoutSpace(found), withoutSpace(expected));
    }
  }
  return [...tallies, removal];
}

async function main() {
  const { tureen, files } = tureenAndFiles("rewrites.js");
  const rewrite = (args) => {
    const records = tureen.records(args, files);
    return (file) => records.get(file)[0].html.replace(/^\uFEFF/, "");
  };
  const original = rewrite(UNCHANGED.split(" "));
  const results = new Map(CHECKS.map(([command]) => [command, rewrite(command.split(" "))]));
  results.set("edit", rewrite(["edit", BOILERPLATE, "--remove"]));

  const tallies = [];
  for (const scripting of [false, true]) {
    const tab = await Tab.open({ pageStyles: true, scripting });
    try {
      if (!scripting) console.log(`Chromium ${tab.version}`);
      tallies.push(...(await compare(tab, files, original, results)));
    } finally {
      await tab.close();
    }
  }
  return tallies.map((tally) => tally.report()).every(Boolean) ? 0 : 1;
}

process.exitCode = await main().catch((error) => {
  console.error(error.message);
  return 2;
});
