// Starts the playground, and gives it pages: the examples, and files that are chosen or dropped.

import { init, parse } from "tureen/manual";
import { byId, messageOf } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import { Playground } from "./playground.js";

const status = byId("status", HTMLElement);
const examples = byId("examples", HTMLSelectElement);
const chooser = byId("file", HTMLInputElement);

try {
  await init(new URL("tureen.wasm", import.meta.url));
} catch (error) {
  status.textContent = `The parser cannot be loaded: ${messageOf(error)}`;
  throw error;
}

const playground = new Playground(() => (examples.value = ""));

function openExample(name: string | undefined): void {
  const example = EXAMPLES.find((it) => it.name === name);
  playground.open(example?.source ?? "", example?.query ?? "");
  examples.value = example?.name ?? "";
}

async function openFile(file: File | undefined): Promise<void> {
  if (!file) return;
  try {
    // As bytes, so that the encoding is found as in a browser.
    playground.open(
      parse(await file.arrayBuffer())
        .toString()
        .replace(/^\uFEFF/, ""),
    );
  } catch (error) {
    status.textContent = `${file.name} cannot be opened: ${messageOf(error)}`;
  }
}

examples.append(...EXAMPLES.map(({ name }) => new Option(name)));
examples.addEventListener("change", () => openExample(examples.value));
byId("open", HTMLElement).addEventListener("click", () => chooser.click());
chooser.addEventListener("change", () => {
  void openFile(chooser.files?.[0]);
  // Or choosing the same file again would be no change.
  chooser.value = "";
});

for (const type of ["dragover", "dragleave", "drop"] as const) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // The browser would leave the playground, and run the file.
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") void openFile(event.dataTransfer.files[0]);
  });
}

openExample(EXAMPLES[0]?.name);
