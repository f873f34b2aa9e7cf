import { existsSync } from "node:fs";
import path from "node:path";

export function findChromium() {
  const found = (process.env.PATH ?? "")
    .split(path.delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => path.join(folder, name)))
    .find(existsSync);
  if (!found) throw new Error("chromium is not on PATH");
  return found;
}
