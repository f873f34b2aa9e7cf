#!/usr/bin/env node
// The `tureen` command. All that it does is the native program's code, in the module.

import { runCommand } from "../wasm/tureen.js";
import { call } from "./engine.js";
import { TureenError } from "./for-node.js";
import { system, toModulePath } from "./system.js";

try {
  const words = ["tureen", ...process.argv.slice(2).map(toModulePath)];
  process.exitCode = call(() => runCommand(words, system));
} catch (error) {
  console.error("tureen:", error instanceof TureenError ? error.message : error);
  process.exitCode = 2;
}
