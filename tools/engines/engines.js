// Runs the reader of a language, which has the real engine compile files.

import path from "node:path";
import { run } from "./install.js";

const reader = (name) => path.join(import.meta.dirname, "readers", name);

function commandFor(language, engines) {
  const libraries = `include_path=${engines}/debian/usr/share/php`;
  const php = ["php", "-d", libraries, "-d", "short_open_tag=0", "-d", "memory_limit=-1"];
  switch (language) {
    case "django":
    case "jinja":
      return ["python3", reader(`read_${language}.py`)];
    case "php":
    case "blade":
    case "twig":
      return [...php, reader(`${language}.php`)];
    case "erb":
    case "liquid":
      return ["ruby", reader(`${language}.rb`)];
    case "go":
      return [`${engines}/go/reader`];
    default:
      return [process.execPath, reader(`${language}.js`)];
  }
}

/** The environment in which each interpreter finds its engines. */
export function environment(root) {
  const engines = path.join(root, "engines");
  return {
    ...process.env,
    PYTHONPATH: `${engines}/python`,
    NODE_PATH: `${engines}/node/node_modules`,
    GEM_PATH: `${engines}/debian/usr/share/rubygems-integration/all`,
  };
}

/** One reading for each file, from one process. Each is JSON, to be parsed when it is needed. */
export async function readAll(root, language, files) {
  const [command, ...args] = commandFor(language, path.join(root, "engines"));
  const input = files.map((file) => `${file}\n`).join("");
  const lines = (await run(command, args, { env: environment(root), input }))
    .split("\n")
    .slice(0, -1);
  if (lines.length !== files.length) {
    throw new Error(
      `the reader of ${language} gave ${lines.length} lines for ${files.length} files`,
    );
  }
  return lines;
}
