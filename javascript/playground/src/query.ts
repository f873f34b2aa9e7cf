// What a selector or a path matches.

import { type Document, Node, SelectorError, type Span } from "tureen/manual";

export interface Match {
  text: () => string;
  node?: Node;
  /** What to mark in the source: of an element, only the start tag. */
  span?: Span;
}

export interface Answer {
  language: "CSS" | "XPath";
  matches: Match[];
}

/** A slash, an `@` or a leading call, outside any quotes. */
function looksLikePath(query: string): boolean {
  return /[/@]|^\s*[\w-]*\(/.test(query.replace(/"[^"]*"|'[^']*'/g, ""));
}

/** A query is a selector if it can be read as one. */
export function ask(page: Document, query: string): Answer {
  try {
    if (/::(text|attr)\b/.test(query) && !looksLikePath(query)) {
      return { language: "CSS", matches: page.getall(query).map((text) => ({ text: () => text })) };
    }
    return { language: "CSS", matches: page.select(query).map(nodeMatch) };
  } catch (error) {
    if (!(error instanceof SelectorError && looksLikePath(query))) throw error;
  }
  const result = page.xpath(query, { asNodes: true });
  const matches = (Array.isArray(result) ? result : [result]).map((item): Match => {
    if (item instanceof Node) return nodeMatch(item);
    if (typeof item !== "object") return { text: () => String(item) };
    return {
      text: () => `${item.name}="${item.value}"`,
      node: item.node,
      span: [item.start, item.end],
    };
  });
  return { language: "XPath", matches };
}

function nodeMatch(node: Node): Match {
  const { span, innerSpan } = node;
  const start: Span | undefined = span ? [span[0], innerSpan?.[0] ?? span[1]] : undefined;
  return { text: () => node.toString(), node, span: start };
}
