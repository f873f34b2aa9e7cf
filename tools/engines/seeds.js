// Harms that are done on purpose to real files, to show on every run that the judge can fail.
// Each is `[kind of harm, pattern, replacement]`, and is a mistake that a rewrite could make.

const LOST_SPACE = ["whitespace", /([\w}:]) (<(?:a|b|span|strong)\b|\{\{|<%=|<\?php)/, "$1$2"];
const LOST_QUOTES = ["markup", /<div class="([\w-]+) ([\w-]+)"/, "<div class=$1 $2"];
const TEMPLATE = [LOST_SPACE, LOST_QUOTES];

const LOST_END = ["compile", /\{%-? *endif *-?%\}/, ""];
const LOWER_CASE = ["code", /(<\/?)([A-Z]\w+Icon|Button)\b/g, (tag) => tag.toLowerCase()];
const wrappedMessage = (tag) => ["code", new RegExp(`(\\{% ${tag} %\\}\\w+) `), "$1\n"];

const SEEDS = {
  django: [
    ...TEMPLATE,
    LOST_END,
    wrappedMessage("blocktranslate"),
    ["plain text", /(\{\{ protocol \}\}:)/, " $1"],
  ],
  jinja: [
    ...TEMPLATE,
    LOST_END,
    wrappedMessage("trans"),
    // Only `trim_blocks` tells this line end from a space.
    ["whitespace", /(\w\{% endif %\})\n/g, "$1 "],
  ],
  twig: [
    ...TEMPLATE,
    LOST_END,
    wrappedMessage("trans"),
    ["quotes", /='(\{\{[^'"]*?\}\})'/, '="$1"'],
  ],
  liquid: [...TEMPLATE, LOST_END, ["code", /^(layout: \w+)\n/m, "$1 "]],
  go: [...TEMPLATE, ["compile", /\{\{-? *end *-?\}\}/, ""], ["code", /\.Title\b/, ".title"]],
  handlebars: [
    ...TEMPLATE,
    ["compile", /\{\{\/if\}\}/, ""],
    ["code", /\{\{\{(\w+)\}\}\}/, "{{$1}}"],
  ],
  erb: [...TEMPLATE, ["compile", /<% end %>/, ""], ["code", /(<%= .*?) && /, "$1 || "]],
  php: [
    ...TEMPLATE,
    ["compile", /\$this->/, "$this- >"],
    ["code", /^(\s*\/\/ .*)\n(\s*\$\w+ = .*;)$/m, "$1 $2"],
  ],
  blade: [
    ["whitespace", /(<\/span>)\s+(\{!!)/, "$1$2"],
    LOST_QUOTES,
    ["compile", /\s+@endif/, "x@endif"],
    ["code", /(__\('\w+) /, "$1  "],
  ],
  angular: [LOST_SPACE, ["compile", /<\/div>/, "</p>"], ["code", /routerLink/, "routerlink"]],
  // Vue drops a line end between two elements, and keeps a space.
  vue: [["whitespace", /(<\/span>)\n\s*(<span)/, "$1 $2"], ["compile", /<\/li>/, ""], LOWER_CASE],
  svelte: [["whitespace", /(<\/span>)\s+(<span)/, "$1$2"], ["compile", /\{\/if\}/, ""], LOWER_CASE],
};

export const seedsFor = (language) =>
  SEEDS[language].map(([kind, pattern, replacement]) => ({ kind, pattern, replacement }));
