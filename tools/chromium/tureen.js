// Runs the binary under test.

import { spawnSync } from "node:child_process";

export class Tureen {
  #binary;

  constructor(binary) {
    this.#binary = binary;
  }

  /** What a command prints. Exit status 1 only means "no match". */
  output(...args) {
    const run = spawnSync(this.#binary, args, { encoding: "utf8", maxBuffer: Infinity });
    if (run.error) throw run.error;
    if (run.status !== 0 && run.status !== 1) {
      throw new Error(`tureen ${args.slice(0, 3).join(" ")} failed: ${run.signal ?? run.stderr}`);
    }
    return run.stdout;
  }

  /** The JSON records that a command prints for each of the files, by path. */
  records(args, files) {
    const byPath = new Map(files.map((file) => [file, []]));
    for (const line of this.output(...args, "--json", ...files).split("\n").filter(Boolean)) {
      const record = JSON.parse(line);
      byPath.get(record.path).push(record);
    }
    return byPath;
  }
}
