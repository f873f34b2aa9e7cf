// The package as a user has it: its tarball, installed in an empty folder.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

/** The native program, which the package must agree with. */
export const NATIVE = path.resolve(process.env.TUREEN ?? path.join(ROOT, "target/debug/tureen"));

export function emptyFolder() {
  const made = realpathSync(mkdtempSync(path.join(tmpdir(), "tureen-")));
  process.on("exit", () => rmSync(made, { recursive: true, force: true }));
  return made;
}

export const folder = emptyFolder();
const version = /^version = "(.*)"/m.exec(readFileSync(path.join(ROOT, "Cargo.toml"), "utf8"))?.[1];
const tarball = path.resolve(ROOT, process.env.TUREEN_DIST ?? "dist", `tureen-${version}.tgz`);
writeFileSync(path.join(folder, "package.json"), '{ "type": "module" }');
execFileSync("npm", ["install", "--offline", "--no-audit", "--no-fund", tarball], { cwd: folder });
writeFileSync(path.join(folder, "entry.js"), 'export * from "tureen";');

/** @type {unknown} */
const entry = await import(pathToFileURL(path.join(folder, "entry.js")).href);
export const tureen = /** @type {typeof import("tureen")} */ (entry);

/**
 * Runs a script in that folder, and returns what it prints.
 *
 * @param {string} script
 * @param {string[]} flags For Node.
 */
export function runScript(script, flags = []) {
  const words = ["--input-type=module", ...flags, "--eval", script];
  const { status, stdout, stderr } = spawnSync(process.execPath, words, {
    cwd: folder,
    encoding: "utf8",
  });
  assert.equal(status, 0, stderr);
  return stdout;
}

/**
 * @template T
 * @param {T | null | undefined} value
 * @returns {T}
 */
export function present(value) {
  assert.ok(value !== null && value !== undefined);
  return value;
}
