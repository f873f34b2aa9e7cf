// The command line of the scripts that compare whole folders.

import { readdirSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { Tureen } from "./tureen.js";

/** Reads `TUREEN FOLDER... [--every N]`. */
export function tureenAndFiles(script) {
  const options = { every: { type: "string", default: "1" } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const [binary, ...folders] = positionals;
  const files = folders
    .flatMap((folder) => readdirSync(folder).map((it) => path.join(folder, it)))
    .filter((_, index) => index % Number(values.every) === 0);
  if (files.length === 0) throw new Error(`usage: node ${script} TUREEN FOLDER... [--every N]`);
  return { tureen: new Tureen(path.resolve(binary)), files };
}
