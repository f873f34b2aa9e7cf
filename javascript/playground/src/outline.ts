// The browser's tree as a list of rows, and where it differs from what was written.

import type { Document, Node, Span } from "tureen/manual";

export const REPAIR_KINDS = ["implied", "closed", "moved", "cloned", "dropped"] as const;
export type RepairKind = (typeof REPAIR_KINDS)[number];

/** One thing that the parser did on its own. */
export interface Repair {
  kind: RepairKind;
  /** Where in the source. It is empty for a tag that is not written. */
  span: Span;
  /** The tag that the parser acts as if it had seen. */
  ghost?: string;
  explanation: string;
  /** A dropped tag has none. */
  row?: Row;
}

export interface Row {
  node: Node;
  parent: Row | undefined;
  depth: number;
  /** Its place in `Outline.rows`, and the place after the last row inside it. */
  index: number;
  end: number;
  /** Its place among the rows of its parent, from 1. */
  rank: number;
  childCount: number;
  /** The only child, if that is a text. It shares the row. */
  text: Node | undefined;
  /** A node that is not written reaches from the first thing in it to the last. */
  span: Span | undefined;
  isWritten: boolean;
  repairs: Repair[];
}

export class Outline {
  readonly rows: Row[] = [];
  /** In source order. */
  readonly repairs: Repair[] = [];
  readonly #rowsByNode = new Map<Node, Row>();
  /** Where the tags start that belong to some element. */
  readonly #usedTags = new Set<number>();

  constructor(page: Document) {
    this.#addRows(page);
    this.#measure();
    this.#findMade(page.toString().length);
    this.#findMoved();
    this.#findClosed(page.toString());
    this.#findDropped(page);
    this.repairs.sort((a, b) => a.span[0] - b.span[0] || ghostOrder(a) - ghostOrder(b));
  }

  rowOf(node: Node | null): Row | undefined {
    for (let it = node; it; it = it.parent) {
      const row = this.#rowsByNode.get(it);
      if (row) return row;
    }
    return undefined;
  }

  /** With a stack of its own, as the page decides how deep the tree is. */
  #addRows(page: Document): void {
    const stack: [Node, Row | undefined][] = page.children.reverse().map((it) => [it, undefined]);
    let topCount = 0;
    for (let next; (next = stack.pop());) {
      const [node, parent] = next;
      if (isBlank(node)) continue;
      const children = (node.templateContents ?? node).children;
      const text = children.length === 1 && children[0]?.kind === "text" ? children[0] : undefined;
      const index = this.rows.length;
      const row: Row = {
        node,
        parent,
        index,
        text,
        depth: parent ? parent.depth + 1 : 0,
        end: index + 1,
        rank: parent ? ++parent.childCount : ++topCount,
        childCount: 0,
        span: node.span ?? text?.span ?? undefined,
        isWritten: node.origin === "written",
        repairs: [],
      };
      this.rows.push(row);
      this.#rowsByNode.set(node, row);
      if (!text) for (const child of children.reverse()) stack.push([child, row]);
    }
  }

  /** Going backwards reaches each row before its parent. */
  #measure(): void {
    for (const { parent, end, span } of this.rows.toReversed()) {
      if (!parent) continue;
      parent.end = Math.max(parent.end, end);
      if (parent.isWritten || !span) continue;
      const [start, stop] = parent.span ?? span;
      parent.span = [Math.min(start, span[0]), Math.max(stop, span[1])];
    }
  }

  #add(repair: Repair): void {
    this.repairs.push(repair);
    repair.row?.repairs.push(repair);
  }

  /** An element with nothing written in it stands where the next thing in the tree does. */
  #findMade(length: number): void {
    let nextStart = length;
    for (const row of this.rows.toReversed()) {
      const { node } = row;
      if (row.isWritten) {
        nextStart = row.span?.[0] ?? nextStart;
        continue;
      }
      const start = (nextStart = row.span?.[0] ?? node.endTag?.start ?? nextStart);
      row.span ??= [start, start];
      const [kind, ghost] = [
        node.origin === "cloned" ? "cloned" : "implied",
        `<${node.name}>`,
      ] as const;
      const explanation =
        kind === "cloned"
          ? `A ${ghost} was cut off before its end tag, so the browser opens a copy here.`
          : `The source has no ${ghost} here, so the browser makes one.`;
      this.#add({ kind, span: [start, start], ghost, explanation, row });
    }
  }

  /** A node was moved if it is written inside a sibling, or outside the element that holds it. */
  #findMoved(): void {
    const holders = new Map<Row, Row | undefined>();
    for (const row of this.rows) {
      const holder = row.parent?.isWritten ? row.parent : row.parent && holders.get(row.parent);
      holders.set(row, holder);
    }
    const lastChildren = new Map<Row | undefined, Row>();
    const hosts = this.#laterSiblingsWrittenEarlier();
    for (const row of this.rows) {
      const before = lastChildren.get(row.parent);
      lastChildren.set(row.parent, row);
      if (!row.isWritten || !row.span) continue;
      const [start, end] = row.span;
      const host = hosts.get(row) ?? (isWrittenIn(start, before) ? before : undefined);
      const holder = holders.get(row);
      if (host) {
        const side = host === before ? "after" : "before";
        const explanation = `It is written inside the <${host.node.name}>, and the browser moves it out, ${side} it.`;
        this.#add({ kind: "moved", span: lastPiece(row.node, [start, end]), explanation, row });
      } else if (holder && start >= (writtenEnd(holder) ?? Infinity)) {
        const explanation = `It is written after the end of the <${holder.node.name}>, and the browser moves it in.`;
        this.#add({ kind: "moved", span: [start, end], explanation, row });
      }
    }
  }

  /** For each row that is written within a later sibling, as in a table, that sibling. */
  #laterSiblingsWrittenEarlier(): Map<Row, Row> {
    const [hosts, earliest] = [new Map<Row, Row>(), new Map<Row | undefined, Row>()];
    for (const row of this.rows.toReversed()) {
      const later = earliest.get(row.parent);
      if (!row.isWritten || !row.span) continue;
      const [start] = lastPiece(row.node, row.span);
      if (later && isWrittenIn(start, later)) hosts.set(row, later);
      else earliest.set(row.parent, row);
    }
    return hosts;
  }

  #findClosed(source: string): void {
    for (const row of this.rows) {
      const { node, span } = row;
      if (node.kind !== "element" || !span) continue;
      const { endTag } = node;
      if (endTag) this.#usedTags.add(endTag.start);
      if (!row.isWritten) continue;
      this.#usedTags.add(span[0]);
      if (endTag || needsNoEndTag(node)) continue;
      // Before the whitespace at its end, as an author would write it.
      const end = span[0] + source.slice(...span).trimEnd().length;
      const explanation = `This <${node.name}> has no end tag, so the browser closes it.`;
      this.#add({ kind: "closed", span: [end, end], ghost: `</${node.name}>`, explanation, row });
    }
  }

  #findDropped(page: Document): void {
    for (const { kind, start, end, name } of page.tokens()) {
      if ((kind !== "start-tag" && kind !== "end-tag") || this.#usedTags.has(start)) continue;
      const explanation =
        kind === "end-tag"
          ? `This </${name}> ends no element, so the browser drops it.`
          : `No <${name}> can start here, so the browser drops the tag.`;
      this.#add({ kind: "dropped", span: [start, end], explanation });
    }
  }
}

function isBlank(node: Node): boolean {
  return node.kind === "text" && /^[\t\n\f\r ]*$/.test(node.data ?? "");
}

/** A void element is serialized without one. */
function needsNoEndTag(element: Node): boolean {
  if (element.firstChild || element.templateContents) return false;
  if (element.namespace !== "html") return element.startTag?.isSelfClosing ?? false;
  return !element.outerHtml.endsWith(`</${element.name}>`);
}

function isWrittenIn(offset: number, row: Row | undefined): boolean {
  if (!row?.isWritten || !row.span || row.node.kind !== "element") return false;
  return row.span[0] < offset && offset < (writtenEnd(row) ?? row.span[1]);
}

function writtenEnd(row: Row): number | undefined {
  return row.node.endTag?.start;
}

/** Text that is moved joins the text that is there already, so its last piece is what moved. */
function lastPiece(node: Node, whole: Span): Span {
  return (node.kind === "text" && node.spans.at(-1)) || whole;
}

/** At one offset, elements close from the inside out, and then open from the outside in. */
function ghostOrder({ kind, row, ghost }: Repair): number {
  if (!row || !ghost) return Number.MAX_SAFE_INTEGER;
  return kind === "closed" ? -row.depth - 1 : row.index;
}
