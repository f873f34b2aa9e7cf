// The second half of tools/playground.

import { parseArgs } from "node:util";
import { build, serve } from "./site.js";

const FOLDER = "dist/playground";

try {
  const { values } = parseArgs({
    options: { port: { type: "string", default: "8080" }, "build-only": { type: "boolean" } },
  });
  await build(FOLDER);
  if (values["build-only"]) console.log(`The playground is in ${FOLDER}`);
  else console.log(`The playground is at ${(await serve(FOLDER, Number(values.port))).url}`);
} catch (error) {
  console.error(`playground: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 2;
}
