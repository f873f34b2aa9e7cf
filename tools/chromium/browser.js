// A Chromium tab that parses and lays out markup, and does nothing else: no page scripts, no
// network, and no page styles unless they are asked for.

import { isUtf8 } from "node:buffer";
import { existsSync } from "node:fs";
import path from "node:path";
import { chromium } from "playwright-core";

// Never looked up: requests for it are answered from memory.
const ADDRESS = "http://tureen.invalid/";

// The policy turns off `style` elements and attributes while leaving them in the tree, and the
// sandbox stops `<meta http-equiv=refresh>`.
const POLICY = "default-src 'none'; img-src data:; sandbox allow-same-origin";

function findChromium() {
  const found = (process.env.PATH ?? "")
    .split(path.delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => path.join(folder, name)))
    .find(existsSync);
  if (!found) throw new Error("chromium is not on PATH");
  return found;
}

// Chromium decodes the bytes itself, except for UTF-8 that does not say so in time: it never
// guesses UTF-8, and it can miss a `meta` beyond the first 1024 bytes, where the standard starts over.
function contentType(bytes) {
  const meta = /<meta[^>]+charset\s*=[\s"']*([\w-]+)/i.exec(bytes.toString("latin1"));
  const needsHelp = meta ? meta.index > 1024 && /^utf-?8$/i.test(meta[1]) : isUtf8(bytes);
  return needsHelp ? "text/html; charset=utf-8" : "text/html";
}

export class Tab {
  #browser;
  #page;
  #pending;
  #policy;

  static async open({ pageStyles = false } = {}) {
    const tab = new Tab();
    tab.#policy = pageStyles ? `${POLICY}; style-src 'unsafe-inline'` : POLICY;
    tab.#browser = await chromium.launch({
      executablePath: findChromium(),
      args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND"],
    });
    tab.#page = await tab.#browser.newPage({ javaScriptEnabled: false, offline: true });
    await tab.#page.route("**/*", (route) => tab.#answer(route));
    await tab.load(Buffer.alloc(0));
    return tab;
  }

  #answer(route) {
    const body = this.#pending;
    if (!body || route.request().url() !== ADDRESS) return route.abort();
    this.#pending = undefined;
    const headers = { "content-type": contentType(body), "content-security-policy": this.#policy };
    return route.fulfill({ body, headers });
  }

  get version() {
    return this.#browser.version();
  }

  /** Shows a file's bytes, which Chromium decodes. */
  async load(bytes) {
    this.#pending = bytes;
    await this.#page.goto(ADDRESS);
  }

  /** Shows a string. Much faster than `load`. */
  async write(markup) {
    await this.run((markup) => {
      document.open();
      document.write(markup);
      document.close();
    }, markup);
  }

  /** Calls a function in the tab. It is sent as source, so it can use nothing outside itself. */
  run(action, argument) {
    return this.#page.evaluate(action, argument);
  }

  close() {
    return this.#browser.close();
  }
}
