// Judges every command on the files of one language.

import fs from "node:fs";
import path from "node:path";
import { readAll } from "./engines.js";
import { Original } from "./harm.js";
import { filesIn, isPlain, write } from "./install.js";
import { seedsFor } from "./seeds.js";
import { COMMANDS, FIX } from "./tureen.js";

/** A pattern may happen to match in a comment, so each seed is tried on a few files. */
const FILES_FOR_A_SEED = 10;

const TRUE_ERRORS = new Set(
  fs
    .readFileSync(path.join(import.meta.dirname, "true-errors.txt"), "utf8")
    .split("\n")
    .map((line) => line.split(" # ")[0]),
);
const isTrueError = (language, error) => TRUE_ERRORS.has(`${language}/${error.path} ${error.code}`);

/** Where a command's results are kept, to be looked at after a failure. */
export const resultsFolder = (root, command, language) =>
  path.join(root, "results", command.replace(" --", "-"), language);

function seededCopies(root, language, sources) {
  return seedsFor(language).flatMap((seed, number) => {
    const copies = [];
    for (const [file, source] of sources) {
      const text = source.replace(seed.pattern, seed.replacement);
      if (text === source) continue;
      const copy = path.join(resultsFolder(root, `seed-${number}`, language), file);
      write(copy, text);
      if (copies.push({ file, copy, seed: number }) === FILES_FOR_A_SEED) break;
    }
    return copies;
  });
}

/** Runs the commands. Gives the copies that they changed, and notes the rest in `verdict`. */
async function rewrittenCopies({ root, tureen }, language, sources, verdict) {
  const [folder, files] = [path.join(root, "files", language), [...sources.keys()]];
  const copies = [];
  for (const command of COMMANDS) {
    const results = resultsFolder(root, command, language);
    const refused = await tureen.rewrite(command, folder, results, files);
    verdict.refusals.push(...refused.map((file) => ({ file, command })));
    for (const [file, source] of sources) {
      const copy = path.join(results, file);
      if (fs.readFileSync(copy, "utf8") !== source) copies.push({ file, copy, command });
    }
  }
  for (const file of await tureen.unformatted(resultsFolder(root, "fmt", language), files)) {
    verdict.harms.push({
      file,
      command: "fmt",
      kind: "unstable",
      detail: "a second run changes it",
    });
  }
  for (const error of await tureen.errors(folder, files)) {
    const list = isTrueError(language, error) ? verdict.trueErrors : verdict.falseErrors;
    list.push({ ...error, file: error.path });
  }
  return copies;
}

/** `setup` has the `root` folder, `tureen` and the `layout` function. */
export async function judgeLanguage(setup, language) {
  const { root, layout } = setup;
  const folder = path.join(root, "files", language);
  const sources = new Map(
    filesIn(folder).map((it) => [it, fs.readFileSync(path.join(folder, it), "utf8")]),
  );
  const verdict = { language, harms: [], refusals: [], falseErrors: [], trueErrors: [] };
  const copies = await rewrittenCopies(setup, language, sources, verdict);
  copies.push(...seededCopies(root, language, sources));

  const paths = [
    ...[...sources.keys()].map((it) => path.join(folder, it)),
    ...copies.map((it) => it.copy),
  ];
  const lines = await readAll(root, language, paths);
  const readings = new Map(paths.map((it, at) => [it, lines[at]]));
  const missedSeeds = new Map(seedsFor(language).entries());
  const compiled = new Set();
  for (const file of sources.keys()) {
    const reading = JSON.parse(readings.get(path.join(folder, file)));
    if (reading.error) continue;
    compiled.add(file);
    const original = new Original(reading, layout, isPlain(language, file));
    for (const { copy, command, seed } of copies.filter((it) => it.file === file)) {
      const mayMend = command === FIX && verdict.trueErrors.some((it) => it.file === file);
      const harm = original.harmIn(JSON.parse(readings.get(copy)), { mayMend });
      if (harm && command) verdict.harms.push({ file, command, ...harm });
      else if (harm && harm.kind === missedSeeds.get(seed)?.kind) missedSeeds.delete(seed);
    }
  }
  // A file that its own engine rejects proves nothing either way.
  for (const [key, list] of Object.entries(verdict)) {
    if (Array.isArray(list)) verdict[key] = list.filter((it) => compiled.has(it.file));
  }
  const changed = (command) =>
    copies.filter((it) => it.command === command && compiled.has(it.file)).length;
  return {
    ...verdict,
    files: compiled.size,
    rejected: [...sources.keys()].filter((it) => !compiled.has(it)),
    changed: new Map(COMMANDS.map((command) => [command, changed(command)])),
    missedSeeds: [...missedSeeds.values()],
  };
}
