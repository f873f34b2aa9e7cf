// Reads templates with Angular's own compiler, which also drops and shortens whitespace.

import {
  VALUE,
  choice,
  component,
  element,
  escape,
  load,
  serve,
  withoutPositions,
} from "./protocol.js";

const ng = load("@angular/compiler");
const POSITIONS = /span$|^(source|location|errors|i18n|start|end)$/i;
const BINDINGS = ["attributes", "inputs", "outputs", "references", "variables", "templateAttrs"];
const PARAMETERS = ["expression", "expressionAlias", "item", "trackBy", "triggers", "value"];

function compile(source) {
  const { nodes, errors } = ng.parseTemplate(source, "template.html");
  if (errors?.length) throw new Error(errors[0].msg);
  return nodes;
}

const dump = (tree) => withoutPositions(tree, POSITIONS);

function codeOf(node) {
  const bindings = BINDINGS.flatMap((key) => node[key] ?? []);
  const parameters = PARAMETERS.map((key) => node[key]);
  const messages = [node, ...bindings].map((it) => it.i18n?.messageString);
  const name = node.name ?? node.tagName ?? node.constructor.name;
  return [name, ...[...bindings, ...parameters].map(dump), ...messages].filter(Boolean);
}

function elementOutput(node, content) {
  if (node.name === "ng-container") {
    return node.inputs.length > 0 ? component(content) : content;
  }
  if (node.name.includes("-")) return component(content);
  const attributes = node.attributes.map(({ name, value }) => [name, value]);
  return element(node.name.replace(/^:\w+:/, ""), attributes, content);
}

function templateOutput(node, content) {
  if (node.templateAttrs.length === 0) return component(content);
  const isLoop = node.templateAttrs.some(({ name }) => name === "ngFor");
  // `*ngIf="a; else b"` and `*ngTemplateOutlet` print something else in its place.
  return choice(dump(node.templateAttrs), [content, VALUE, ""], isLoop);
}

function outputOf(node, code) {
  if (node instanceof ng.TmplAstText) return escape(node.value);
  if (node instanceof ng.TmplAstBoundText) {
    const { strings, expressions } = node.value.ast;
    code.push(...expressions.map(dump));
    return strings.map((text, at) => [at > 0 ? VALUE : "", escape(text)]);
  }
  const own = codeOf(node);
  code.push(...own);
  const body = (parent) => {
    if (parent && parent !== node) code.push(...codeOf(parent));
    return parent?.children?.map((child) => outputOf(child, code)) ?? "";
  };
  if (node instanceof ng.TmplAstElement) return elementOutput(node, body(node));
  if (node instanceof ng.TmplAstTemplate) return templateOutput(node, body(node));
  if (node instanceof ng.TmplAstLetDeclaration) return "";
  if (node instanceof ng.TmplAstForLoopBlock)
    return choice(own.join(), [body(node), body(node.empty)], true);
  if (node instanceof ng.TmplAstDeferredBlock) {
    return choice(own.join(), [node, node.placeholder, node.loading, node.error].map(body));
  }
  const branches = node.branches ?? node.groups;
  if (!branches) return choice(own.join(), [VALUE, body(node)]);
  code.push(...branches.flatMap((it) => it.cases ?? []).flatMap(codeOf));
  return choice(dump(node.expression ?? branches[0].expression), [...branches.map(body), ""]);
}

serve(compile, (nodes, code) => nodes.map((node) => outputOf(node, code)));
