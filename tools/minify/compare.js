// Minifies real mail with tureen and with html-minifier-terser, and compares the sizes. Exits with
// 1 if tureen's total for a set of finished mail is more than 2% larger.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { minify } from "html-minifier-terser";
import { Tureen } from "../chromium/tureen.js";

const USAGE = "usage: node compare.js TUREEN AUTHORED_FOLDER CACHE_FOLDER [--each]";
const MOST_EXCESS = 0.02;

// npm packages, and the paths of the mail in each. Nothing in them is run.
const PACKAGES = [
  ["foundation-emails@2.5.1", /^package\/\.download\/templates\/.*\.html$/],
  ["responsive-html-email-template@1.0.0", /^package\/email.*\.html$/],
];

// The peer changes styles that have template syntax, which tureen promises to copy. So the size of
// these is shown, and is not held to the limit.
const TEMPLATES = ["mailgen@2.0.36", /^package\/themes\/.*\.html$/];

// The peer's options for the jobs that tureen does.
const PEER = {
  collapseWhitespace: true,
  removeComments: true,
  removeAttributeQuotes: true,
  collapseBooleanAttributes: true,
  minifyCSS: true,
};
const MODES = [
  ["optional tags dropped", [], { ...PEER, removeOptionalTags: true }],
  ["optional tags kept", ["--keep-optional-tags"], PEER],
];

function filesIn(folder, pattern) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => pattern.test(name));
  return names.sort().map((name) => path.join(folder, name));
}

function unpacked(name, cache) {
  const folder = path.resolve(cache, name);
  if (!existsSync(path.join(folder, "package"))) {
    mkdirSync(folder, { recursive: true });
    const options = { cwd: folder, encoding: "utf8" };
    execFileSync("tar", ["xzf", execFileSync("npm", ["pack", "--silent", name], options).trim()], options);
  }
  return folder;
}

function row(name, ours, theirs) {
  const excess = (100 * (ours / theirs - 1)).toFixed(1);
  return `${name}: ${ours} bytes to the peer's ${theirs} (${ours < theirs ? "" : "+"}${excess}%)`;
}

/** Prints the sizes of a set of files, and returns whether ours is small enough. */
async function compare(tureen, name, files, [, flags, peerOptions], printsEach) {
  const texts = tureen.records("scrub --case keep --quotes keep --tidy-tags=false".split(" "), files);
  const results = tureen.records(["scrub", "--minify", "--minify-css", "--minify-json", ...flags], files);
  let [ours, theirs, count] = [0, 0, 0];
  for (const file of files) {
    const peer = await minify(texts.get(file)[0].html, peerOptions).catch(() => undefined);
    if (peer === undefined) {
      console.log(`     ${file}: left out, as the peer cannot parse it`);
      continue;
    }
    const sizes = [results.get(file)[0].html, peer].map((html) => Buffer.byteLength(html));
    if (printsEach) console.log(`     ${row(file, ...sizes)}`);
    [ours, theirs, count] = [ours + sizes[0], theirs + sizes[1], count + 1];
  }
  const isSmall = count > 0 && ours <= theirs * (1 + MOST_EXCESS);
  const verdict = name === TEMPLATES[0] ? "note" : isSmall ? "ok  " : "FAIL";
  console.log(`${verdict} ${row(`${name}, ${count} files`, ours, theirs)}`);
  return verdict !== "FAIL";
}

const options = { each: { type: "boolean" } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
if (positionals.length !== 3) throw new Error(USAGE);
const [binary, authored, cache] = positionals;
const tureen = new Tureen(path.resolve(binary));
const sets = [
  ["the corpus's mail", filesIn(authored, /^(email|word-outlook)-/)],
  ...[...PACKAGES, TEMPLATES].map(([name, pattern]) => [name, filesIn(unpacked(name, cache), pattern)]),
];
for (const mode of MODES) {
  console.log(mode[0]);
  for (const [name, files] of sets) {
    if (!(await compare(tureen, name, files, mode, values.each))) process.exitCode = 1;
  }
}
