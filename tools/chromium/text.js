// The text of a document under the default stylesheet.

export function words(text) {
  return text.split(/[ \t\n\r\f]+/).filter(Boolean).join("\n");
}

/** The text of each file, by path. */
export function tureenTexts(tureen, files) {
  return new Map([...tureen.records(["text"], files)].map(([file, [{ text }]]) => [file, text]));
}

/** Changes the document, so call it last. */
export function chromiumText(tab) {
  return tab.run(async () => {
    // Spaces collapse differently around a broken image, and with no network all of them are.
    const PIXEL = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==";
    const select = (selector) => [...Document.prototype.querySelectorAll.call(document, selector)];
    for (const source of select("source, img")) source.removeAttribute("srcset");
    const images = select("img").filter((image) => image instanceof HTMLImageElement);
    for (const image of images) Object.assign(image, { loading: "eager", src: PIXEL });
    await Promise.allSettled(images.map((image) => image.decode()));
    return document.documentElement.innerText;
  });
}
