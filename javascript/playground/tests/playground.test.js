// The playground in Chromium, built from the package and served as `tools/playground` serves it.

import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { findChromium } from "../../../tools/chromium/find.js";
import { emptyFolder, folder, tureen } from "../../tureen/tests/installed.js";
import { build, serve } from "../site.js";

const site = emptyFolder();
await build(site);
// Beside it, a page that imports the installed package with no bundler.
cpSync(path.join(folder, "node_modules/tureen"), path.join(site, "package"), { recursive: true });
const importing =
  'import { parse } from "./package/lib/for-browsers.js"; document.title = parse("<p>Leek").text';
writeFileSync(path.join(site, "plain.html"), `<script type="module">${importing}</script>`);

const { server, url } = await serve(site, 0);
const args = ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
const browser = await chromium.launch({ executablePath: findChromium(), args });
after(async () => {
  await browser.close();
  server.close();
});

const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
page.setDefaultTimeout(120_000);
/** @type {string[]} What must never happen. */
const mishaps = [];
page.on("pageerror", (error) => mishaps.push(error.message));
page.on("dialog", (dialog) => mishaps.push(`dialog: ${dialog.message()}`));
page.on("console", (message) => message.type() === "error" && mishaps.push(message.text()));
await page.goto(url);
await page.locator(".row").first().waitFor();
page.on("request", (request) => request.url().startsWith("data:") || mishaps.push(request.url()));

const source = page.getByRole("textbox", { name: "HTML source" });
const query = page.getByRole("textbox", { name: "CSS selector or XPath" });
const texts = (/** @type {string} */ selector) => page.locator(selector).allTextContents();
const openTab = (/** @type {string} */ name) => page.getByRole("tab", { name }).click();
const waitForText = (/** @type {string} */ selector, /** @type {string} */ hasText) =>
  page.locator(selector, { hasText }).first().waitFor({ state: "attached" });

/** Drops a file on the editor, which updates all views at once. */
async function drop(/** @type {string | Buffer} */ content) {
  await page
    .locator("#query")
    .evaluate((/** @type {HTMLInputElement} */ input) => (input.value = ""));
  await source.evaluate(
    async (target, bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "page.html"));
      const updated = new Promise((resolve) => {
        new MutationObserver(resolve).observe(document.querySelector("#status") ?? target, {
          childList: true,
        });
      });
      target.dispatchEvent(
        new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
      );
      await updated;
    },
    [...Buffer.from(content)],
  );
}

test("what the browser implied, closed, moved, cloned and dropped is marked", async () => {
  assert.deepEqual(await texts("#repairs button"), [
    "4 implied",
    "5 closed",
    "1 moved",
    "1 cloned",
    "1 dropped",
  ]);
  assert.deepEqual(await texts(".ghost.implied"), ["<html>", "<head>", "<body>", "<tbody>"]);
  assert.deepEqual(await texts(".row.moved .label"), ['<div class="offer"> Free bread!']);
  assert.equal((await texts(".mark.dropped")).join(""), "</span>");
});

test("each way of moving a node is found, and tidy markup has none", async () => {
  const moved = async (/** @type {string} */ html) => {
    await drop(html);
    return (await texts(".mark.moved")).join("");
  };
  assert.equal(await moved("<table>a<tr><td>b</table>"), "a");
  assert.equal(await moved("a<table>b</table>"), "b");
  // The second <b> is the ghost of the clone.
  assert.equal(await moved("<b><p>a</b>c</p>"), "<p><b>a</b>c</p>");
  assert.equal(await moved("<head></head><title>a</title>"), "<title>a</title>");
  // The body goes on, so its end tag is what counts for nothing.
  assert.equal(await moved("<body></body><p>a</p>"), "");
  assert.equal((await texts(".mark.dropped")).join(""), "</body>");
  await drop(
    "<!doctype html><html><head></head><body><br><svg><g/></svg><template><p>a</p></template></body></html>\n",
  );
  assert.deepEqual(await texts("#repairs"), ["The browser takes it as written"]);
});

test("the tree and the source follow each other, by keyboard alone", async () => {
  await drop("<p>🍲</p><ul><li>Leek</li><li>Miso</li></ul>");
  await source.focus();
  // Past the tabs and the query.
  for (const key of ["Tab", "Tab", "Tab"]) await page.keyboard.press(key);
  assert.equal(await page.locator(":focus").getAttribute("role"), "tree");
  await page.keyboard.press("End");
  assert.equal((await texts(".mark.chosen")).join(""), "<li>Miso</li>");
  for (const key of ["ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
  assert.deepEqual(await texts('[role=treeitem][aria-expanded="false"]'), ["<ul>"]);
  for (const key of ["Enter", ...Array.from("<ul><", () => "ArrowRight")])
    await page.keyboard.press(key);
  await waitForText('[role=treeitem][aria-selected="true"]', "<li> Leek");
  await page.keyboard.type("b>x</b><");
  await waitForText(".row", "<b> x");
});

test("selectors and paths mark their matches, and a bad one says why", async () => {
  await drop("<a href=/1>one</a><a href=/2>two</a>");
  const answer = async (/** @type {string} */ text) => {
    await query.fill(text);
    return (await texts("#query-status"))[0];
  };
  assert.equal(await answer("a + a"), "CSS: 1 match");
  assert.deepEqual(await texts(".row.match"), ['<a href="/2"> two']);
  assert.equal(await answer("//a/@href"), "XPath: 2 matches");
  assert.equal((await texts(".mark.match")).join(""), "href=/1href=/2");
  assert.equal(await answer("count(//a)"), "XPath: 2");
  assert.equal(await answer("a::text"), "CSS: 2 matches");
  assert.deepEqual(await texts("#matches code"), ["one", "two"]);
  await answer("a >");
  assert.equal(await query.getAttribute("aria-invalid"), "true");
});

test("a problem's fix is applied to the source", async () => {
  await drop("<p>🍲 Leek</b></p>");
  await openTab("Problems");
  await waitForText("#problems", "stray-end-tag");
  await page.getByRole("button", { name: "Fix", exact: true }).click();
  await waitForText("#problems", "No problems found.");
  assert.deepEqual(await texts(".mark.dropped"), []);
});

test("a file is decoded, shown in each form and never run", async () => {
  const html =
    "<meta charset=latin1><h1 onclick=alert(1)>Caf\xe9</h1><img src=/pixel onerror=alert(2)><script>alert(3)</script>";
  await drop(Buffer.from(html, "latin1"));
  await openTab("Formatted");
  assert.ok((await texts("#formatted .cm-line")).includes("<h1 onclick=alert(1)>Café</h1>"));
  await page.keyboard.press("ArrowRight");
  assert.equal((await texts("#markdown .cm-line"))[0], "# Café");
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await texts("#sanitized .cm-line"), ['<h1>Café</h1><img src="/pixel">']);
  await waitForText("#sanitized-notes", "onerror");
  assert.deepEqual(mishaps, []);
});

test("a deep page keeps few rows in the DOM", async () => {
  await openTab("Tree");
  await drop("<div>".repeat(1500));
  await page.getByRole("tree").press("End");
  assert.equal(await page.locator('.row[aria-selected="true"]').getAttribute("aria-level"), "1502");
  assert.ok((await page.locator(".row").count()) < 100);
});

test("nothing is cut off on a narrow screen", async () => {
  await page.setViewportSize({ width: 340, height: 640 });
  await page.getByRole("combobox", { name: "Example" }).selectOption("Tag soup");
  for (const tab of await page.getByRole("tab").all()) {
    await tab.click();
    const outside = await page
      .locator(":is(button, input, select, .pane):visible")
      .evaluateAll((all) =>
        all.filter((it) => it.getBoundingClientRect().right > innerWidth).map((it) => it.outerHTML),
      );
    assert.deepEqual(outside, []);
  }
});

test("the page passes the checker with every rule on, as written and as drawn", async () => {
  const check = (/** @type {string} */ html) =>
    tureen
      .parse(html)
      .check({ enable: ["all"] })
      .map((it) => `${it.code}: ${it.message}: ${html.slice(it.start, it.end)}`);
  assert.deepEqual(check(readFileSync(path.join(site, "index.html"), "utf8")), []);
  await openTab("Tree");
  // CodeMirror puts its styles before the charset, and empty images beside widgets for the caret.
  const drawn = tureen.parse(await page.content()).edit();
  const ours = drawn.remove("head > style, img.cm-widgetBuffer").apply();
  assert.deepEqual(check(String(ours)), []);
  assert.deepEqual(mishaps, []);
});

test("a browser imports the package with no set-up call", async () => {
  const plain = await browser.newPage();
  await plain.goto(`${url}plain.html`);
  await plain.waitForFunction(() => document.title === "Leek", undefined, { timeout: 120_000 });
});
