// Builds the playground as static files, and serves them on this machine alone.

import { once } from "node:events";
import { copyFile, readdir, readFile, rm } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";

const HERE = path.dirname(fileURLToPath(import.meta.url));
const TYPES = new Map([
  [".html", "text/html; charset=utf-8"],
  [".css", "text/css; charset=utf-8"],
  [".js", "text/javascript; charset=utf-8"],
  [".svg", "image/svg+xml"],
  [".wasm", "application/wasm"],
]);

/** @param {string} folder What is in it is replaced. */
export async function build(folder) {
  await rm(folder, { recursive: true, force: true });
  const entryPoints = [path.join(HERE, "src/main.ts")];
  await esbuild.build({ entryPoints, outdir: folder, bundle: true, minify: true, format: "esm" });
  for (const name of ["index.html", "style.css", "icon.svg"]) {
    await copyFile(path.join(HERE, name), path.join(folder, name));
  }
  const module = fileURLToPath(import.meta.resolve("tureen/tureen.wasm"));
  await copyFile(module, path.join(folder, "tureen.wasm"));
}

/**
 * Serves the files that are in a folder now, and nothing else.
 *
 * @param {string} folder
 * @param {number} port 0 takes any that is free.
 */
export async function serve(folder, port) {
  /** @type {Map<string, Buffer>} */
  const files = new Map();
  for (const name of await readdir(folder, { recursive: true })) {
    const isServed = TYPES.has(path.extname(name));
    if (isServed)
      files.set(name.replaceAll(path.sep, "/"), await readFile(path.join(folder, name)));
  }
  const server = createServer((request, response) => {
    const name = request.url?.split("?")[0]?.slice(1) || "index.html";
    const [file, type] = [files.get(name), TYPES.get(path.extname(name))];
    if (file)
      response.writeHead(200, { "content-type": type, "cache-control": "no-cache" }).end(file);
    else response.writeHead(404).end();
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { server, url: `http://127.0.0.1:${address.port}/` };
}
