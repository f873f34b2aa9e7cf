// Each script runs with a small limit on WebAssembly's memory, so that a leak is an error.

import assert from "node:assert/strict";
import { test } from "node:test";
import { runScript } from "./installed.js";

const PAGES_PER_MEBIBYTE = 16;
const LIMITED = [`--wasm-max-mem-pages=${64 * PAGES_PER_MEBIBYTE}`];

const PRELUDE = `
  import assert from "node:assert/strict";
  import { LimitError, parse, Policy } from "tureen";
  const megabyte = "<!--" + "x".repeat(1e6) + "-->";`;

test("a synchronous loop over more than fits frees as it goes, and early nodes still work", () => {
  const script = `${PRELUDE}
    const kept = Array.from({ length: 80 }, (_, n) => parse(megabyte + "<p id=" + n + ">").selectOne("p"));
    console.log(kept[0].get("id"), kept[0].parent.name, kept[79].get("id"));`;
  assert.equal(runScript(script, LIMITED), "0 body 79\n");
});

test("pages that are let go of are not kept on JavaScript's side either", () => {
  const script = `${PRELUDE}
    for (let n = 0; n < 100; n++) parse(Buffer.from(megabyte + n).toString());
    gc();
    const { heapUsed, external } = process.memoryUsage();
    console.log(heapUsed + external);`;
  const withoutLoop = script.replace("n < 100", "n < 30");
  const [few, many] = [withoutLoop, script].map((it) =>
    Number(runScript(it, [...LIMITED, "--expose-gc"])),
  );
  assert.ok(Number(many) - Number(few) < 20e6, `${few} bytes, and then ${many}`);
});

test("running out of memory is a LimitError, after which all goes on working", () => {
  const script = `${PRELUDE}
    const [node, policy] = [parse("<p>Leek").selectOne("p"), new Policy({ tags: ["b"] })];
    for (const _ of [1, 2]) {
      assert.throws(() => parse(megabyte.repeat(70)), LimitError);
      console.log(node.text, policy.clean("<i><b>Miso"));
    }`;
  assert.equal(runScript(script, LIMITED), "Leek <b>Miso</b>\n".repeat(2));
});

test("a trap in a call from within a filter fails the outer call too, and no later one", () => {
  const script = `${PRELUDE}
    const attributeFilter = () => void assert.throws(() => parse(megabyte.repeat(70)), LimitError);
    assert.throws(() => new Policy({ attributeFilter }).clean("<a title=a>"), /crashed/);
    console.log(parse("<p>Leek").text);`;
  assert.equal(runScript(script, LIMITED), "Leek\n");
});

test("a panic is an error that names it, and no later call fails", () => {
  // No input is known to panic, so this asks the module for a node that does not exist.
  const script = `${PRELUDE}
    import { PLACE } from "./node_modules/tureen/lib/scope.js";
    const page = parse("<p>Leek");
    assert.throws(() => page[PLACE].source.node(999).name, /^TureenError: a bug in tureen: panicked/);
    console.log(page.text);`;
  assert.equal(runScript(script), "Leek\n");
});
