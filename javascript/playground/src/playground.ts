// Ties the source to its views.

import { type Document, parse, type Span } from "tureen/manual";
import {
  button,
  byId,
  counted,
  element,
  entry,
  fillList,
  messageOf,
  remark,
  shortened,
} from "./dom.js";
import { SourceEditor } from "./editor.js";
import { Outline, type Repair, REPAIR_KINDS, type RepairKind, type Row } from "./outline.js";
import { Problems } from "./problems.js";
import { ask, type Match } from "./query.js";
import { FORMS, Result } from "./results.js";
import { setUpTabs } from "./tabs.js";
import { TreeView } from "./tree.js";

/** If an update takes longer than this, the next waits for a pause in the typing. */
const QUICK_MILLISECONDS = 50;
const PAUSE_MILLISECONDS = 300;
const TREE_HINT = "Choose a node to see it in the source. Enter takes you there.";

const status = byId("status", HTMLElement);
const repairs = byId("repairs", HTMLElement);
const explanation = byId("explanation", HTMLElement);
const query = byId("query", HTMLInputElement);
const queryStatus = byId("query-status", HTMLElement);
const matchList = byId("matches", HTMLElement);
const matchCount = byId("matches-count", HTMLElement);

export class Playground {
  readonly #editor: SourceEditor;
  readonly #tree: TreeView;
  readonly #problems: Problems;
  readonly #results = new Map<string, Result>();
  /** There is none if the source passes a limit. */
  #parsed: { page: Document; outline: Outline } | undefined;
  #tab = "";
  #pendingUpdate: ReturnType<typeof setTimeout> | undefined;
  #isQuick = true;

  constructor(onEdit: () => void) {
    const onChange = () => {
      onEdit();
      clearTimeout(this.#pendingUpdate);
      this.#pendingUpdate = setTimeout(
        () => this.#update(),
        this.#isQuick ? 0 : PAUSE_MILLISECONDS,
      );
    };
    this.#editor = new SourceEditor(byId("source", HTMLElement), onChange, (at) =>
      this.#follow(at),
    );
    this.#tree = new TreeView(
      byId("tree", HTMLElement),
      (row) => this.#showRow(row),
      () => this.#editor.focus(),
    );
    this.#problems = new Problems(this.#editor, this.#reveal);
    for (const [name, form] of Object.entries(FORMS)) {
      this.#results.set(name, new Result(name, form, this.#reveal));
    }
    query.addEventListener("input", () => {
      const first = this.#runQuery();
      if (first) this.#tree.scrollTo(first);
    });
    byId("use-formatted", HTMLElement).addEventListener("click", () => {
      const formatted = this.#results.get("formatted")?.text;
      if (formatted !== undefined && this.#isCurrent) this.#editor.text = formatted;
    });
    setUpTabs((name) => {
      this.#tab = name;
      byId("query-bar", HTMLElement).hidden = name !== "tree" && name !== "matches";
      this.#results.get(name)?.show(this.#parsed?.page);
    });
  }

  open(source: string, newQuery = query.value): void {
    query.value = newQuery;
    this.#editor.text = source;
    this.#update();
  }

  /** Whether the offsets that the views hold are those of the text in the editor. */
  get #isCurrent(): boolean {
    return this.#pendingUpdate === undefined;
  }

  #update(): void {
    clearTimeout(this.#pendingUpdate);
    this.#pendingUpdate = undefined;
    const started = performance.now();
    this.#parse();
    const { page, outline } = this.#parsed ?? {};
    this.#editor.showRepairs(outline?.repairs ?? []);
    this.#editor.mark(undefined);
    this.#tree.show(outline?.rows ?? []);
    this.#summarize(outline?.repairs ?? []);
    this.#explain([]);
    this.#runQuery();
    this.#problems.show(page);
    this.#results.get(this.#tab)?.show(page);
    const { cursor } = this.#editor;
    if (cursor !== undefined) this.#follow(cursor);
    this.#isQuick = performance.now() - started < QUICK_MILLISECONDS;
  }

  #parse(): void {
    try {
      const page = parse(this.#editor.text);
      this.#parsed = { page, outline: new Outline(page) };
      const mode = page.quirksMode === "no-quirks" ? "standards" : page.quirksMode;
      const dialect =
        page.dialect === "html" ? "HTML" : `Written in ${page.dialect}, shown as HTML`;
      status.textContent = `${dialect}, ${mode} mode`;
    } catch (error) {
      this.#parsed = undefined;
      status.textContent = `It cannot be parsed: ${messageOf(error)}`;
    }
  }

  /** A button for each kind of repair, which goes from one to the next. */
  #summarize(all: Repair[]): void {
    const summary = (kind: RepairKind) => {
      const found = all.filter((repair) => repair.kind === kind);
      let next = 0;
      const step = () => this.#showRepair(found[next++ % found.length]);
      const made = button(kind, step, `${found.length.toLocaleString("en")} ${kind}`);
      made.title = "Go to the next";
      return found.length > 0 ? [made] : [];
    };
    repairs.replaceChildren(...REPAIR_KINDS.flatMap(summary));
    if (all.length === 0 && this.#parsed) repairs.append("The browser takes it as written");
  }

  #explain(found: Repair[]): void {
    const parts = found.flatMap((it) => [
      element("span", `badge ${it.kind}`, it.kind),
      `${it.explanation} `,
    ]);
    explanation.replaceChildren(...(parts.length > 0 ? parts : [TREE_HINT]));
  }

  #showRepair(repair: Repair | undefined): void {
    if (!repair || !this.#isCurrent) return;
    this.#editor.reveal(repair.span);
    this.#editor.mark(repair.row?.span ?? repair.span);
    this.#tree.choose(repair.row);
    this.#explain([repair]);
  }

  /** From the tree to the source. */
  #showRow(row: Row): void {
    if (row.span && this.#isCurrent) this.#editor.reveal(row.span);
    this.#explain(row.repairs);
  }

  /** From the source to the tree. */
  #follow(offset: number): void {
    if (!this.#parsed || !this.#isCurrent) return;
    const { page, outline } = this.#parsed;
    const row = outline.rowOf(page.nodeAt(offset));
    const dropped = outline.repairs.find(
      ({ kind, span }) => kind === "dropped" && span[0] <= offset && offset < span[1],
    );
    this.#tree.choose(row);
    // Marking all of a container would tint the whole screen.
    this.#editor.mark(row?.childCount === 0 ? row.span : undefined);
    this.#explain(dropped ? [dropped] : (row?.repairs ?? []));
  }

  readonly #reveal = (span: Span): void => {
    if (!this.#isCurrent) return;
    this.#follow(span[0]);
    this.#editor.reveal(span);
  };

  /** Returns the row of the first match. */
  #runQuery(): Row | undefined {
    let matches: Match[] = [];
    query.ariaInvalid = "false";
    queryStatus.textContent = "";
    matchList.replaceChildren(remark("Type a CSS selector or an XPath expression."));
    try {
      if (this.#parsed && query.value.trim()) {
        const answer = ask(this.#parsed.page, query.value);
        matches = answer.matches;
        queryStatus.textContent = `${answer.language}: ${summarize(matches)}`;
        fillList(matchList, matches, (match) => this.#describe(match), "Nothing matches.");
      }
    } catch (error) {
      query.ariaInvalid = "true";
      queryStatus.textContent = messageOf(error);
    }
    const rows = matches.map(({ node }) => this.#parsed?.outline.rowOf(node ?? null));
    matchCount.textContent = matches.length > 0 ? String(matches.length) : "";
    this.#tree.showMatches(rows);
    if (this.#isCurrent)
      this.#editor.showMatches(matches.flatMap(({ span }) => (span ? [span] : [])));
    return rows[0];
  }

  #describe({ text, span }: Match): HTMLElement {
    const position = span && this.#parsed?.page.position(span[0]);
    const place = position ? { ...position, start: span[0], end: span[1] } : null;
    return entry(place, this.#reveal, element("code", "", shortened(text())));
  }
}

/** A single value, such as that of `count(//a)`, is its own summary. */
function summarize(matches: Match[]): string {
  const [only] = matches;
  const isValue = matches.length === 1 && only && !only.node;
  return isValue ? shortened(only.text(), 30) : counted(matches.length, "match", "matches");
}
