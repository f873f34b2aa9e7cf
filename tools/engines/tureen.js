// Runs the binary under test on copies of a language's files, once for each command.

import fs from "node:fs";
import { run } from "./install.js";

export const FIX = "check --fix";
export const COMMANDS = ["fmt", "scrub", "scrub --minify", FIX];

export class Tureen {
  #binary;
  #flags;

  /** `flags` are given to every command. */
  constructor(binary, flags) {
    this.#binary = binary;
    this.#flags = flags;
  }

  /** Status 2 is for files that it refuses, which then have no row. */
  async #rows(command, cwd, files) {
    const args = [...command.split(" "), ...this.#flags, "--json", ...files];
    const output = await run(this.#binary, args, { cwd, statuses: [0, 1, 2] });
    return output
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  }

  /** Copies `from` to `to` and rewrites the copy. Gives the files that were refused. */
  async rewrite(command, from, to, files) {
    fs.rmSync(to, { recursive: true, force: true });
    fs.cpSync(from, to, { recursive: true });
    const rows = await this.#rows(`${command} --write`, to, files);
    const done = new Set(
      rows.filter((row) => "changed" in row && !row.gave_up).map((row) => row.path),
    );
    return files.filter((file) => !done.has(file));
  }

  /** The files that `fmt` would change. */
  async unformatted(folder, files) {
    return (await this.#rows("fmt --check", folder, files))
      .filter((row) => row.changed)
      .map((row) => row.path);
  }

  async errors(folder, files) {
    return (await this.#rows("check", folder, files)).filter((row) => row.severity === "error");
  }
}
