// A Chromium tab that parses and lays out markup, and does nothing else: no page scripts, no
// network, and no page styles unless they are asked for.

import { isUtf8 } from "node:buffer";
import { chromium } from "playwright-core";
import { findChromium } from "./find.js";

// Never looked up: requests for it are answered from memory.
const ADDRESS = "http://tureen.invalid/";

// The policy turns off `style` elements and attributes while leaving them in the tree, and the
// sandbox stops `<meta http-equiv=refresh>`.
const POLICY = "default-src 'none'; img-src data:; sandbox allow-same-origin";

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
  #session;

  /** With `scripting`, a `noscript` is parsed and hidden as for most visitors. Still no script runs. */
  static async open({ pageStyles = false, scripting = false } = {}) {
    const tab = new Tab();
    tab.scripting = scripting;
    tab.#policy = scripting ? `${POLICY} allow-scripts` : POLICY;
    if (pageStyles) tab.#policy += "; style-src 'unsafe-inline'";
    tab.#browser = await chromium.launch({
      executablePath: findChromium(),
      args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND"],
    });
    tab.#page = await tab.#browser.newPage({ javaScriptEnabled: scripting, offline: true });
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
      // Cancels a `<meta http-equiv=refresh>`, which a sandbox that allows scripts lets through.
      if (/http-equiv\W*refresh/i.test(markup)) window.stop();
    }, markup);
  }

  /** Calls a function in the tab. It is sent as source, so it can use nothing outside itself. */
  run(action, argument) {
    return this.#page.evaluate(action, argument);
  }

  /** Sends a command of the DevTools protocol. */
  async send(method, parameters) {
    this.#session ??= await this.#page.context().newCDPSession(this.#page);
    return this.#session.send(method, parameters);
  }

  close() {
    return this.#browser.close();
  }
}
