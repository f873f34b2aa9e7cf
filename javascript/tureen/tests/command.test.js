// The package's command against the native program, each in its own copy of one project.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { emptyFolder, folder, NATIVE } from "./installed.js";

const COMMAND = path.join(folder, "node_modules/.bin/tureen");
const BROKEN = "<div>\n  <div>\n    <p>Leek 🍲</b>\n</div>\n";
const UNTIDY = "<ul><li>Leek and potato soup</li><li>Miso soup with tofu</li></ul>";

const FILES = {
  "home/.gitconfig": "[core]\n\texcludesFile = ~/ignored\n",
  "home/ignored": "mine.html\n",
  "site/.git/info/exclude": "local.html\n",
  "site/.gitignore": "build/\n",
  "site/.editorconfig": "root = true\n[*.html]\nindent_size = 4\n",
  "site/tureen.toml": 'exclude = ["vendor"]\n[fmt]\nwidth = 40\n',
  "site/index.html": BROKEN,
  "site/list é.html": UNTIDY,
  "site/windows.html": `\ufeff${UNTIDY}\r\n<p>a</p>\r\n`,
  "site/legacy.html": Buffer.from(`<meta charset=latin1>${UNTIDY}<p>caf\xe9</i>`, "latin1"),
  "site/page.jinja": "{% if a %}<div><p>a</p>{% endif %}</b>",
  "site/view.cshtml": "@model A\n<p>",
  "site/packed.html.gz": gzipSync(BROKEN),
  "site/inner/tureen.toml": '[check]\nignore = ["stray-end-tag"]\n',
  "site/inner/page.html": BROKEN,
  ...Object.fromEntries(
    ["build/a", "vendor/a", ".hidden/a", "mine", "local"].map((it) => [`site/${it}.html`, BROKEN]),
  ),
  "mail/saved.eml": `MIME-Version: 1.0\nContent-Type: text/html\n\n${BROKEN}`,
  "bad/tureen.toml": "[fmt]\nwidht = 1\n",
  "bad/page.html": UNTIDY,
};

/** Both run at one path, which some messages name. */
const project = path.join(emptyFolder(), "project");

/**
 * @param {string} program
 * @param {string} script A line for the shell, in which `tureen` is the program.
 */
function outcomeOf(program, script) {
  fs.rmSync(project, { recursive: true, force: true });
  for (const [name, content] of Object.entries(FILES)) {
    fs.mkdirSync(path.dirname(path.join(project, name)), { recursive: true });
    fs.writeFileSync(path.join(project, name), content);
  }
  fs.chmodSync(path.join(project, "site/list é.html"), 0o640);
  fs.symlinkSync("../bad/page.html", path.join(project, "site/link.html"));
  const env = { PATH: process.env.PATH, HOME: path.join(project, "home"), PROGRAM: program };
  const line = `tureen() { "$PROGRAM" "$@"; }; ${script}`;
  const { status, stdout, stderr } = spawnSync("sh", ["-c", line], {
    cwd: path.join(project, "site"),
    env,
    encoding: "latin1",
  });
  const files = fs
    .readdirSync(project, { recursive: true, encoding: "utf8" })
    .sort()
    .map((name) => {
      const file = path.join(project, name);
      const stats = fs.lstatSync(file);
      return [name, stats.mode, stats.isFile() && fs.readFileSync(file, "latin1")];
    });
  return { status, stdout, stderr, files };
}

/** @type {[script: string, status: number][]} */
const CASES = [
  ["tureen check .", 1],
  ["tureen check --templates --json . ../bad", 2],
  ['CLICOLOR_FORCE=1 tureen check "$PWD/index.html" packed.html.gz', 1],
  ['tureen check --format sarif "$PWD/inner" legacy.html', 1],
  ["tureen check --fix --write --format github .", 0],
  ["tureen check --force-exclude vendor/a.html missing.html view.cshtml index.html/a", 2],
  ["tureen check --stdin-filename inner/new.html --format short < index.html", 1],
  ["tureen check --list-rules && tureen check --explain stray-end-tag", 0],
  [
    "b='--baseline known.json'; tureen check $b --update-baseline . && rm index.html && tureen check $b --prune-baseline .",
    0,
  ],
  ["tureen check --enable soup", 2],
  ["tureen fmt --check .", 1],
  ["tureen fmt --diff --glob '*.html' .", 0],
  ["seq 3000 | sed 's,.*,<div><p>&</p>\\n<br>\\n</div>,' | tureen fmt --diff", 0],
  ["tureen fmt --write --templates .", 0],
  ["cp ../mail/saved.eml unnamed && tureen fmt --write unnamed", 2],
  ["tureen check < packed.html.gz", 1],
  ["cd inner && tureen fmt --write ../link.html ../legacy.html", 0],
  ["cat legacy.html | tureen fmt --config inner/tureen.toml --tabs", 0],
  ["tureen fmt --out-dir ../out . && tureen fmt --out-dir ../out inner", 0],
  ["tureen fmt --max-size 10 index.html", 2],
  ["tureen --version", 0],
];

for (const [script, status] of CASES) {
  test(script, () => {
    const native = outcomeOf(NATIVE, script);
    assert.equal(native.status, status, native.stderr);
    assert.deepEqual(outcomeOf(COMMAND, script), native);
  });
}

test("a closed pipe ends it quietly, with the answer as its status", () => {
  const script =
    "yes '</b>' | head -n 2000 > many.html; { tureen check many.html; echo $? >&2; } | head -c 5";
  const { stdout, stderr } = outcomeOf(COMMAND, script);
  assert.deepEqual([stdout.length, stderr], [5, outcomeOf(NATIVE, script).stderr]);
});

test("an archive is skipped in a folder, and refused if it is named", () => {
  const cause = "only the native program and the Python package read crawls and mail\n";
  const skipped = outcomeOf(COMMAND, "tureen check ../mail");
  assert.equal(skipped.status, 0);
  assert.ok(skipped.stderr.includes(`saved.eml: note: skipped, as ${cause}`), skipped.stderr);
  for (const script of ["tureen check ../mail/saved.eml", "tureen check < ../mail/saved.eml"]) {
    const { status, stderr } = outcomeOf(COMMAND, script);
    assert.equal(status, 2);
    assert.ok(stderr.includes(`: ${cause}`), stderr);
  }
});

test("another subcommand is refused, and the help says where to find it", () => {
  const { status, stdout } = outcomeOf(COMMAND, "tureen --help && tureen select a");
  assert.equal(status, 2);
  assert.match(stdout, /native program/);
});
