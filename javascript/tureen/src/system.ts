// The operating system, as the command in the module calls on it. See `Host` in tureen-project.

import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { isatty } from "node:tty";
import { getSystemErrorMap } from "node:util";

const IS_WINDOWS = process.platform === "win32";
const ALL_MAY_READ = 0o044;
const RUNS_AS_OWNER = 0o4000;
const PERMISSIONS = 0o7777;

/** The module knows only Unix's paths, so `C:\site` is `/C:/site` to it. */
export function toModulePath(text: string): string {
  return IS_WINDOWS ? text.replaceAll("\\", "/").replace(/^(?=[a-z]:\/)/i, "/") : text;
}

function toSystemPath(text: string): string {
  return IS_WINDOWS ? text.replace(/^\/([a-z]:)(\/|$)/i, "$1/") : text;
}

function typeLetter(entry: fs.Stats | fs.Dirent): string {
  if (entry.isFile()) return "f";
  if (entry.isDirectory()) return "d";
  return entry.isSymbolicLink() ? "l" : "?";
}

/** Another program may have made a stream that we share with it non-blocking. */
function waiting(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      // This is how Windows ends a pipe.
      if (code === "EOF") return 0;
      if (code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    }
  }
}

/** Says which step an error is about. */
function step<T>(what: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new Error(`${what}: ${system.describe(error)[1]}`, { cause: error });
  }
}

/** By the rules of the native program. Node cannot see an ACL or extended attributes. */
function keepAccess(copy: number, original: fs.Stats): void {
  const made = fs.fstatSync(copy);
  if (made.gid !== original.gid) {
    step("its group cannot be kept", () => fs.fchownSync(copy, made.uid, original.gid));
  }
  if (made.uid !== original.uid) {
    try {
      step("its owner cannot be kept", () => fs.fchownSync(copy, original.uid, original.gid));
    } catch (error) {
      const mayChangeHands = (original.mode & (ALL_MAY_READ | RUNS_AS_OWNER)) === ALL_MAY_READ;
      if (!mayChangeHands) throw error;
    }
  }
  step("its permissions cannot be kept", () => fs.fchmodSync(copy, original.mode & PERMISSIONS));
}

function writeBeside(original: string, bytes: Uint8Array): string {
  // A rename would pass over the file's own permissions.
  fs.closeSync(fs.openSync(original, fs.constants.O_WRONLY | fs.constants.O_APPEND));
  const name = path.join(path.dirname(original), `.tureen-${randomBytes(6).toString("hex")}`);
  const copy = step("no copy can be made in its folder", () => fs.openSync(name, "wx", 0o600));
  try {
    fs.writeFileSync(copy, bytes);
    keepAccess(copy, fs.statSync(original));
    fs.fsyncSync(copy);
    return name;
  } catch (error) {
    fs.rmSync(name, { force: true });
    throw error;
  } finally {
    fs.closeSync(copy);
  }
}

export const system = {
  open: (file: string, mode: string) => fs.openSync(toSystemPath(file), mode),
  read: (file: number, buffer: Uint8Array) => waiting(() => fs.readSync(file, buffer)),
  write: (file: number, bytes: Uint8Array) => waiting(() => fs.writeSync(file, bytes)),
  close: (file: number) => fs.closeSync(file),
  isTerminal: isatty,
  metadata(file: string, followsLink: boolean): string {
    const stats = (followsLink ? fs.statSync : fs.lstatSync)(toSystemPath(file));
    return `${typeLetter(stats)}${stats.size}`;
  },
  list(folder: string): string[] {
    const entries = fs.readdirSync(toSystemPath(folder), { withFileTypes: true });
    return entries.map((entry) => typeLetter(entry) + entry.name);
  },
  realPath: (file: string) => toModulePath(fs.realpathSync.native(toSystemPath(file))),
  createFolders: (folder: string) => fs.mkdirSync(toSystemPath(folder), { recursive: true }),
  writeBeside: (file: string, bytes: Uint8Array) =>
    toModulePath(writeBeside(toSystemPath(file), bytes)),
  rename: (from: string, to: string) => fs.renameSync(toSystemPath(from), toSystemPath(to)),
  remove: (file: string) => fs.unlinkSync(toSystemPath(file)),
  variable: (name: string) => (name === "HOME" ? toModulePath(homedir()) : process.env[name]),
  seconds: () => performance.now() / 1000,
  describe(error: unknown): [code: string, message: string] {
    const { code = "", errno = 0, message } = error as NodeJS.ErrnoException;
    const cause = getSystemErrorMap().get(errno)?.[1];
    return [code, cause ? cause.charAt(0).toUpperCase() + cause.slice(1) : message];
  },
};
