// Compiles components with Svelte. The code comes from its syntax tree, and the output from the
// program that it writes for the server, in which it has trimmed the whitespace.

import { VALUE, choice, load, serve } from "./protocol.js";

const svelte = load("svelte/compiler");
const acorn = load("acorn");

const OPTIONS = { generate: "server", modernAst: true, name: "Component", cssHash: () => "hash" };
const RENDERER = "$$renderer";

// The kinds of node that Svelte adds to JavaScript's, and that may hold markup.
const MARKUP = /^(Fragment|Attribute|Component|Svelte\w+|\w+(Element|Block|Tag|Directive))$/;

const childrenOf = (node) =>
  Object.entries(node)
    .filter(([key]) => !/^(metadata|parent|\w*[cC]omments)$/.test(key))
    .flatMap(([, value]) => value)
    .filter((child) => typeof child?.type === "string");

function codeOf(node, source, isInAttribute = false) {
  if (node.type === "Comment") return [];
  if (node.type === "Text") return isInAttribute ? [node.data] : [];
  if (!MARKUP.test(node.type)) return [source.slice(node.start, node.end)];
  const hasValue = /^(Attribute|StyleDirective)$/.test(node.type);
  const children = childrenOf(node).flatMap((child) => codeOf(child, source, hasValue));
  return [node.type, node.name ?? "", ...(node.modifiers ?? []), ...children];
}

function pushed(text) {
  if (text.type === "Literal") return text.value;
  if (text.type !== "TemplateLiteral") return VALUE;
  return text.quasis.map(({ value, tail }) => [value.cooked, tail ? "" : VALUE]);
}

function outputOf(node, program) {
  if (!node) return "";
  const of = (child) => outputOf(child, program);
  const condition = () => program.slice(node.test?.start, node.test?.end);
  if (node.type === "IfStatement")
    return choice(condition(), [node.consequent, node.alternate].map(of));
  if (node.type === "ForStatement") return choice("each", [of(node.body), ""], true);
  if (/Function/.test(node.type)) return { apart: of(node.body) };
  if (node.type !== "CallExpression") return childrenOf(node).map(of);
  const isMethod = node.callee.object?.name === RENDERER;
  if (isMethod && node.callee.property.name === "push") return pushed(node.arguments[0]);
  if (isMethod && node.callee.property.name === "option") {
    return ["<option>", node.arguments.map(of), "</option>"];
  }
  const prints = isMethod || node.arguments[0]?.name === RENDERER;
  return [prints ? VALUE : "", node.arguments.map(of)];
}

serve(
  (source) => svelte.compile(source, OPTIONS),
  ({ ast, js }, code, source) => {
    const blocks = [ast.module, ast.instance, ast.css, ast.options].filter(Boolean);
    code.push(...blocks.flatMap((block) => block.attributes.flatMap((it) => codeOf(it, source))));
    code.push(
      ...blocks.map(({ content }) => (content ? source.slice(content.start, content.end) : "")),
    );
    code.push(...codeOf(ast.fragment, source));
    return outputOf(acorn.parse(js.code, { ecmaVersion: "latest", sourceType: "module" }), js.code);
  },
);
