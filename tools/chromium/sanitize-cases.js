// The configurations and the soup on which the sanitizer is compared with Chromium's.

import { Random, wildSoup } from "./soup.js";

const SVG = "http://www.w3.org/2000/svg";
const MATH = "http://www.w3.org/1998/Math/MathML";
const XLINK = "http://www.w3.org/1999/xlink";

/** `undefined` is the default configuration, which is the preset `standard`. */
export const CONFIGURATIONS = {
  standard: undefined,
  empty: {},
  removing: {
    removeElements: ["img", "style", { name: "desc", namespace: SVG }],
    replaceWithChildrenElements: ["div", "span", "template", { name: "mi", namespace: MATH }],
    removeAttributes: ["class", { name: "href", namespace: XLINK }],
    removeProcessingInstructions: ["php"],
    comments: true,
  },
  allowing: {
    elements: [
      ..."html head body div p b ul li table tbody tr td form script".split(" "),
      { name: "a", attributes: ["href"], removeAttributes: ["title"] },
      ...["svg", "a", "set"].map((name) => ({ name, namespace: SVG })),
    ],
    replaceWithChildrenElements: ["span", "section", "main"],
    attributes: ["title", "onclick", "action", "attributeName", { name: "href", namespace: XLINK }],
    dataAttributes: true,
    javascriptURLs: true,
  },
};

// What the sanitizing algorithm has a step for, and the parser's soup lacks.
const ATTRIBUTES = `
  onclick=a ONERROR=a data-a=b href=javascript:a href='&#1;Java&#9;Script:a' href=tel:1
  xlink:href=javascript:a action=javascript:a formaction=javascript:a cite=javascript:a
  src=javascript:a attributeName=href attributeName=xlink:href attributeName=fill style=top:0
`
  .trim()
  .split(/\s+/);
const TAGS = ["<a>", "<area>", "<svg><a>", "<svg><set>", "<svg><animate>", "<svg><use>", "<form>"];

export function soup(seed, count) {
  const random = new Random(seed);
  const sometimes = (odds, items) => (random.below(odds) === 0 ? random.pick(items) : "");
  return wildSoup(seed, count).map((markup) =>
    markup
      .replace(/<(?=[a-z])/g, () => `${sometimes(12, TAGS)}<`)
      .replace(/<[a-z]+(?=[ >])/g, (tag) => `${tag} ${sometimes(2, ATTRIBUTES)}`),
  );
}

/** Small configurations, about half of which break one of the standard's rules. */
export function randomConfigurations(seed, count) {
  const random = new Random(seed);
  const some = (items) => items.filter(() => random.below(3) === 0);
  const attributes = () => some(["title", "href", "class", "data-a", "onclick"]);
  const elements = () => some(["p", "b", "a", "td", "script", { name: "svg", namespace: SVG }]);
  const fields = (makers) =>
    Object.fromEntries(some(Object.entries(makers)).map(([key, make]) => [key, make()]));
  const withLists = (name) => ({ name, ...fields({ attributes, removeAttributes: attributes }) });
  const flag = () => random.below(2) === 0;
  return Array.from({ length: count }, () =>
    fields({
      elements: () => [...["div", "i", "li"].map(withLists), ...elements()],
      removeElements: elements,
      replaceWithChildrenElements: elements,
      attributes,
      removeAttributes: attributes,
      processingInstructions: () => some(["a", { target: "php" }]),
      comments: flag,
      dataAttributes: flag,
    }),
  );
}
