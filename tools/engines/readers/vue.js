// Reads single-file components with Vue's own compiler, which also condenses whitespace.

import { VALUE, choice, component, element, escape, load, serve } from "./protocol.js";

const { parse, compileTemplate } = load("@vue/compiler-sfc");
const { NodeTypes, ElementTypes } = load("@vue/compiler-core");

// Built-in components that print their content and nothing around it.
const TRANSPARENT = /^(transition|keep-?alive|suspense)$/i;

function compile(source) {
  // As in a production build.
  const options = { comments: false, expressionPlugins: ["typescript"] };
  const { descriptor, errors } = parse(source, { sourceMap: false, templateParseOptions: options });
  if (errors.length === 0 && descriptor.template) {
    const template = { source: descriptor.template.content, filename: "a.vue", id: "a" };
    errors.push(
      ...compileTemplate({ ...template, compilerOptions: { ...options, sourceMap: false } }).errors,
    );
  }
  if (errors.length > 0) throw new Error(errors[0].message ?? errors[0]);
  return descriptor;
}

const directive = (node, pattern) =>
  node?.props?.find((it) => it.type === NodeTypes.DIRECTIVE && pattern.test(it.name));
const isBlank = (node) => node.type === NodeTypes.TEXT && /^[ \t\r\n]*$/.test(node.content);

/** The children, of which an element with `v-if` and those with its `v-else` make one choice. */
function sequence(children, code) {
  const output = [];
  let chain;
  for (const [at, node] of children.entries()) {
    if (isBlank(node) && directive(children[at + 1], /^else/)) continue;
    const own = outputOf(node, code);
    const condition = directive(node, /^if$/);
    if (condition) output.push((chain = choice(condition.exp.content, [own, ""])));
    else if (directive(node, /^else/))
      chain.branches.splice(-1, directive(node, /^else$/) ? 1 : 0, own);
    else output.push(own);
  }
  return output;
}

function elementOutput(node, code) {
  const isSlot = (child) => child.tagType === ElementTypes.TEMPLATE && directive(child, /^slot$/);
  const hasOnlySlots = node.children.every((it) => isSlot(it) || isBlank(it));
  const content = sequence(hasOnlySlots ? node.children.filter(isSlot) : node.children, code);
  if (isSlot(node)) return { apart: content };
  if (node.tagType === ElementTypes.TEMPLATE || TRANSPARENT.test(node.tag)) return content;
  if (node.tagType === ElementTypes.COMPONENT) return component(content);
  if (node.tagType === ElementTypes.SLOT) return choice("slot", [VALUE, content]);
  const attributes = node.props.filter((it) => it.value).map((it) => [it.name, it.value.content]);
  return element(node.tag, attributes, content);
}

function outputOf(node, code) {
  if (node.type === NodeTypes.TEXT) return escape(node.content);
  if (node.type === NodeTypes.INTERPOLATION) {
    code.push(node.content.content);
    return VALUE;
  }
  code.push(node.tag);
  for (const it of node.props)
    code.push(it.rawName ?? it.name, (it.exp ?? it.value)?.content ?? "");
  const output = elementOutput(node, code);
  const loop = directive(node, /^for$/);
  return loop ? choice(loop.exp.content, [output, ""], true) : output;
}

serve(compile, ({ template, script, scriptSetup, styles, customBlocks }, code) => {
  for (const block of [script, scriptSetup, ...styles, ...customBlocks].filter(Boolean)) {
    code.push(block.type, JSON.stringify(block.attrs), block.content);
  }
  return template ? sequence(template.ast.children, code) : "";
});
