// Has Django render its admin from the rewritten templates, and compares the text that Chromium
// shows with the admin's own stylesheets.

import fs from "node:fs";
import path from "node:path";
import { Tab } from "../chromium/browser.js";
import { chromiumText } from "../chromium/text.js";
import { environment } from "./engines.js";
import { difference } from "./harm.js";
import { run, write } from "./install.js";
import { resultsFolder } from "./language.js";
import { COMMANDS } from "./tureen.js";

const PACKAGE = "django/django";
const SEED = ["contrib/admin/templates/admin/base.html", /\s+(<strong>)/, "$1"];

function seededCopy(root, original) {
  const [file, pattern, replacement] = SEED;
  const copy = resultsFolder(root, "seed-admin", "django");
  fs.cpSync(original, copy, { recursive: true });
  write(
    path.join(copy, file),
    fs.readFileSync(path.join(original, file), "utf8").replace(pattern, replacement),
  );
  return copy;
}

/** For each copy of the templates, the text of each page by its name. */
async function textsOf(root, copies) {
  const script = path.join(import.meta.dirname, "render_admin.py");
  const output = await run("python3", [script, ...copies], { env: environment(root) });
  const tab = await Tab.open({ pageStyles: true });
  try {
    const texts = [];
    for (const line of output.trim().split("\n")) {
      texts.push(new Map());
      for (const [name, markup] of Object.entries(JSON.parse(line))) {
        await tab.write(markup);
        texts.at(-1).set(name, await chromiumText(tab));
      }
    }
    return texts;
  } finally {
    await tab.close();
  }
}

/** Adds to Django's verdict. Call it once the commands have run on Django's files. */
export async function judgeAdmin(root, verdict) {
  const original = path.join(root, "files/django", PACKAGE);
  const rewritten = COMMANDS.map((it) => path.join(resultsFolder(root, it, "django"), PACKAGE));
  const [before, seeded, ...after] = await textsOf(root, [
    original,
    seededCopy(root, original),
    ...rewritten,
  ]);
  const harmsIn = (texts) =>
    [...before]
      .map(([file, text]) => ({ file, ...difference("rendered text", text, texts.get(file)) }))
      .filter((it) => it.kind);
  for (const [at, command] of COMMANDS.entries()) {
    verdict.harms.push(...harmsIn(after[at]).map((harm) => ({ ...harm, command })));
  }
  if (harmsIn(seeded).length === 0)
    verdict.missedSeeds.push({ kind: "rendered text", pattern: SEED[1] });
  console.log(`django: compared ${before.size} rendered pages of the admin`);
}
