"""Reads templates with Jinja's own parser, under each usual setting for whitespace."""

from collections.abc import Iterable

from jinja2 import Environment, TemplateSyntaxError, nodes
from protocol import VALUE, Output, choice, serve

EXTENSIONS = ["jinja2.ext.do", "jinja2.ext.i18n", "jinja2.ext.loopcontrols"]
ENVIRONMENTS = [
    Environment(extensions=EXTENSIONS, trim_blocks=trim, lstrip_blocks=strip)
    for trim, strip in [(False, False), (True, False), (True, True)]
]


def sequence(body: Iterable[nodes.Node]) -> Output:
    return [output_of(node) for node in body]


def output_of(node: nodes.Node) -> Output:
    match node:
        case nodes.Output():
            return [it.data if isinstance(it, nodes.TemplateData) else VALUE for it in node.nodes]
        case nodes.If():
            bodies = [node.body, *(branch.body for branch in node.elif_), node.else_]
            return choice(repr(node.test), [sequence(body) for body in bodies])
        case nodes.For():
            return choice(repr(node.iter), [sequence(node.body), sequence(node.else_)], loop=True)
        case nodes.Block():
            return choice(f"block {node.name}", [sequence(node.body), VALUE])
        case nodes.Macro():
            return {"apart": sequence(node.body)}
        case nodes.CallBlock():
            return [VALUE, {"apart": sequence(node.body)}]
        case nodes.AssignBlock():
            return {"exact": sequence(node.body)}
        case nodes.FilterBlock():
            return [VALUE, {"exact": sequence(node.body)}]
        case nodes.Include():
            return VALUE
    return sequence(getattr(node, "body", []))


def definitions(node: nodes.Node) -> list[Output]:
    if isinstance(node, nodes.Block | nodes.Macro | nodes.AssignBlock):
        return [{"apart": output_of(node)}]
    return [definitions(child) for child in node.iter_child_nodes()]


def template_output(template: nodes.Template) -> Output:
    # A child prints only its blocks, wherever its parent has them.
    is_child = any(isinstance(node, nodes.Extends) for node in template.body)
    return definitions(template) if is_child else {"apart": sequence(template.body)}


def read(source: str) -> tuple[list[str], Output]:
    tokens = ENVIRONMENTS[0].lex(source)
    code = [text.strip() for _, kind, text in tokens if kind not in ("data", "whitespace")]
    templates = [environment.parse(source) for environment in ENVIRONMENTS]
    # The messages of `trans` blocks are among the constants.
    code += [repr(constant.value) for constant in templates[0].find_all(nodes.Const)]
    return code, [template_output(template) for template in templates]


if __name__ == "__main__":
    serve(read, TemplateSyntaxError)
