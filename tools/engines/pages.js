// Turns a reader's output into the pages that the template could print.
//
// A plan says which branch each choice takes. It goes by the choice's condition, so that two
// `{% if link %}` agree, and so that one plan serves a template before and after a rewrite.

/** Stands for a printed value. It is a valid name of a tag, and its space needs quotes. */
export const value = (number) => `x${number}q y${number}q`;
export const VALUE_START = /x\d+q/;

const keyOf = (node) => `${node.branches.length} ${node.choice}`;
const inside = (node) => (Array.isArray(node) ? node : [node.apart ?? node.exact ?? []].flat());

/** For each branch, the `[key, index]` of the choices that lead to it. */
function routes(node, route = []) {
  if (typeof node === "string") return [];
  if (!node.branches) return inside(node).flatMap((child) => routes(child, route));
  return node.branches.flatMap((branch, index) => {
    const longer = [...route, [keyOf(node), index]];
    return [longer, ...routes(branch, longer)];
  });
}

/** Plans that between them take every branch that can be reached. */
export function plansFor(output) {
  const plans = [new Map()];
  const all = routes(output);
  for (const route of all) {
    const own = new Map(route);
    if (route.some(([key, index]) => own.get(key) !== index)) continue;
    let plan = plans.find((it) => route.every(([key, index]) => (it.get(key) ?? index) === index));
    if (!plan) plans.push((plan = new Map()));
    for (const [key, index] of route) plan.set(key, index);
  }
  // Those take the first branch of neighbours together, and then the second. These mix them.
  const keys = [...new Set(all.map((route) => route.at(-1)[0]))];
  const mixed = (shift) => new Map(keys.map((key, at) => [key, (at + shift) % parseInt(key)]));
  return keys.length > 1 ? [...plans, mixed(0), mixed(1)] : plans;
}

/** The `{ markup, isExact }` of the template, and of each part that is printed elsewhere. */
export function pagesOf(output, plan) {
  const pages = [];
  let values = 0;
  const addPage = (node, isExact) => {
    pages.push({ markup: print(node).replaceAll("\r\n", "\n"), isExact });
    return "";
  };
  const print = (node) => {
    if (typeof node === "string") return node;
    if (Array.isArray(node)) return node.map(print).join("");
    if (node.value) return value((values += 1));
    if (!node.branches) return addPage(inside(node), "exact" in node);
    const index = plan.get(keyOf(node)) ?? 0;
    const branch = node.branches[index];
    return print(node.loop && index === 0 ? [branch, branch] : branch);
  };
  addPage(output, false);
  return pages;
}
