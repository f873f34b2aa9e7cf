// What a document and its nodes share: the input, and the way to its tree in the module.

import { Page } from "../wasm/tureen.js";
import type { Document } from "./document.js";
import { Resident } from "./engine.js";
import { Node } from "./node.js";
import { encode, toJson } from "./text.js";

/** @internal The options of `parse`, as the module takes them. */
export type Recipe = Record<string, unknown> & { url?: string };

/** @internal */
export class Source {
  readonly document: Document;
  readonly input: string | Uint8Array;
  readonly recipe: Recipe;
  readonly #page: Resident<Page>;
  /** There is one object for each node, so that `===` and a `Set` work. */
  readonly #nodes = new Map<number, Node>();

  constructor(document: Document, input: string | Uint8Array, recipe: Recipe) {
    this.document = document;
    this.input = input;
    this.recipe = recipe;
    this.#page = residentPage(input, toJson(recipe));
  }

  use<T>(work: (page: Page) => T): T {
    return this.#page.use(work, this.node);
  }

  /** As `use`, for an answer in JSON. */
  read(work: (page: Page) => string): unknown {
    return JSON.parse(this.use(work));
  }

  readonly node = (index: number): Node => {
    let node = this.#nodes.get(index);
    if (!node) this.#nodes.set(index, (node = new Node(this, index)));
    return node;
  };

  nodeOrNull(index: number | undefined): Node | null {
    return index === undefined ? null : this.node(index);
  }

  nodes(indexes: Iterable<number>): Node[] {
    const nodes = [];
    for (const index of indexes) nodes.push(this.node(index));
    return nodes;
  }

  /** Turns a record's `node` from an index into the node, which JSON and copies then leave out. */
  withNode(record: { node: number }): unknown {
    const value = this.node(record.node);
    return Object.defineProperty(record, "node", { value, enumerable: false });
  }
}

/** The cache holds this closure, so it must not see the document and its nodes. */
function residentPage(input: string | Uint8Array, options: string): Resident<Page> {
  return new Resident(() => {
    const isText = typeof input === "string";
    const page = new Page(isText ? encode(input) : input, isText, options);
    return [page, page.weight()];
  });
}
