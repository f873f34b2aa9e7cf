// Compares the accessibility rules with Chromium's accessibility tree, and with axe-core if it is
// given. Style sheets are off, as they are for tureen. Exits with 1 if too many elements differ.

import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { Tab } from "./browser.js";
import { Tureen } from "./tureen.js";

const USAGE =
  "usage: node accessibility.js TUREEN PAGES_FOLDER [--every N] [--from N] [--axe AXE_JS] [--show N]";
const FLOOR = 0.98;

const FIELDS = ["checkbox", "combobox", "listbox", "radio", "searchbox", "slider", "spinbutton", "switch", "textbox"];
const NEED_A_NAME = new Set(["link", "button", "image", "heading", "menuitem", "Iframe", "DisclosureTriangle", ...FIELDS]);

/** Each of axe's rules that one of ours is meant to match. */
const AXE_RULES = {
  "unnamed-image": ["image-alt", "role-img-alt"],
  "unnamed-image-button": ["input-image-alt"],
  "unnamed-svg": ["svg-img-alt"],
  "unnamed-button": ["button-name", "input-button-name"],
  "unnamed-link": ["link-name", "area-alt"],
  "unnamed-field": ["label", "select-name", "aria-input-field-name", "aria-toggle-field-name"],
  "unnamed-summary": ["summary-name"],
  "unnamed-frame": ["frame-title"],
  "empty-heading": ["empty-heading"],
  "unknown-language": ["valid-lang"],
  "unknown-input-purpose": ["autocomplete-valid"],
  "zoom-disabled": ["meta-viewport"],
  "unrecognized-role": ["aria-roles"],
  "undefined-aria-attribute": ["aria-valid-attr"],
  "unsupported-aria-attribute": ["aria-allowed-attr"],
  "role-lacks-state": ["aria-required-attr"],
  "decorative-but-exposed": ["presentation-role-conflict"],
};

/** Counts the elements that both sides report, and those that only one does. */
class Overlap {
  both = 0;
  only = { tureen: [], other: [] };

  add(ours, theirs, describe) {
    for (const rank of ours) {
      if (theirs.has(rank)) this.both += 1;
      else this.only.tureen.push(describe(rank));
    }
    for (const rank of theirs) if (!ours.has(rank)) this.only.other.push(describe(rank));
  }

  /** Prints the counts, and returns the share of the elements on which the sides agree. */
  report(name, other, shown) {
    const { tureen, other: theirs } = this.only;
    console.log(`${name}: both ${this.both}, only tureen ${tureen.length}, only ${other} ${theirs.length}`);
    for (const it of tureen.slice(0, shown)) console.log(`  only tureen: ${it}`);
    for (const it of theirs.slice(0, shown)) console.log(`  only ${other}: ${it}`);
    return this.both / (this.both + tureen.length + theirs.length);
  }
}

/** Numbers the elements, turns the style sheets off, and opens what opens without a script. */
function prepare(tab) {
  return tab.run(() => {
    const all = [...Document.prototype.querySelectorAll.call(document, "*")];
    const tags = all.map((element) => element.cloneNode().outerHTML);
    all.forEach((element, rank) => element.setAttribute("data-rank", rank));
    for (const sheet of document.styleSheets) sheet.disabled = true;
    for (const details of document.querySelectorAll("details")) {
      details.removeAttribute("name");
      details.open = true;
    }
    return tags;
  });
}

/** The rank, role and name of each element in Chromium's accessibility tree. */
async function exposedElements(tab) {
  const ranks = new Map();
  const pending = [(await tab.send("DOM.getDocument", { depth: -1 })).root];
  for (const { attributes = [], backendNodeId, children = [] } of pending) {
    const at = attributes.indexOf("data-rank");
    if (at >= 0) ranks.set(backendNodeId, Number(attributes[at + 1]));
    pending.push(...children);
  }
  const { nodes } = await tab.send("Accessibility.getFullAXTree");
  return nodes
    .filter((node) => !node.ignored && ranks.has(node.backendDOMNodeId))
    .map((node) => ({ rank: ranks.get(node.backendDOMNodeId), role: node.role.value, name: node.name?.value ?? "" }));
}

/** A function that gives the ranks of the elements at whose start tags some codes are reported. */
function tureenFindings(tureen, group, file) {
  const elements = tureen.records(["select", "*", "--scripting"], [file]).get(file);
  const written = [...elements.entries()].filter(([, it]) => it.start !== null);
  written.sort(([, a], [, b]) => a.start - b.start);
  const rows = tureen.records(["check", "--enable", group], [file]).get(file);
  const rankOf = (row) => written.findLast(([, it]) => it.start <= row.start)?.[0];
  // One diagnostic stands for both an image and its link.
  const split = (row) => [
    { ...row, code: "unnamed-image" },
    { ...row.related[0], code: "unnamed-link" },
  ];
  const faults = rows.flatMap((row) => (row.code === "unnamed-image-link" ? split(row) : [row]));
  return (isWanted) => new Set(faults.filter((row) => isWanted(row.code)).map(rankOf));
}

/** The ranks of the elements that each of axe's rules finds fault with. */
function axeFindings(tab) {
  return tab.run(async (rules) => {
    const options = { runOnly: rules, resultTypes: ["violations"], elementRef: true, selectors: false, iframes: false, preload: false };
    const { violations } = await window.axe.run(document, options);
    const ranks = (nodes) => nodes.map((node) => Number(node.element.getAttribute("data-rank")));
    return Object.fromEntries(violations.map(({ id, nodes }) => [id, ranks(nodes)]));
  }, Object.values(AXE_RULES).flat());
}

/** Writes Chromium's role on each element that has no `role`. tureen should call each redundant. */
async function compareRoles(tab, tureen, exposed, scratch, overlap, describe) {
  // A list may spell out its role, so no warning would show that tureen agrees.
  const roles = exposed.filter(({ role }) => /^[a-z]+$/.test(role) && role !== "list");
  const { html, marked } = await tab.run((roles) => {
    const all = [...Document.prototype.querySelectorAll.call(document, "[data-rank]")];
    const marked = roles.filter(({ rank }) => !all[rank].hasAttribute("role") && all[rank] instanceof HTMLElement);
    for (const { rank, role } of marked) all[rank].setAttribute("role", role === "image" ? "img" : role);
    return { html: `<!doctype html>${document.documentElement.outerHTML}`, marked };
  }, roles);
  writeFileSync(scratch, `\uFEFF${html}`);
  const ranks = tureen.records(["select", "*", "--scripting", "--field", "rank=@data-rank"], [scratch]).get(scratch);
  const redundant = tureenFindings(tureen, "redundant-role", scratch)((code) => code === "redundant-role");
  const agreed = new Set([...redundant].map((at) => Number(ranks[at].fields.rank)));
  const roleOf = new Map(marked.map(({ rank, role }) => [rank, role]));
  const theirs = new Set(roleOf.keys());
  overlap.add(new Set([...theirs].filter((rank) => agreed.has(rank))), theirs, (rank) => `${roleOf.get(rank)} ${describe(rank)}`);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    every: { type: "string", default: "10" },
    from: { type: "string", default: "0" },
    show: { type: "string", default: "3" },
    axe: { type: "string" },
  },
});
if (positionals.length !== 2) {
  console.error(USAGE);
  process.exit(2);
}
const [tureen, folder, shown] = [new Tureen(positionals[0]), positionals[1], Number(values.show)];
const all = readdirSync(folder).filter((name) => name.endsWith(".html")).sort();
const pages = all.filter((_, index) => index % Number(values.every) === Number(values.from));
const scratch = mkdtempSync(path.join(tmpdir(), "tureen-"));
const [roles, names] = [new Overlap(), new Overlap()];
const byCode = new Map(Object.keys(AXE_RULES).map((code) => [code, new Overlap()]));
let named = 0;

const tab = await Tab.open({ pageStyles: true, scripting: true });
for (const page of pages) {
  const file = path.join(folder, page);
  await tab.load(readFileSync(file));
  const tags = await prepare(tab);
  const describe = (rank) => `${page} ${tags[rank].slice(0, 160)}`;
  const [exposed, found] = [await exposedElements(tab), tureenFindings(tureen, "accessibility", file)];
  // For the ACT rules only a `role` makes a drawing an image, and an empty `alt` is decoration.
  const isNoImage = (tag) => /^<svg(?![^>]* role=)|^<img[^>]* alt=""/.test(tag);
  const isJudged = ({ rank, role }) => NEED_A_NAME.has(role) && !isNoImage(tags[rank]);
  const unnamed = exposed.filter((it) => isJudged(it) && !it.name.trim());
  named += exposed.filter(isJudged).length - unnamed.length;
  const ours = found((code) => /^unnamed-|^empty-heading/.test(code));
  names.add(ours, new Set(unnamed.map((it) => it.rank)), describe);
  if (values.axe) {
    await tab.send("Runtime.evaluate", { expression: readFileSync(values.axe, "utf8") });
    const theirs = await axeFindings(tab);
    for (const [code, overlap] of byCode) {
      const ranks = AXE_RULES[code].flatMap((rule) => theirs[rule] ?? []);
      overlap.add(found((it) => it === code), new Set(ranks), describe);
    }
  }
  await compareRoles(tab, tureen, exposed, path.join(scratch, "roles.html"), roles, describe);
}
console.log(`${pages.length} pages, Chromium ${tab.version}; ${named} elements need a name and have one`);
await tab.close();
rmSync(scratch, { recursive: true });

const roleShare = roles.report("implicit roles", "Chromium", shown);
names.report("elements without a name", "Chromium", shown);
const differing = names.only.tureen.length + names.only.other.length;
if (values.axe) for (const [code, overlap] of byCode) overlap.report(code, "axe", shown);
process.exitCode = roleShare >= FLOOR && 1 - differing / (named + names.both) >= FLOOR ? 0 : 1;
