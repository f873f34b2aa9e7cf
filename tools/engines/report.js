// Prints the verdicts, and decides whether they pass.

import { COMMANDS, FIX } from "./tureen.js";

const FEWEST_FILES = 2000;
const MOST_REFUSED_OR_FALSE = 0.01;
/** More than this, and it is the reader that is broken. */
const MOST_REJECTED = 0.1;

const countFiles = (...lists) => new Set(lists.flat().map((it) => it.file)).size;
const sum = (verdicts, count) => verdicts.reduce((total, it) => total + count(it), 0);

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups].sort(([, a], [, b]) => b.length - a.length);
}

/** Prints up to `shown` findings of each kind, the most common kind first. */
export function printFindings({ language, harms, refusals, falseErrors }, shown) {
  const print = (items, keyOf, describe) => {
    for (const [key, group] of grouped(items, keyOf)) {
      console.log(`${language}: ${key} (${group.length})`);
      for (const item of group.slice(0, shown)) {
        console.log(`  ${item.file}${describe(item)}`.replaceAll("\n", "\n    "));
      }
    }
  };
  print(
    harms,
    (it) => `${it.command} does harm: ${it.kind}`,
    (it) => `\n${it.detail}`,
  );
  print(
    refusals,
    (it) => `${it.command} refuses`,
    () => "",
  );
  print(
    falseErrors,
    (it) => `false error: ${it.code}`,
    (it) => `:${it.line}:${it.column} ${it.message}`,
  );
}

const COLUMNS = {
  files: (it) => it.files,
  formatted: (it) => it.changed.get("fmt"),
  harmed: (it) => countFiles(it.harms),
  refused: (it) => countFiles(it.refusals),
  "false errors": (it) => countFiles(it.falseErrors),
  "true errors": (it) => countFiles(it.trueErrors),
  "did not compile": (it) => it.rejected.length,
};

export function printTable(verdicts) {
  const row = (name, cell) =>
    console.log(
      name.padEnd(10),
      ...Object.keys(COLUMNS).map((it) => `${cell(it)}`.padStart(it.length + 1)),
    );
  row("", (title) => title);
  for (const verdict of verdicts) row(verdict.language, (title) => COLUMNS[title](verdict));
  row("all", (title) => sum(verdicts, COLUMNS[title]));
}

function* languageFailures({ harms, missedSeeds, rejected, files, changed }) {
  if (harms.length > 0) yield `${countFiles(harms)} files are harmed`;
  for (const { kind, pattern } of missedSeeds)
    yield `the seeded harm "${kind}" at ${pattern} was missed`;
  if (rejected.length > files * MOST_REJECTED)
    yield `the engine rejects ${rejected.length} originals`;
  for (const command of COMMANDS) {
    // Plain `scrub` and the fixes may rightly find nothing to do.
    const mustChange = command !== "scrub" && command !== FIX;
    if (mustChange && changed.get(command) === 0) yield `${command} changed no file`;
  }
}

/** Each reason for which the run fails. */
export function* failures(verdicts, { isEveryLanguage }) {
  for (const verdict of verdicts) {
    for (const failure of languageFailures(verdict)) yield `${verdict.language}: ${failure}`;
  }
  const files = sum(verdicts, COLUMNS.files);
  const unserved = sum(verdicts, (it) => countFiles(it.refusals, it.falseErrors));
  if (unserved >= files * MOST_REFUSED_OR_FALSE) {
    yield `${unserved} of ${files} files are refused or have a false error`;
  }
  if (isEveryLanguage && files < FEWEST_FILES) yield `only ${files} files were judged`;
}
