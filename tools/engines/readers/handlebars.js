// Reads templates with Handlebars's own parser, which also drops the lines of standalone tags.

import { VALUE, choice, load, serve, withoutPositions } from "./protocol.js";

const Handlebars = load("handlebars");
const NOT_CODE = /^(loc|program|inverse|indent)$/;

function outputOf(node, code) {
  if (node.type === "ContentStatement") return node.value;
  const tag = withoutPositions(node, NOT_CODE);
  code.push(tag);
  const body = (program) => program?.body.map((child) => outputOf(child, code)) ?? "";
  switch (node.type) {
    case "CommentStatement":
      return "";
    case "BlockStatement": {
      if (node.path.original === "contentFor") return { apart: body(node.program) };
      return choice(
        tag,
        [body(node.program), body(node.inverse)],
        /each$/.test(node.path.original),
      );
    }
    case "DecoratorBlock":
      return { apart: body(node.program) };
    case "PartialBlockStatement":
      return [VALUE, { apart: body(node.program) }];
    default:
      return [node.indent ?? "", VALUE];
  }
}

serve(Handlebars.parse, (program, code) => program.body.map((node) => outputOf(node, code)));
