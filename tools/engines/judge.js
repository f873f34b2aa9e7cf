// Checks that `fmt`, `scrub` and `check --fix` harm no real template, in the eyes of its own engine.
// Exits with 1 if they do.

import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { judgeAdmin } from "./admin.js";
import { install } from "./install.js";
import { judgeLanguage } from "./language.js";
import { PROJECTS } from "./projects.js";
import { failures, printFindings, printTable } from "./report.js";
import { layoutWith } from "./shown.js";
import { Tureen } from "./tureen.js";

const USAGE =
  "usage: tools/engines/run TUREEN FOLDER [LANGUAGE...] [--show COUNT] [--name-dialect]";
const OPTIONS = { show: { type: "string", default: "3" }, "name-dialect": { type: "boolean" } };

/** Calls `action` for each item, on as many at once as there are cores. */
async function inParallel(items, action) {
  const results = [];
  const queue = items.entries();
  const work = async () => {
    for (const [at, item] of queue) results[at] = await action(item);
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return results;
}

async function main() {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  const [binary, folder, ...named] = positionals;
  if (!folder || named.some((it) => !Object.hasOwn(PROJECTS, it))) {
    throw new Error(`${USAGE}\nlanguages: ${Object.keys(PROJECTS).join(" ")}`);
  }
  const languages = named.length > 0 ? named : Object.keys(PROJECTS);
  const root = path.resolve(folder);
  await install(root, languages);

  const layout = layoutWith(createRequire(path.join(root, "engines/node/"))("parse5"));
  const verdicts = await inParallel(languages, async (language) => {
    const tureen = new Tureen(
      path.resolve(binary),
      values["name-dialect"] ? ["--dialect", language] : [],
    );
    const verdict = await judgeLanguage({ root, tureen, layout }, language);
    if (language === "django") await judgeAdmin(root, verdict);
    printFindings(verdict, Number(values.show));
    return verdict;
  });
  printTable(verdicts);
  const reasons = [...failures(verdicts, { isEveryLanguage: named.length === 0 })];
  for (const reason of reasons) console.log(`FAIL ${reason}`);
  return reasons.length > 0 ? 1 : 0;
}

process.exitCode = await main().catch((error) => {
  console.error(error.message);
  return 2;
});
