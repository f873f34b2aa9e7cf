// The tree of a document, in the format of the html5lib suites.

export function tureenTree(tureen, file) {
  return tureen.output("tree", "--html5lib", file).trimEnd();
}

export function chromiumTree(tab) {
  return tab.run(() => {
    const PREFIXES = {
      "http://www.w3.org/2000/svg": "svg ",
      "http://www.w3.org/1998/Math/MathML": "math ",
      "http://www.w3.org/1999/xlink": "xlink ",
      "http://www.w3.org/XML/1998/namespace": "xml ",
      "http://www.w3.org/2000/xmlns/": "xmlns ",
    };
    // A form's controls hide its properties: `<input name=attributes>`.
    const read = (type, name, node) => Reflect.get(type.prototype, name, node);
    const nameOf = (type, node) =>
      (PREFIXES[read(type, "namespaceURI", node)] ?? "") + read(type, "localName", node);

    // Under a content security policy, a nonce moves from the attribute to the property.
    const valueOf = ({ name, value, ownerElement }) =>
      name === "nonce" ? ownerElement.nonce : value;

    function describe(node) {
      if (node instanceof Element) return `<${nameOf(Element, node)}>`;
      if (node instanceof Text) return `"${node.data}"`;
      if (node instanceof Comment) return `<!-- ${node.data} -->`;
      if (node instanceof ProcessingInstruction) return `<?${node.target} ${node.data}?>`;
      if (node instanceof DocumentFragment) return "content";
      const ids = node.publicId || node.systemId ? ` "${node.publicId}" "${node.systemId}"` : "";
      return `<!DOCTYPE ${node.name}${ids}>`;
    }

    const lines = [];
    const waiting = [];
    function awaitChildren(node, indent) {
      const children =
        node instanceof HTMLTemplateElement ? [node.content] : [...read(Node, "childNodes", node)];
      for (const child of children.reverse()) waiting.push([child, indent]);
    }

    awaitChildren(document, "| ");
    while (waiting.length > 0) {
      const [node, indent] = waiting.pop();
      lines.push(indent + describe(node));
      if (node instanceof Element) {
        const attributes = [...read(Element, "attributes", node)]
          .map((attribute) => [nameOf(Attr, attribute), valueOf(attribute)])
          .sort(([a], [b]) => (a < b ? -1 : 1));
        for (const [name, value] of attributes) lines.push(`${indent}  ${name}="${value}"`);
      }
      awaitChildren(node, `${indent}  `);
    }
    return lines.join("\n");
  });
}
