import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { inspect } from "node:util";
import { folder, present, ROOT, runScript, tureen } from "./installed.js";

const { parse, sanitize, sanitizeWithReport, Policy } = tureen;

test("the tree is a browser's, and each node is one object", () => {
  const page = parse("<table><tr><td class='a b'>Leek<td>Miso</table><template><p>x</template>");
  const [leek, miso] = page.select("table > tbody > tr > td");
  assert.ok(leek && miso);
  assert.equal(leek.nextElementSibling, miso);
  assert.equal(miso.previousSibling, page.selectOne(".a"));
  assert.deepEqual(leek.ancestors.map((it) => it.origin).slice(0, 3), [
    "written",
    "implied",
    "written",
  ]);
  assert.deepEqual(
    [leek.tag, leek.kind, leek.namespace, leek.classes],
    ["td", "element", "html", ["a", "b"]],
  );
  assert.deepEqual(
    [leek.source, leek.outerHtml],
    ["<td class='a b'>Leek", '<td class="a b">Leek</td>'],
  );
  assert.deepEqual(
    [leek.endTag, leek.get("id"), leek.firstChild?.tag, page.root.parent],
    [null, null, null, null],
  );
  assert.deepEqual([leek.closest("tbody")?.span, leek.matches("td:first-child")], [null, true]);
  assert.equal(page.selectOne(present(miso.cssPath)), miso);
  assert.equal(page.nodeAt(present(miso.start)), miso);
  assert.equal(page.selectOne("p"), null);
  assert.equal(page.selectOne("template")?.templateContents?.selectOne("p")?.text, "x");
  assert.deepEqual([...present(leek.parent)], [leek, miso]);
  assert.equal(inspect(leek), "Node <td> at 1:12");
});

test("an attribute may have any name", () => {
  const { attributes } = present(parse("<p __proto__=a constructor=b>").selectOne("p"));
  assert.deepEqual(Object.entries(attributes), [
    ["__proto__", "a"],
    ["constructor", "b"],
  ]);
});

for (const odd of [
  "é",
  "🍲",
  "\ud800",
  "\udc00\ud800",
  "\u{40000}\udbff",
  "\ufeff",
  "\r\n",
  "\0",
]) {
  test(`offsets index the string, and changes keep ${JSON.stringify(odd)}`, () => {
    const html = `${odd}<p title="${odd}">${odd.repeat(40)}<a href="/${odd}" onclick=x>a</a></b>`;
    const slice = (/** @type {{start: number | null, end: number | null} | undefined} */ place) =>
      html.slice(present(place?.start), present(place?.end));
    const page = parse(html);
    const link = present(page.selectOne("a"));
    assert.deepEqual(link.span, [html.indexOf("<a"), html.indexOf("</b>")]);
    assert.equal(link.source, slice(link));
    assert.equal(page.nodeAt(html.indexOf("<a")), link);
    assert.equal(html.slice(...present(link.findAttribute("href")).valueSpan), `/${odd}`);
    assert.equal(page.tokens().map(slice).join(""), html);
    assert.equal(
      page
        .tokens()
        .map((it) => it.source)
        .join(""),
      html,
    );
    assert.equal(slice(page.check().find((it) => it.code === "stray-end-tag")), "</b>");
    assert.ok(slice(page.links()[0]).startsWith("/"));
    assert.equal(
      slice(sanitizeWithReport(html).removals.find((it) => it.name === "onclick")),
      "onclick=x",
    );
    assert.equal(String(page.edit().setText(link, "b").apply()), html.replace(">a<", ">b<"));
    assert.equal(String(page.fix()), html.replace("</b>", ""));
  });
}

test("bytes are decoded as by a browser, indexed as bytes and written back", () => {
  const bytes = Buffer.from("<meta charset=latin1><p>caf\xe9 <b>x</b>", "latin1");
  const page = parse(bytes);
  const expected = Buffer.from("<meta charset=latin1><p>caf\xe9 <b>\xe8</b>", "latin1");
  bytes.fill(0);
  assert.deepEqual(
    [page.encoding, page.encodingSource, page.text],
    ["windows-1252", "declaration", "café x"],
  );
  assert.deepEqual(Buffer.from(page.edit().setText("b", "è").apply().toBytes()), expected);
  assert.equal(parse(new TextEncoder().encode("<p>é<b>").buffer).selectOne("b")?.start, 5);
  assert.equal(parse("<meta charset=latin1><p>é").text, "é");
});

test("options choose the reading", () => {
  assert.equal(parse("<td>a", { fragment: true }).children[0]?.name, "td");
  assert.equal(parse("<p>a", { fileName: "a.vue" }).dialect, "vue");
  assert.equal(parse("<table><tr></tr></table>").asWritten().select("table > tr").length, 1);
  assert.equal(parse("<noscript><p>", { scripting: true }).select("p").length, 0);
  assert.throws(() => parse("<p>", { fileName: "a.cshtml" }).format(), /Razor/);
});

test("XPath gives nodes, strings, numbers and booleans", () => {
  const page = parse("<a href=/1>one</a><a href=/2>two</a>");
  const [first, second] = page.select("a");
  assert.deepEqual(page.xpath("//a/@href | //a/text()"), ["/1", "one", "/2", "two"]);
  assert.deepEqual(
    ["count(//a)", "0 div 0", "string(//a)", "//b or //a"].map((it) => page.xpath(it)),
    [2, NaN, "one", true],
  );
  const variables = { n: 2, text: "two", from: present(first), big: Infinity };
  /** @type {import("tureen").Node[]} */
  const found = page.xpath("$from/../a[$n][. = $text][$big > 1]", { variables });
  assert.ok(found.length === 1 && found[0] === second);
  /** @type {(import("tureen").Attribute & { node: import("tureen").Node })[]} */
  const [attribute] = page.xpath("//@href", { asNodes: true });
  assert.ok(attribute?.start === 3 && attribute.node === first);
});

test("text, links and content", () => {
  const html = readFileSync(path.join(ROOT, "examples/shop.html"), "utf8");
  assert.ok(
    parse(html)
      .chunks(80)
      .every((it) => it.markdown.length <= 80 && it.end <= html.length),
  );
  const page = parse(
    `<title>T</title><nav><a href=/>Home</a></nav><h1>Leek</h1><p hidden>no</p><img src=a.png alt=A>
    <table><tr><th>Soup<tr><td>Miso</table>`,
    { url: new URL("https://shop.example/soups/") },
  );
  assert.equal(page.textWithout("nav, table").trim(), "Leek");
  assert.match(page.innerText({ hidden: true }), /no/);
  assert.equal(page.selectOne("table")?.getText("|", { strip: true }), "Soup|Miso");
  assert.deepEqual(
    page.links().map((it) => it.url),
    ["https://shop.example/", "https://shop.example/soups/a.png"],
  );
  assert.equal(page.links()[1]?.node, page.selectOne("img"));
  assert.doesNotMatch(JSON.stringify(page.links()), /"node"/);
  assert.equal(
    page.selectOne("nav")?.links({ base: "https://b.example" })[0]?.url,
    "https://b.example/",
  );
  assert.equal(page.get("img::attr(src)", { absolute: true }), "https://shop.example/soups/a.png");
  assert.deepEqual(page.getall("th::text, td::text"), ["Soup", "Miso"]);
  assert.equal(page.markdown({ select: "h1" }).trim(), "# Leek");
  assert.doesNotMatch(page.main().markdown(), /Home/);
  assert.deepEqual(
    [page.tables()[0]?.rows, page.tables()[0]?.headerRows],
    [[["Soup"], ["Miso"]], 1],
  );
  assert.deepEqual(parse('<script type=application/ld+json>{"a":1}</script>').metadata.jsonLd, [
    { a: 1 },
  ]);
});

test("edits change only what was asked", () => {
  const page = parse("<UL>\n  <li class='a'>Leek\n  <li id=m>Miso</li>\n</UL><p></p>");
  const edited = page
    .edit()
    .addClass(".a", "b")
    .setAttribute(page.select("#m"), "title", '"')
    .append("p", { text: "<" })
    .append("p", { copy: present(parse("<b>x").selectOne("b")) })
    .apply();
  assert.match(
    String(edited),
    /^<UL>\n {2}<li class='a b'>Leek\n {2}<li id=m title=.*<p>&lt;<b>x<\/b><\/p>$/s,
  );
  assert.equal(edited.selectOne("#m")?.get("title"), '"');
  assert.throws(() => page.edit().remove(edited.select("p")), /another document/);
  const renamed = parse("<h2 class='ml-2' data-a=b>Leek soup</h2>")
    .edit()
    .renameClass("h2", "ml-*", "ms-*")
    .renameAttribute("h2", "data-a", "data-c")
    .setAttributeFrom("h2", "id", "slug");
  assert.deepEqual(renamed.apply().selectOne("h2")?.attributes, {
    class: "ms-2",
    "data-c": "b",
    id: "leek-soup",
  });
  const links = parse("<a href='/a'>a</a><img srcset='/b 1x, /c 2x'>");
  const moved = links.rewriteLinks((link) => (link.value === "/b" ? null : `/x${link.value}`));
  assert.equal(String(moved), "<a href='/x/a'>a</a><img srcset='/b 1x, /x/c 2x'>");
});

test("a refused edit is an error, or is reported and skipped", () => {
  const page = parse("<p>a</p><b>c</b>");
  const editor = page.edit().append("p", { html: "<div>b</div>" }).remove("b");
  const isRefusal = (/** @type {unknown} */ it) =>
    it instanceof tureen.EditError && it.node === page.selectOne("p");
  assert.throws(() => editor.apply(), isRefusal);
  /** @type {unknown[]} */
  const refused = [];
  assert.equal(String(editor.apply({ onError: (it) => refused.push(it) })), "<p>a</p>");
  assert.deepEqual(refused.map(isRefusal), [true]);
});

test("format, scrub and check take their options in camel case", () => {
  const page = parse("<ul><li>a<!-- b --></li></ul>");
  assert.match(String(page.format({ width: 12, tabs: true })), /^<ul>\n\t<li>/);
  assert.equal(String(page.scrub({ stripComments: true })), "<ul><li>a</li></ul>");
  assert.match(
    String(parse("<style>a { color : red }</style>").scrub({ minifyCss: true })),
    /a\{color:red\}/,
  );
  assert.match(
    String(parse("<div class=a> b   c </div>").format({ verbatimClasses: ["a"] })),
    /> b {3}c </,
  );
  assert.equal(
    parse("</b>").check({ severity: { "stray-end-tag": "warning" } })[0]?.severity,
    "warning",
  );
  const codes = (/** @type {import("tureen").CheckOptions} */ options) =>
    parse("<p>a</b>")
      .check(options)
      .map((it) => it.code);
  assert.deepEqual(codes({ ignore: new Set(["stray-end-tag"]) }), []);
  assert.ok(codes({ strict: true }).length > codes({}).length);
  assert.ok(tureen.rules().some((it) => it.code === "stray-end-tag" && it.default));
});

test("the sanitizer takes a preset, options or a policy", () => {
  const html = "<p class=a onclick=x()><a href=javascript:x() title=t>b</a><script>x()</script>";
  assert.equal(sanitize(html), '<p><a title="t">b</a></p>');
  assert.equal(sanitize(html, "text"), "b");
  assert.equal(
    sanitize(html, { tags: ["p"], allowedClasses: { p: new Set(["a"]) } }),
    '<p class="a">b</p>',
  );
  assert.equal(
    Policy.fromJson('{"elements": ["a"], "attributes": []}').clean("<a title=t>b</a>"),
    "<a>b</a>",
  );
  assert.match(sanitize("<p>a", new Policy(), { document: true }), /<body><p>a<\/p>/);
  assert.throws(() => new Policy({ addTags: ["script"] }), tureen.OptionError);
});

test("a filter may use tureen, and may throw", () => {
  const html = "<a title='<b>x</b>' href=/>a</a>";
  const policy = new Policy({
    attributeFilter: (_, name, value) => (name === "title" ? parse(value).text : null),
  });
  assert.equal(policy.clean(html), '<a title="x">a</a>');
  const attributeFilter = () => assert.fail("mine");
  assert.throws(() => sanitize(html, { attributeFilter }), /mine/);
  assert.equal(policy.clean(html), '<a title="x">a</a>');
});

test("errors have classes, and leave later calls working", () => {
  const page = parse("<p>a");
  /** @type {[() => unknown, object][]} */
  const failures = [
    [() => page.select("🍲 >>"), tureen.SelectorError],
    [() => page.select("[a='🍲'] ?"), { name: "SelectorError", span: [9, 10] }],
    [() => page.xpath("//["), tureen.XPathError],
    [() => page.xpath("//*//*", { maxSteps: 1 }), tureen.LimitError],
    [() => parse("<p>abc", { maxSize: 3 }), tureen.LimitError],
    [() => sanitize("<p>abc", { maxSize: 3 }), tureen.TureenError],
    [() => parse("", { encoding: "soup" }), tureen.OptionError],
    [() => parse("", { url: "soup" }), tureen.OptionError],
    [() => page.format({ width: 0 }), tureen.OptionError],
    [() => page.format({ width: NaN }), TypeError],
    [() => page.check({ enable: ["soup"] }), /no rule is called "soup"/],
    [() => page.position(99), RangeError],
    // @ts-expect-error No such option.
    [() => page.scrub({ stripComment: true }), /`stripComment`.*`stripComments`/],
    // @ts-expect-error No such option.
    [() => sanitize("", { ALLOWED_TAGS: [] }), /ALLOWED_TAGS: there is no such option/],
    // @ts-expect-error Not a page.
    [() => parse(undefined), TypeError],
    // @ts-expect-error Not a selector.
    [() => page.select(5), TypeError],
    // @ts-expect-error Not content.
    [() => page.edit().append("p", "<b>"), TypeError],
  ];
  for (const [fail, expected] of failures) {
    assert.throws(fail, expected);
    assert.equal(page.selectOne("p")?.text, "a");
  }
});

test("patterns know Unicode's cases, categories and scripts, and refuse its other properties", () => {
  const page = parse("<p>Żurek<p>борщ<p>42");
  const matching = (/** @type {string} */ pattern) =>
    page.xpath("//p[matches(., $pattern)]/text()", { variables: { pattern } });
  assert.deepEqual(matching("(?i)^ż\\w+\\b"), ["Żurek"]);
  assert.deepEqual(matching("\\p{Lu}"), ["Żurek"]);
  assert.deepEqual(matching("\\p{Cyrillic}"), ["борщ"]);
  assert.throws(() => matching("\\p{Emoji}"), tureen.XPathError);
});

test("a deep page overflows no stack", () => {
  const page = parse("<div>".repeat(20_000) + "a");
  assert.deepEqual([page.select("div").length, page.text], [20_000, "a"]);
});

test("require loads it too", { skip: !process.features.require_module }, () => {
  const script = 'console.log(require("tureen").parse("<p>a").text)';
  assert.equal(runScript(script, ["--input-type=commonjs"]), "a\n");
});

test("the types hold in a strict project with no other packages", () => {
  const code = `import { parse, type Diagnostic } from "tureen";
    export const found: Diagnostic[] = parse("").check({ enable: ["all"] });
    // @ts-expect-error It may be null.
    export const href: string = parse("").select("a")[0].get("href");`;
  writeFileSync(path.join(folder, "typed.ts"), code);
  const tsc = path.join(ROOT, "javascript/node_modules/.bin/tsc");
  const words = ["--noEmit", "--strict", "--module", "nodenext", "typed.ts"];
  const { status, stdout } = spawnSync(tsc, words, { cwd: folder, encoding: "utf8" });
  assert.equal(status, 0, stdout);
});

test("the manual's examples print what their comments say", () => {
  for (const file of ["docs/javascript.md", "javascript/tureen/README.md"]) {
    const examples = [
      ...readFileSync(path.join(ROOT, file), "utf8").matchAll(/^```js\n(.*?)^```$/gms),
    ];
    assert.ok(examples.length > 0);
    for (const [, code = ""] of examples) {
      const expected = [...code.matchAll(/^\s*console\.log.*; \/\/ (.*)$/gm)].map(
        ([, line]) => `${line}\n`,
      );
      assert.equal(runScript(code), expected.join(""));
    }
  }
});
