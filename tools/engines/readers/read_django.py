"""Reads templates with Django's own parser."""

import re
from collections.abc import Callable

import django
from django.conf import settings
from django.template import Engine, Library, TemplateSyntaxError, base, defaulttags, loader_tags
from django.templatetags.i18n import BlockTranslateNode
from protocol import VALUE, Output, choice, serve

LIBRARIES = [f"django.templatetags.{name}" for name in ("cache", "i18n", "l10n", "static", "tz")]
TRANSPARENT = {"autoescape", "cache", "language", "localize", "spaceless", "with"}
SILENT = {"comment", "load", "resetcycle"}

# Blocks that their parent template puts into a script.
SCRIPT_BLOCKS = {"onbodyload"}


class ProjectTag(base.Node):  # type: ignore[misc]
    """Stands for a tag of the project's own, which would need the whole project set up."""

    def __init__(self, parser: base.Parser, token: base.Token) -> None:
        end = "end" + token.contents.split()[0]
        self.nodelist = base.NodeList()
        if any(later.contents.split()[:1] == [end] for later in parser.tokens):
            self.nodelist = parser.parse((end,))
            parser.delete_first_token()


class ProjectParser(base.Parser):  # type: ignore[misc]
    """Django's parser, which takes any tag, filter or library that it does not know on trust."""

    def __init__(self, tokens: list[base.Token], builtins: list[Library]) -> None:
        super().__init__(tokens, builtins=builtins, origin=base.Origin("a", "a"))
        self.tags["load"] = ProjectTag
        for token in tokens:
            name = token.contents.split()[:1] if token.token_type == base.TokenType.BLOCK else []
            if name and not re.match(r"end|(else|elif|empty|plural)$", name[0]):
                self.tags.setdefault(name[0], ProjectTag)

    def find_filter(self, name: str) -> Callable[..., object]:
        found: Callable[..., object] = self.filters.get(name, lambda value, argument=None: value)
        return found


def sequence(nodes: base.NodeList, messages: list[str]) -> Output:
    return [output_of(node, messages) for node in nodes]


def output_of(node: base.Node, messages: list[str]) -> Output:
    if isinstance(node, base.TextNode):
        return str(node.s)
    if isinstance(node, base.VariableNode):
        return VALUE
    tag = node.token.contents
    words = tag.split()
    if isinstance(node, defaulttags.IfNode):
        branches = [sequence(nodes, messages) for _, nodes in node.conditions_nodelists]
        has_else = node.conditions_nodelists[-1][0] is None
        return choice(tag, branches if has_else else [*branches, ""])
    if isinstance(node, defaulttags.ForNode | defaulttags.IfChangedNode):
        branches = [sequence(getattr(node, name), messages) for name in node.child_nodelists]
        return choice(tag, branches, loop=words[0] == "for")
    if isinstance(node, loader_tags.ExtendsNode):
        blocks = [it for it in node.nodelist if isinstance(it, loader_tags.BlockNode)]
        return [{"apart": output_of(block, messages)} for block in blocks]
    if isinstance(node, BlockTranslateNode):
        messages += [node.render_token_list(form)[0] for form in (node.singular, node.plural or [])]
        return "" if node.asvar else VALUE
    if isinstance(node, defaulttags.VerbatimNode):
        return str(node.content)
    return other_tag(words, sequence(getattr(node, "nodelist", []), messages))


def unindented(script: object) -> object:
    """In a script the line ends count, and the indentation does not."""
    if isinstance(script, list):
        return [unindented(part) for part in script]
    if isinstance(script, dict):
        return {key: unindented(part) for key, part in script.items()}
    return re.sub(r"\s*\n\s*", "\n", script) if isinstance(script, str) else script


def other_tag(words: list[str], body: Output) -> Output:
    if words[0] == "filter":
        return [VALUE, {"exact": body}]
    if words[0] == "block" and words[1] in SCRIPT_BLOCKS:
        return [VALUE, {"exact": unindented(body)}]
    if words[0] == "block":
        return choice(" ".join(words), [body, VALUE])
    if words[0] in TRANSPARENT:
        return body
    is_silent = words[0] in SILENT or words[-2:-1] == ["as"]
    return ["" if is_silent else VALUE, {"apart": body}]


def main() -> None:
    settings.configure()
    django.setup()
    builtins = Engine(builtins=LIBRARIES).template_builtins

    def read(source: str) -> tuple[list[str], Output]:
        tokens = base.Lexer(source).tokenize()
        code = [token.contents for token in tokens if token.token_type != base.TokenType.TEXT]
        return code, sequence(ProjectParser(tokens, builtins).parse(), code)

    serve(read, TemplateSyntaxError)


if __name__ == "__main__":
    main()
