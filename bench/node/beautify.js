// Prints the nanoseconds that js-beautify takes for each file, after a pass to warm up.

/* eslint-disable @typescript-eslint/no-require-imports -- only `require` looks in NODE_PATH */
const { readFileSync } = require("node:fs");
const { html } = require("js-beautify");

const pages = process.argv.slice(2).map((file) => readFileSync(file, "utf8"));
const time = (page) => {
  const start = process.hrtime.bigint();
  html(page, { wrap_line_length: 100, indent_size: 2, indent_scripts: "keep" });
  return process.hrtime.bigint() - start;
};
pages.slice(0, 20).forEach(time);
console.log(pages.map(time).join(" "));
