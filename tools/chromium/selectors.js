// Which elements each of a spread of selectors matches.

export const SELECTORS = [
  "a[href]", "p", "h1, h2, h3", "ul > li > a", "div p span", "h2 + p", "p ~ ul", "#content, .a",
  ".Active, .clearfix, #B", "[class~=menu]", "[lang|=en]", "a[href^='http']", "img[src$='.PNG' i]",
  "[class*=nav]", "[type=TEXT]", "[*|href]:not(a, link)", "svg *", "foreignObject, [viewBox]",
  ":root > *", ":empty", "li:first-child", "td:last-child", "span:only-child", "p:first-of-type",
  "b:only-of-type", "li:nth-child(2n+1)", "p:nth-last-of-type(-n+2)", ":nth-child(2 of p, .a)",
  ":is(ol, ul) :where(b, a):not([title])", "div:has(> img)", "li:has(ul a)", "p:has(+ p ~ div)",
  "p:not(:has(*))", ":checked", ":default", ":indeterminate", ":disabled", ":enabled",
  ":required", ":optional", ":read-write", ":placeholder-shown", ":open", ":not(:defined)",
  "p:lang(de), b:lang(en)", ":dir(rtl)",
  // Chromium counts an image with `usemap` as a link, which the standard does not.
  ":any-link:not(img)",
];

/** For each selector, the ranks of its matches among all the elements. */
export function chromiumMatches(tab) {
  return tab.run((selectors) => {
    const select = (selector) => [...Document.prototype.querySelectorAll.call(document, selector)];
    const ranks = new Map(select("*").map((element, rank) => [element, rank]));
    return JSON.stringify(selectors.map((it) => select(it).map((element) => ranks.get(element))));
  }, SELECTORS).then(JSON.parse);
}

/**
 * The matches of a selector in each file, by path. An element is known by its name and its place
 * in the source, and those of `*` turn Chromium's ranks into the same terms.
 */
export function tureenMatches(tureen, selector, files) {
  const identify = ({ tag, start, end }) => `<${tag}> at ${start}..${end}`;
  const records = tureen.records(["select", selector], files);
  return new Map([...records].map(([file, matches]) => [file, matches.map(identify)]));
}
