// What the readers in JavaScript share. The README describes what a reader prints.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

/** Loads a package from the folder that `NODE_PATH` names, which `import` would not search. */
export const load = createRequire(import.meta.url);

export const VALUE = { value: true };

export const choice = (condition, branches, loop = false) => ({
  choice: condition,
  branches,
  loop,
});

/** A component, which may put its content anywhere. */
export const component = (content) => [VALUE, { apart: content }];

/** Text that a compiler has decoded, as markup. */
export const escape = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

/** An element as markup, with those of its `[name, value]` attributes that bear on layout. */
export function element(name, attributes, content) {
  const kept = attributes
    .filter(([key]) => ["class", "style", "type"].includes(key))
    .map(([key, value]) => ` ${key}="${escape(value).replaceAll('"', "&quot;")}"`);
  return [`<${name}${kept.join("")}>`, content, `</${name}>`];
}

/** A syntax tree as JSON, without the keys that match `positions`. */
export const withoutPositions = (tree, positions) =>
  JSON.stringify(tree, (key, value) => (positions.test(key) ? undefined : value));

/** Answers each path on standard input. `compile` throws on bad syntax; `read` takes its result. */
export function serve(compile, read) {
  const answer = (source) => {
    let compiled;
    try {
      compiled = compile(source);
    } catch (error) {
      return { error: error.message };
    }
    const code = [];
    return { output: read(compiled, code, source), code };
  };
  for (const path of readFileSync(0, "utf8").split("\n").filter(Boolean)) {
    console.log(JSON.stringify(answer(readFileSync(path, "utf8"))));
  }
}
