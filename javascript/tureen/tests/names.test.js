// What the package exports is kept for good. A name may be added to names.txt, and never removed.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import ts from "typescript";
import { folder, present, runScript } from "./installed.js";

const RECORD = new URL("names.txt", import.meta.url);

const types = path.join(folder, "node_modules/tureen/lib/api.d.ts");
const program = ts.createProgram([types], { module: ts.ModuleKind.NodeNext, types: [] });
const checker = program.getTypeChecker();
const exported = checker.getExportsOfModule(
  present(checker.getSymbolAtLocation(present(program.getSourceFile(types)))),
);

/** @param {ts.Symbol} name */
const meaningOf = (name) =>
  name.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(name) : name;

/**
 * The members of a class or an interface, static ones too, without those that it inherits.
 *
 * @param {ts.Symbol} name
 */
function membersOf(name) {
  const { members, exports } = meaningOf(name);
  const all = [...(members?.values() ?? []), ...(exports?.values() ?? [])];
  return all.map((it) => it.name).filter((it) => !/^(prototype$|#private$|__)/.test(it));
}

test("the types have the recorded names", () => {
  const names = exported.flatMap((it) => [
    it.name,
    ...membersOf(it).map((member) => `${it.name}.${member}`),
  ]);
  const text = `${names.sort().join("\n")}\n`;
  if (process.env.UPDATE_SNAPSHOTS) writeFileSync(RECORD, text);
  assert.equal(text, readFileSync(RECORD, "utf8"));
});

for (const entry of ["tureen", "tureen/manual"]) {
  test(`${entry} has these values and no others`, () => {
    const script = `console.log(Object.keys(await import("${entry}")).join("\\n"))`;
    assert.deepEqual(runScript(script).trim().split("\n"), [
      "Document",
      "EditError",
      "Editor",
      "LimitError",
      "MainContent",
      "Node",
      "OptionError",
      "Policy",
      "SelectorError",
      "TureenError",
      "XPathError",
      "init",
      "parse",
      "rules",
      "sanitize",
      "sanitizeWithReport",
    ]);
  });
}
