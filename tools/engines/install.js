// Puts the engines and the real projects into a folder. What is there and up to date is kept.

import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { DEBIAN_ENGINES, PROJECTS } from "./projects.js";

const here = (name) => path.join(import.meta.dirname, name);

/** What a program prints. It is an error if it ends with a status that is not in `statuses`. */
export function run(command, args, { input = "", statuses = [0], ...options } = {}) {
  return new Promise((resolve, reject) => {
    const finish = (error, stdout) =>
      statuses.includes(error ? error.code : 0) ? resolve(stdout) : reject(error);
    const child = execFile(command, args, { maxBuffer: Infinity, ...options }, finish);
    // A program that ends before it has read its input is reported by its status.
    child.stdin.on("error", () => {}).end(input);
  });
}

export function write(file, content) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, content);
}

/** The paths of the files under a folder, relative to it and sorted. */
export function filesIn(folder) {
  return fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.relative(folder, path.join(entry.parentPath, entry.name)))
    .sort();
}

/** Calls `build` to fill `folder` afresh, unless it was last built from the same `inputs`. */
async function cached(folder, inputs, build) {
  const stamp = `${folder}.stamp`;
  const digest = createHash("sha256").update(inputs.join("\0")).digest("hex");
  if (fs.existsSync(stamp) && fs.readFileSync(stamp, "utf8") === digest) return;
  for (const old of [stamp, folder]) fs.rmSync(old, { recursive: true, force: true });
  fs.mkdirSync(folder, { recursive: true });
  await build(folder);
  fs.writeFileSync(stamp, digest);
}

const label = (project) => project.name.replace("@", "").replace("/", "-");

// Each fetches packages into the current folder, and says how to unpack one.
const REGISTRIES = {
  pypi: {
    fetch: (projects) => [
      "python3",
      ["-m", "pip", "download", "--no-deps", "--only-binary=:all:"].concat(
        projects.map(({ name, version }) => `${name}==${version}`),
      ),
    ],
    fileStart: ({ name, version }) => `${name.replaceAll("-", "_")}-${version}-`,
    unpack: (archive, to) => ["python3", ["-m", "zipfile", "-e", archive, to]],
  },
  npm: {
    fetch: (projects) => [
      "npm",
      ["pack", "--silent", ...projects.map((it) => `${it.name}@${it.version}`)],
    ],
    fileStart: (project) => `${label(project)}-${project.version}.tgz`,
    unpack: (archive, to) => ["tar", ["-xzf", archive, "-C", to, "--strip-components=1"]],
  },
  debian: {
    fetch: (projects) => ["apt-get", ["download", ...projects.map(({ name }) => name)]],
    fileStart: ({ name, version }) => `${name}_${version.replace(":", "%3a")}`,
    unpack: (archive, to) => ["dpkg-deb", ["--extract", archive, to]],
  },
};

/** Downloads the projects' packages, with one call for each registry. */
async function download(root, projects) {
  const fetches = Object.entries(REGISTRIES).map(async ([name, registry]) => {
    const cwd = path.join(root, "downloads", name);
    fs.mkdirSync(cwd, { recursive: true });
    const missing = projects.filter((it) => it.registry === name && !findArchive(root, it));
    if (missing.length > 0) await run(...registry.fetch(missing), { cwd });
  });
  await Promise.all(fetches);
}

function findArchive(root, project) {
  const folder = path.join(root, "downloads", project.registry);
  const start = REGISTRIES[project.registry].fileStart(project);
  const name = fs.readdirSync(folder).find((it) => it.toLowerCase().startsWith(start));
  return name && path.join(folder, name);
}

async function unpack(root, project, to) {
  const archive = findArchive(root, project);
  if (!archive)
    throw new Error(`${project.name} ${project.version} is not to be had: see projects.js`);
  fs.mkdirSync(to, { recursive: true });
  await run(...REGISTRIES[project.registry].unpack(archive, to));
}

/** The `[path, content]` of each file that is taken from an unpacked project. */
function takenFiles(project, folder) {
  const read = (name) => fs.readFileSync(path.join(folder, name), "utf8");
  const isTaken = (name) => project.take.test(`/${name}`);
  const names = filesIn(folder);
  if (!project.inSourceMaps) return names.filter(isTaken).map((name) => [name, read(name)]);
  return names
    .filter((name) => name.endsWith(".map"))
    .map((name) => JSON.parse(read(name)))
    .flatMap((map) => (map.sourcesContent ?? []).map((content, at) => [map.sources[at], content]))
    .filter(([source]) => isTaken(source))
    .map(([source, content]) => [source.replace(/^.*\/src\//, ""), content]);
}

async function installFiles(root, projects, folder) {
  // Copies would count twice and prove nothing more.
  const seen = new Set([""]);
  for (const project of projects) {
    const unpacked = fs.mkdtempSync(path.join(root, "downloads", "unpacked-"));
    await unpack(root, project, unpacked);
    const files = takenFiles(project, unpacked);
    if (files.length === 0)
      throw new Error(`${project.name} has no file that matches ${project.take}`);
    for (const [name, content] of files) {
      if (seen.has(content)) continue;
      seen.add(content);
      write(path.join(folder, label(project), name.replace(/^usr\/share\//, "")), content);
    }
    fs.rmSync(unpacked, { recursive: true });
  }
}

/** Whether a file, by its path under the language's folder, is plain text and not markup. */
export function isPlain(language, file) {
  return PROJECTS[language].some((it) => file.startsWith(`${label(it)}/`) && it.plain?.test(file));
}

function installEngines(root) {
  const engine = (name, sources, build) => {
    const inputs = sources.map((source) => fs.readFileSync(here(source), "utf8"));
    return cached(path.join(root, "engines", name), inputs, build);
  };
  const manifests = ["package.json", "package-lock.json"];
  return Promise.all([
    engine("node", manifests, (cwd) => {
      for (const name of manifests) fs.copyFileSync(here(name), path.join(cwd, name));
      return run("npm", ["ci", "--no-audit", "--no-fund", "--ignore-scripts"], { cwd });
    }),
    engine("python", ["requirements.txt"], (folder) => {
      const pip = ["-m", "pip", "install", "--no-compile", "--target", folder];
      return run("python3", [...pip, "-r", here("requirements.txt")]);
    }),
    engine("go", ["readers/go.go"], (folder) =>
      run("go", ["build", "-o", path.join(folder, "reader"), here("readers/go.go")]),
    ),
  ]);
}

export async function install(root, languages) {
  const describe = (projects) => projects.map((it) => Object.values(it).join(" "));
  const installProjects = async () => {
    await download(root, [...DEBIAN_ENGINES, ...languages.flatMap((it) => PROJECTS[it])]);
    await cached(path.join(root, "engines", "debian"), describe(DEBIAN_ENGINES), async (folder) => {
      for (const engine of DEBIAN_ENGINES) await unpack(root, engine, folder);
    });
    const fill = (language) =>
      cached(path.join(root, "files", language), describe(PROJECTS[language]), (folder) =>
        installFiles(root, PROJECTS[language], folder),
      );
    await Promise.all(languages.map(fill));
  };
  await Promise.all([installEngines(root), installProjects()]);
}
